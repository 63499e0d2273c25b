/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-run-entries.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/record/rv-decision-entry.h"
#include "ui/record/rv-record-pieces.h"

#include <glib/gi18n.h>

#define MAX_UNFOLDED 400 /* characters of reasoning */

static gboolean
is_pause (JsonObject *turn)
{
  return rv_json_string (turn, "pause") != NULL;
}

static JsonObject *
add_entry (JsonArray *entries, const char *kind, JsonObject *subject)
{
  JsonObject *entry = rv_json_append_object (entries);

  json_object_set_object_member (entry, kind, json_object_ref (subject));
  return entry;
}

/* Only what the heading shows, so that comparing two of them is cheap. */
static JsonObject *
summarize (JsonObject *run)
{
  static const char *const members[] = { "step_title",  "runner",  "model",        "started_at",
                                         "ending",      "seconds", "input_tokens", "output_tokens",
                                         "ending_text", "cost" };
  JsonObject *summary = json_object_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    if (rv_json_member (run, members[i]) != NULL)
      json_object_set_member (summary, members[i],
                              json_node_copy (rv_json_member (run, members[i])));
  rv_json_put_flag (summary, "paused", rv_run_entries_is_paused (run));
  return summary;
}

JsonArray *
rv_run_entries_list (JsonObject *run)
{
  g_autoptr (JsonObject) summary = summarize (run);
  JsonArray *turns = rv_json_array (run, "turns");
  JsonArray *entries = json_array_new ();
  int number = 0;

  add_entry (entries, "heading", summary);
  for (guint i = 0; i < rv_json_length (turns); i++)
    {
      JsonObject *turn = rv_json_object_at (turns, i);

      if (is_pause (turn))
        add_entry (entries, "pause", turn);
      else if (rv_piece_is (run, "runner", "page_check"))
        add_entry (entries, "check", turn);
      else
        json_object_set_int_member (add_entry (entries, "turn", turn), "number", ++number);
    }

  if (rv_json_object (run, "decision") != NULL)
    add_entry (entries, "decision", rv_json_object (run, "decision"));
  return entries;
}

static char *
describe_ending (JsonObject *run)
{
  const char *text = rv_json_string (run, "ending_text");

  if (rv_json_string (run, "ending") == NULL)
    return g_strdup (rv_json_boolean (run, "paused", FALSE) ? _ ("Paused") : _ ("Still working"));
  if (text != NULL && rv_piece_is (run, "ending", "decided"))
    return g_strdup_printf (_ ("Decided: %s"), text);
  if (text != NULL && rv_piece_is (run, "ending", "failed"))
    return g_strdup_printf (_ ("Failed: %s"), text);
  return g_strdup (text != NULL ? text : _ ("Ended"));
}

static char *
describe_duration (double seconds)
{
  int whole = (int) (seconds + 0.5);

  if (seconds < 1)
    return g_strdup (_ ("Under a second"));
  if (whole < 60)
    return g_strdup_printf (ngettext ("%d second", "%d seconds", whole), whole);
  return g_strdup_printf (_ ("%d min %d s"), whole / 60, whole % 60);
}

static void
add_heading (GtkWidget *column, JsonObject *run)
{
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gboolean has_model = !rv_piece_is (run, "runner", "page_check");
  g_autofree char *ending = describe_ending (run);
  g_autofree char *duration = describe_duration (rv_json_double (run, "seconds", 0));
  g_autofree char *tokens = rv_piece_describe_tokens (rv_json_int (run, "input_tokens", 0),
                                                      rv_json_int (run, "output_tokens", 0));
  g_autofree char *cost = g_strdup_printf ("%.4f", rv_json_double (run, "cost", 0));

  gtk_widget_add_css_class (column, "card");
  rv_piece_add_headline (column, rv_json_string (run, "step_title"), "heading",
                         rv_json_string (run, "started_at"));
  rv_piece_add_fact (column, names, _ ("Model"),
                     has_model
                         ? rv_json_string (run, "model")
                         : _ ("No model took part. Page check compared the values with the page."));
  rv_piece_add_fact (column, names, _ ("Result"), ending);
  rv_piece_add_fact (column, names, _ ("Duration"), duration);
  if (has_model)
    rv_piece_add_fact (column, names, _ ("Tokens"), tokens);
  if (rv_json_double (run, "cost", 0) > 0)
    rv_piece_add_fact (column, names, _ ("Cost"), cost);
}

/* What the model says of itself, which nothing has checked. */
static void
add_account (GtkWidget *column, const char *reasoning, const char *text)
{
  GtkWidget *account = rv_piece_column (3);

  gtk_widget_add_css_class (account, "account");
  if (rv_text_is_blank (reasoning))
    rv_piece_add_text (account, _ ("No reasoning summary"), "caption dim-label");
  else
    {
      GtkWidget *folded = rv_piece_column (0);
      GtkWidget *title = gtk_label_new (_ ("Reasoning summary"));

      gtk_widget_add_css_class (title, "caption-heading");
      rv_piece_add_prose (folded, reasoning, "reason");
      gtk_box_append (GTK_BOX (account),
                      g_object_new (GTK_TYPE_EXPANDER, "label-widget", title, "child", folded,
                                    "expanded", g_utf8_strlen (reasoning, -1) <= MAX_UNFOLDED,
                                    NULL));
    }

  if (!rv_text_is_blank (text))
    {
      rv_piece_add_text (account, _ ("The model wrote"), "caption-heading");
      rv_piece_add_folded_prose (account, text, "reason");
    }
  gtk_box_append (GTK_BOX (column), account);
}

static guint
add_action (GtkWidget *column, GPtrArray *actions, guint index)
{
  JsonObject *action = actions->pdata[index];
  JsonObject *change = rv_json_object (action, "change");
  gboolean refused = rv_json_boolean (action, "refused", FALSE);
  GtkWidget *body = rv_piece_add_bullet (
      column, refused ? "action-unavailable-symbolic" : "media-record-symbolic",
      refused ? "error" : "dot");

  if (refused)
    rv_piece_add_text (body, _ ("Refused"), "heading error");

  if (change != NULL)
    rv_piece_add_change (body, change, TRUE);
  else
    rv_piece_add_text (body, rv_json_string (action, "sentence"), NULL);
  return index + 1;
}

static GPtrArray *
list_actions (JsonObject *turn)
{
  JsonArray *array = rv_json_array (turn, "actions");
  GPtrArray *actions = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);

  for (guint i = 0; i < rv_json_length (array); i++)
    g_ptr_array_add (actions, json_object_ref (rv_json_object_at (array, i)));
  return actions;
}

static void
add_actions (GtkWidget *column, JsonObject *turn)
{
  g_autoptr (GPtrArray) actions = list_actions (turn);
  const char *question = rv_json_string (turn, "question");
  const char *note = rv_json_string (turn, "note");

  if (question != NULL)
    rv_piece_add_text (rv_piece_add_bullet (column, "dialog-question-symbolic", NULL), question,
                       NULL);
  rv_piece_add_series (column, actions, add_action);
  if (note != NULL)
    rv_piece_add_text (rv_piece_add_bullet (column, "dialog-information-symbolic", NULL), note,
                       NULL);
}

static void
add_turn (GtkWidget *column, JsonObject *turn, int number)
{
  g_autofree char *title = g_strdup_printf (_ ("Turn %d"), number);

  rv_piece_add_headline (column, title, "heading", rv_json_string (turn, "at"));
  add_account (column, rv_json_string (turn, "reasoning"), rv_json_string (turn, "text"));
  add_actions (column, turn);
}

static void
add_pause (GtkWidget *column, JsonObject *turn)
{
  GtkWidget *body = rv_piece_add_bullet (column, "media-playback-pause-symbolic", NULL);

  gtk_widget_add_css_class (column, "pause");
  rv_piece_add_headline (body, _ ("Paused"), "heading", rv_json_string (turn, "at"));
  rv_piece_add_text (body, rv_json_string (turn, "pause"), NULL);
}

GtkWidget *
rv_run_entries_build (JsonObject *entry)
{
  GtkWidget *column = rv_piece_column (6);

  if (json_object_has_member (entry, "heading"))
    add_heading (column, rv_json_object (entry, "heading"));
  else if (json_object_has_member (entry, "turn"))
    add_turn (column, rv_json_object (entry, "turn"), (int) rv_json_int (entry, "number", 0));
  else if (json_object_has_member (entry, "check"))
    {
      rv_piece_add_text (column, _ ("What Page check did"), "heading");
      add_actions (column, rv_json_object (entry, "check"));
    }
  else if (json_object_has_member (entry, "pause"))
    add_pause (column, rv_json_object (entry, "pause"));
  else
    {
      g_autoptr (RvDecision) decision = rv_decision_from_json (rv_json_object (entry, "decision"));

      gtk_widget_add_css_class (column, "card");
      rv_decision_entry_add_to (column, decision);
    }
  return column;
}

int
rv_run_entries_count_turns (JsonObject *run)
{
  JsonArray *turns = rv_json_array (run, "turns");
  int count = 0;

  for (guint i = 0; i < rv_json_length (turns); i++)
    count += !is_pause (rv_json_object_at (turns, i));
  return count;
}

gboolean
rv_run_entries_is_paused (JsonObject *run)
{
  JsonArray *turns = rv_json_array (run, "turns");

  return rv_json_string (run, "ending") == NULL && rv_json_length (turns) > 0 &&
         is_pause (rv_json_object_at (turns, rv_json_length (turns) - 1));
}
