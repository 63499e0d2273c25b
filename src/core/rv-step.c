/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-step.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

static const char *const type_names[] = { "extract", "validate", "agent", "human",
                                          "export",  "if",       NULL };

static void
action_free (gpointer data)
{
  RvAction *self = data;

  g_free (self->id);
  g_free (self->title);
  g_free (self->use_when);
  g_free (self->target);
  g_free (self);
}

static void
add_action (RvStep *self, const char *id, const char *title, const char *use_when,
            const char *target)
{
  RvAction *action = g_new0 (RvAction, 1);

  action->id = g_strdup (id);
  action->title = g_strdup (rv_text_is_blank (title) ? id : title);
  action->use_when = g_strdup (use_when);
  action->target = g_strdup (target);
  g_ptr_array_add (self->actions, action);
}

static void
read_actions (RvStep *self)
{
  JsonObject *send_to = rv_json_object (self->settings, "send_to");
  g_autoptr (GList) ids = json_object_get_members (send_to);
  const char *reject_when = rv_step_get_string (self, "reject_when");

  add_action (self, "accept", _ ("Accept"),
              _ ("The values match the pages and no issue stands in the way."),
              rv_step_get_string (self, "exits.approved"));
  if (rv_step_get_boolean (self, "allow_reject"))
    add_action (self, "reject", _ ("Reject"),
                reject_when != NULL
                    ? reject_when
                    : _ ("The document is wrong, or an issue cannot be settled from its pages."),
                rv_step_get_string (self, "exits.rejected"));

  for (GList *l = ids; l != NULL; l = l->next)
    {
      JsonObject *action = rv_json_object (send_to, l->data);

      if (rv_json_boolean (action, "enabled", FALSE))
        add_action (self, l->data, rv_json_string (action, "title"),
                    rv_json_string (action, "use_when"), rv_json_string (action, "step"));
    }
}

/* @settings have been checked and completed against their descriptions. */
RvStep *
rv_step_new (const char *id, JsonObject *settings)
{
  RvStep *self = g_new0 (RvStep, 1);
  const char *title = rv_json_string (settings, "title");

  self->id = g_strdup (id);
  self->title = g_strdup (rv_text_is_blank (title) ? id : title);
  self->type = rv_json_choice (settings, "type", type_names);
  self->settings = json_object_ref (settings);
  self->actions = g_ptr_array_new_with_free_func (action_free);
  if (self->type == RV_STEP_AGENT || self->type == RV_STEP_HUMAN)
    read_actions (self);
  return self;
}

void
rv_step_free (RvStep *self)
{
  g_free (self->id);
  g_free (self->title);
  json_object_unref (self->settings);
  g_ptr_array_unref (self->actions);
  g_clear_pointer (&self->condition, rv_rule_free);
  g_free (self);
}

static gboolean
check_exit (const char *exit, const char *target, gboolean optional, JsonObject *steps,
            GError **error)
{
  if (target == NULL && !optional)
    return rv_fail (error, RV_ERROR_INVALID, _ ("the exit “%s” leads nowhere."), exit);
  if (target != NULL && !json_object_has_member (steps, target))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("the exit “%s” leads to “%s”, which is not a step."), exit, target);
  return TRUE;
}

static gboolean
check_review (const RvStep *self, JsonObject *steps, GError **error)
{
  gboolean can_hand_over = FALSE;

  if (rv_json_lookup (self->settings, "send_to.accept") != NULL ||
      rv_json_lookup (self->settings, "send_to.reject") != NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("a Send To cannot be named “accept” or “reject”."));
  if (!check_exit (_ ("Approved"), rv_step_get_string (self, "exits.approved"), FALSE, steps,
                   error) ||
      !check_exit (_ ("Rejected"), rv_step_get_string (self, "exits.rejected"), TRUE, steps,
                   error) ||
      !check_exit (_ ("Failed"), rv_step_get_string (self, "exits.failed"), TRUE, steps, error))
    return FALSE;

  for (guint i = 1; i < self->actions->len; i++)
    {
      const RvAction *action = self->actions->pdata[i];

      if (!check_exit (action->title, action->target, g_str_equal (action->id, "reject"), steps,
                       error))
        return FALSE;
      can_hand_over |= action->target != NULL;
    }

  if (self->type == RV_STEP_AGENT && !can_hand_over)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("it needs Reject or a Send To that is both switched on and connected."));
  if (self->type == RV_STEP_AGENT &&
      rv_step_get_number (self, "decide_within") < rv_step_get_number (self, "limits.minutes"))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("“Decide within” cannot be less than the minutes of a run."));
  return TRUE;
}

/* The variable that holds a webhook's key must have a fixed prefix, so that a project from
 * elsewhere cannot send out just any variable of the environment. */
static gboolean
check_export (const RvStep *self, GError **error)
{
  const char *folder = rv_step_get_string (self, "folder");
  const char *url = rv_step_get_string (self, "webhook.url");
  g_autoptr (GUri) uri = url != NULL ? g_uri_parse (url, G_URI_FLAGS_ENCODED, NULL) : NULL;

  if (!rv_text_is_blank (folder) && !g_path_is_absolute (folder))
    return rv_fail (error, RV_ERROR_INVALID, _ ("the folder needs its whole path, from “/” on."));
  if (!rv_text_is_blank (url) &&
      (uri == NULL || !g_regex_match_simple ("^https?://[^/\\s]\\S*\\z", url, G_REGEX_CASELESS, 0)))
    return rv_fail (
        error, RV_ERROR_INVALID,
        _ ("the webhook’s address must start with https:// or http://, and have no spaces."));
  if (uri != NULL && g_uri_get_userinfo (uri) != NULL)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("the webhook’s address cannot hold a password. Give it a key instead."));
  if (!g_str_has_prefix (rv_step_get_string (self, "webhook.key_env"), "REVIEWER_WEBHOOK_"))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("the name of the key’s variable must start with REVIEWER_WEBHOOK_."));
  return TRUE;
}

/* Whether the step can work among @steps, the settings of all steps by id. */
gboolean
rv_step_check (const RvStep *self, JsonObject *steps, GError **error)
{
  if (self->type == RV_STEP_EXPORT)
    return check_export (self, error);
  if (self->type == RV_STEP_IF)
    return check_exit (_ ("Yes"), rv_step_get_string (self, "exits.yes"), FALSE, steps, error) &&
           check_exit (_ ("No"), rv_step_get_string (self, "exits.no"), FALSE, steps, error);
  return self->actions->len > 0 ? check_review (self, steps, error)
                                : check_exit (_ ("Next"), rv_step_get_string (self, "exits.next"),
                                              FALSE, steps, error);
}

const RvAction *
rv_step_find_action (const RvStep *self, const char *id)
{
  for (guint i = 0; i < self->actions->len; i++)
    {
      const RvAction *action = self->actions->pdata[i];

      if (g_strcmp0 (action->id, id) == 0)
        return action;
    }
  return NULL;
}

const char *
rv_step_get_string (const RvStep *self, const char *key)
{
  return rv_json_node_string (rv_json_lookup (self->settings, key));
}

gboolean
rv_step_is (const RvStep *self, const char *key, const char *choice)
{
  return g_strcmp0 (rv_step_get_string (self, key), choice) == 0;
}

gboolean
rv_step_get_boolean (const RvStep *self, const char *key)
{
  return json_node_get_boolean (rv_json_lookup (self->settings, key));
}

double
rv_step_get_number (const RvStep *self, const char *key)
{
  return json_node_get_double (rv_json_lookup (self->settings, key));
}
