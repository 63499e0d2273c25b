/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-outline.h"

#include "core/rv-json.h"

#include <glib/gi18n.h>

/* What has happened to a transaction before a Human Review, which decides whether it stops
 * there. */
typedef enum
{
  FATE_UNDECIDED,
  FATE_APPROVED,
  FATE_HANDED_OVER,
  FATE_REVIEWED,
  FATE_UNKNOWN, /* an earlier agent may have decided either way */
} Fate;

static gboolean
has (JsonObject *step, const char *key, const char *value)
{
  return g_strcmp0 (rv_json_node_string (rv_json_lookup (step, key)), value) == 0;
}

JsonObject *
rv_outline_find_step (JsonObject *settings, const char *id)
{
  return id != NULL ? rv_json_object (rv_json_object (settings, "steps"), id) : NULL;
}

static void
exit_clear (gpointer data)
{
  g_free (((RvExit *) data)->path);
}

static void
add_exits (GArray *exits, JsonObject *settings, const char *path, gboolean all)
{
  JsonObject *owner = rv_path_find (settings, path);
  RvGroup group = rv_path_get_group (settings, path);
  gboolean is_send_to = group == RV_GROUP_SEND_TO;
  gsize n_settings;
  const RvSetting *table = rv_settings_list (&n_settings);

  for (const RvSetting *setting = table; setting < table + n_settings; setting++)
    if ((setting->groups & group) && rv_setting_get_form (setting) == RV_FORM_STEP &&
        (all || (is_send_to ? rv_json_boolean (owner, "enabled", TRUE)
                            : rv_setting_applies (setting, owner))))
      {
        RvExit exit = { setting, g_strdup (path), _ (setting->label),
                        rv_json_node_string (rv_json_lookup (owner, setting->key)) };

        if (is_send_to)
          exit.title = rv_path_get_title (settings, exit.path);
        g_array_append_val (exits, exit);
      }
}

GArray *
rv_outline_list_exits (JsonObject *settings, const char *id, gboolean all)
{
  g_autofree char *path = rv_path_join ("steps", id);
  JsonObject *send_to = rv_json_object (rv_outline_find_step (settings, id), "send_to");
  g_autoptr (GList) names = send_to != NULL ? json_object_get_members (send_to) : NULL;
  GArray *exits = g_array_new (FALSE, FALSE, sizeof (RvExit));

  g_array_set_clear_func (exits, exit_clear);
  add_exits (exits, settings, path, all);
  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *action = g_strconcat (path, ".send_to.", l->data, NULL);

      add_exits (exits, settings, action, all);
    }
  return exits;
}

/* Depth first. The usual exit is followed last, so that its step comes right after this one in the
 * order. */
static void
visit (JsonObject *settings, const char *id, GHashTable *seen, GPtrArray *order, guint position)
{
  g_autoptr (GArray) exits = NULL;

  if (rv_outline_find_step (settings, id) == NULL || !g_hash_table_add (seen, (gpointer) id))
    return;

  exits = rv_outline_list_exits (settings, id, FALSE);
  for (guint i = exits->len; i-- > 0;)
    visit (settings, g_array_index (exits, RvExit, i).target, seen, order, position);
  g_ptr_array_insert (order, (int) position, g_strdup (id));
}

GPtrArray *
rv_outline_order_steps (JsonObject *settings, guint *n_reached)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GList) ids = json_object_get_members (rv_json_object (settings, "steps"));
  GPtrArray *order = g_ptr_array_new_with_free_func (g_free);

  visit (settings, rv_json_string (settings, "start"), seen, order, 0);
  *n_reached = order->len;
  for (GList *l = ids; l != NULL; l = l->next)
    visit (settings, l->data, seen, order, order->len);
  return order;
}

static void say (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
say (GString *text, const char *format, ...)
{
  va_list args;

  if (text->len > 0)
    g_string_append_c (text, ' ');
  va_start (args, format);
  g_string_append_vprintf (text, format, args);
  va_end (args);
}

/* Puts into words what rv_need_find() will decide. Returns whether some transactions pass
 * unseen. */
static gboolean
explain_human (GString *text, JsonObject *step, const char *title, Fate fate)
{
  gboolean is_on = rv_json_boolean (step, "enabled", TRUE);
  double share = rv_json_double (step, "spot_checks", 0);

  if (fate == FATE_UNKNOWN)
    {
      say (text, _ ("It reaches “%s”. Whether a person sees it depends on what the agent decided."),
           title);
      return FALSE;
    }
  if (fate == FATE_HANDED_OVER ||
      (is_on && (share == 1 || (fate == FATE_APPROVED ? has (step, "after_agent", "everything")
                                                      : has (step, "review_when", "always")))))
    {
      say (text, _ ("It reaches “%s”, where a person always sees it."), title);
      return FALSE;
    }

  if (!is_on || (fate == FATE_APPROVED && has (step, "after_agent", "let_through")))
    say (text, _ ("It passes “%s”, unless it has an issue that only a person can settle."), title);
  else if (fate == FATE_APPROVED)
    say (text, _ ("It reaches “%s”, where a person sees it if the agent changed it."), title);
  else if (has (step, "review_when", "errors"))
    say (text, _ ("It reaches “%s”, where a person sees it if it has errors."), title);
  else
    say (text, _ ("It reaches “%s”, where a person sees it if it has issues."), title);

  if (is_on && share > 0)
    say (text, _ ("Spot checks stop %g%% of the rest."), 100 * share);
  return TRUE;
}

static const char *
find_way_on (JsonObject *step)
{
  JsonObject *exits = rv_json_object (step, "exits");

  return rv_json_string (exits, rv_json_member (exits, "next") != NULL ? "next" : "approved");
}

static const char *
explain_export (Fate fate, gboolean may_have_stopped)
{
  if (fate == FATE_REVIEWED || fate == FATE_UNKNOWN)
    return may_have_stopped ? _ ("Otherwise it is exported.") : _ ("It is exported.");
  return may_have_stopped ? _ ("Otherwise it is exported unseen.")
                          : _ ("It is exported, with no person on the way.");
}

/* Follows a transaction for as long as the settings alone decide where it goes. */
static void
follow (GString *text, JsonObject *settings, const char *id, Fate fate)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean may_have_stopped = FALSE;
  JsonObject *step;

  for (; (step = rv_outline_find_step (settings, id)) != NULL; id = find_way_on (step))
    {
      const char *title = rv_path_get_title (rv_json_object (settings, "steps"), id);
      gboolean goes_on = FALSE;

      if (!g_hash_table_add (seen, (gpointer) id))
        say (text, "%s", _ ("Then it circles until it is stopped."));
      else if (has (step, "type", "export"))
        say (text, "%s", explain_export (fate, may_have_stopped));
      else if (has (step, "type", "human"))
        goes_on = may_have_stopped = explain_human (text, step, title, fate);
      else if (has (step, "type", "agent") ? rv_json_boolean (step, "enabled", TRUE)
                                           : find_way_on (step) == NULL)
        say (text, _ ("It reaches “%s”. Whether a person sees it depends on that step."), title);
      else
        {
          say (text, _ ("It passes “%s”."), title);
          goes_on = TRUE;
        }

      if (!goes_on)
        return;
    }
}

/* What has happened earlier to a transaction that leaves this step without a decision. */
static Fate
find_earlier_fate (JsonObject *settings, const char *id)
{
  guint n_reached;
  g_autoptr (GPtrArray) order = rv_outline_order_steps (settings, &n_reached);

  for (guint i = 0; i < order->len && !g_str_equal (order->pdata[i], id); i++)
    if (has (rv_outline_find_step (settings, order->pdata[i]), "type", "agent") &&
        rv_json_boolean (rv_outline_find_step (settings, order->pdata[i]), "enabled", TRUE))
      return FATE_UNKNOWN;
  return FATE_UNDECIDED;
}

static void
add_way (JsonArray *ways, JsonObject *settings, const char *title, const char *target, Fate fate,
         const char *dead_end)
{
  g_autoptr (GString) text = g_string_new (NULL);
  JsonObject *way = rv_json_append_object (ways);

  if (rv_outline_find_step (settings, target) == NULL)
    say (text, "%s", dead_end);
  follow (text, settings, target, fate);

  json_object_set_string_member (way, "title", title);
  json_object_set_string_member (way, "text", text->str);
}

JsonArray *
rv_outline_explain (JsonObject *settings, const char *id)
{
  g_autoptr (GArray) exits = rv_outline_list_exits (settings, id, FALSE);
  JsonObject *step = rv_outline_find_step (settings, id);
  gboolean is_agent = has (step, "type", "agent");
  gboolean is_human = has (step, "type", "human");
  gboolean is_on = rv_json_boolean (step, "enabled", TRUE);
  const char *nowhere = _ ("It leads nowhere.");
  Fate earlier = find_earlier_fate (settings, id);
  JsonArray *ways = json_array_new ();

  if (has (step, "type", "export"))
    add_way (ways, settings, _ ("Exported"), NULL, earlier, _ ("The transaction ends here."));
  if (!is_on)
    add_way (ways, settings, _ ("Switched off"), find_way_on (step), earlier, nowhere);

  /* A Human Review that is switched off still stops what was found wrong. */
  for (guint i = 0; i < exits->len && (is_on || is_human); i++)
    {
      const RvExit *exit = &g_array_index (exits, RvExit, i);
      const char *key = exit->setting->key;

      add_way (ways, settings, exit->title, exit->target,
               is_human    ? FATE_REVIEWED
               : !is_agent ? earlier
               : i == 0    ? FATE_APPROVED
                           : FATE_HANDED_OVER,
               g_str_equal (key, "exits.failed")
                   ? _ ("This exit is off, so a transaction that the agent leaves undecided fails.")
               : g_str_equal (key, "exits.rejected") ? _ ("The transaction ends as rejected.")
                                                     : nowhere);
    }

  if (is_on && is_agent && !has (step, "review_when", "always"))
    add_way (ways, settings, _ ("No review required"), find_way_on (step), earlier, nowhere);
  return ways;
}
