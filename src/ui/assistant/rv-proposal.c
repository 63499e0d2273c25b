/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/assistant/rv-proposal.h"

#include "agent/rv-assistant.h"
#include "core/rv-json.h"
#include "core/rv-setting-words.h"
#include "store/rv-app-settings.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-widgets.h"
#include "ui/rv-word-diff.h"

#include <glib/gi18n.h>

typedef struct
{
  RvProjectTasks *tasks;
  JsonObject *proposal;
  GtkWidget *buttons;
  GtkWidget *outcome;
} Card;

static void
card_free (gpointer data)
{
  Card *card = data;

  g_object_unref (card->tasks);
  json_object_unref (card->proposal);
  g_free (card);
}

/* Finds the setting so that its choices can be put into words. Of the settings that can be
 * proposed, only those of rules and steps have choices. */
static const RvSetting *
find_setting (const char *key)
{
  RvGroup group = g_str_has_prefix (key, "rules.") ? RV_GROUP_RULE : RV_GROUP_AGENT_STEP;
  g_auto (GStrv) parts = g_strsplit (key, ".", 3);
  gsize n_settings;
  const RvSetting *all = rv_settings_list (&n_settings);

  for (gsize i = 0; g_strv_length (parts) == 3 && i < n_settings; i++)
    if ((all[i].groups & group) != 0 && g_str_equal (all[i].key, parts[2]))
      return &all[i];
  return NULL;
}

static void
write_scalar (GString *words, const RvSetting *setting, JsonNode *node)
{
  g_autofree char *text = rv_json_node_text (node);
  g_autoptr (JsonObject) options = setting != NULL && setting->type == RV_SETTING_CHOICE
                                       ? rv_setting_list_options (setting, NULL, "")
                                       : NULL;

  if (rv_json_string (options, text) != NULL)
    g_string_append (words, rv_json_string (options, text));
  else if (text != NULL)
    g_string_append (words, text);
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    g_string_append (words, json_node_get_boolean (node) ? _ ("Yes") : _ ("No"));
}

/* Writes a line for each setting of @rule that differs from its default. */
static void
write_rule (GString *words, JsonObject *rule)
{
  gsize n_settings;
  const RvSetting *all = rv_settings_list (&n_settings);

  for (gsize i = 0; i < n_settings; i++)
    {
      JsonNode *node = rv_json_lookup (rule, all[i].key);
      g_autofree char *json = node != NULL ? rv_json_print (node, FALSE) : NULL;
      g_autoptr (GString) value = g_string_new (NULL);

      if ((all[i].groups & RV_GROUP_RULE) == 0 || json == NULL ||
          g_strcmp0 (json, all[i].fallback) == 0)
        continue;
      write_scalar (value, &all[i], node);
      if (words->len > 0)
        g_string_append_c (words, '\n');
      g_string_append_printf (words, _ ("%s: %s"), _ (all[i].label), value->str);
    }
}

static gboolean
has_element (JsonArray *list, JsonNode *element)
{
  for (guint i = 0; i < rv_json_length (list); i++)
    if (json_node_equal (json_array_get_element (list, i), element))
      return TRUE;
  return FALSE;
}

/* Describes one @side of the proposal, "old" or "new". For a list it gives only the elements that
 * the @other side lacks, because a field can have dozens of labels. */
static char *
put_in_words (JsonObject *proposal, const char *side, const char *other)
{
  GString *words = g_string_new (NULL);
  JsonNode *node = rv_json_member (proposal, side);
  JsonArray *list = rv_json_array (proposal, side);

  for (guint i = 0; i < rv_json_length (list); i++)
    if (!has_element (rv_json_array (proposal, other), json_array_get_element (list, i)))
      write_scalar (g_string_append (words, words->len > 0 ? "\n" : ""), NULL,
                    json_array_get_element (list, i));
  if (node != NULL && JSON_NODE_HOLDS_OBJECT (node))
    write_rule (words, json_node_get_object (node));
  else if (node != NULL && JSON_NODE_HOLDS_VALUE (node))
    write_scalar (words, find_setting (rv_json_string (proposal, "key")), node);
  return g_string_free (words, FALSE);
}

static char *
describe_kept (JsonObject *proposal)
{
  JsonArray *old = rv_json_array (proposal, "old");
  guint n = 0;

  for (guint i = 0; i < rv_json_length (old); i++)
    n += has_element (rv_json_array (proposal, "new"), json_array_get_element (old, i));
  return n > 0 ? g_strdup_printf (ngettext ("%u other stays.", "%u others stay.", n), n) : NULL;
}

static gboolean
apply (RvProject *project, JsonObject *proposal, GError **error)
{
  g_autoptr (JsonArray) proposals = json_array_new ();

  json_array_add_object_element (proposals, json_object_ref (proposal));
  return rv_configuring_check (error) && rv_assistant_apply (project, proposals, error);
}

static void
tell_outcome (Card *card, const char *text, gboolean is_failure)
{
  rv_label_show_text (card->outcome, text);
  rv_widget_set_class (card->outcome, "error", is_failure);
  gtk_widget_set_sensitive (card->buttons, TRUE);
  gtk_widget_set_visible (card->buttons, is_failure);
}

static void
on_applied (gpointer owner, JsonObject *proposal, const GError *error)
{
  tell_outcome (g_object_get_data (owner, "card"),
                error != NULL ? error->message
                              : _ ("Applied to the draft. It takes effect when you publish."),
                error != NULL);
}

static void
on_apply (Card *card)
{
  gtk_widget_set_sensitive (card->buttons, FALSE);
  rv_project_tasks_write (card->tasks, gtk_widget_get_parent (card->buttons), apply,
                          rv_json_copy_object (card->proposal), on_applied);
}

static void
on_discard (Card *card)
{
  tell_outcome (card, _ ("Discarded."), FALSE);
}

static GtkWidget *
add_button (Card *card, const char *label, GCallback callback)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  g_signal_connect_swapped (button, "clicked", callback, card);
  gtk_box_append (GTK_BOX (card->buttons), button);
  return button;
}

GtkWidget *
rv_proposal_card_new (RvProjectTasks *tasks, JsonObject *proposal)
{
  g_autofree char *kept = describe_kept (proposal);
  g_autofree char *before = put_in_words (proposal, "old", "new");
  g_autofree char *after = put_in_words (proposal, "new", "old");
  GtkWidget *column = rv_piece_column (6);
  Card *card = g_new0 (Card, 1);
  GtkWidget *button;

  *card = (Card){ g_object_ref (tasks), json_object_ref (proposal),
                  g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_END, NULL),
                  rv_wrapping_label_new (NULL, "caption-heading") };
  g_object_set_data_full (G_OBJECT (column), "card", card, card_free);

  add_button (card, _ ("Discard"), G_CALLBACK (on_discard));
  button = add_button (card, _ ("Apply to Draft"), G_CALLBACK (on_apply));
  gtk_widget_add_css_class (button, "suggested-action");
  rv_configuring_bind (button, "sensitive");
  gtk_widget_set_visible (card->outcome, FALSE);

  gtk_widget_add_css_class (column, "card");
  gtk_widget_add_css_class (column, "padded");
  rv_piece_add_text (column, rv_json_string (proposal, "title"), "heading");
  rv_piece_add_text (column, rv_json_string (proposal, "reason"), "dim-label");
  gtk_box_append (GTK_BOX (column), rv_word_diff_new (before, after));
  rv_piece_add_text (column, kept, "caption dim-label");
  gtk_box_append (GTK_BOX (column), card->outcome);
  gtk_box_append (GTK_BOX (column), card->buttons);
  return column;
}
