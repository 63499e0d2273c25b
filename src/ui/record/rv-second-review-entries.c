/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-second-review-entries.h"

#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "ui/record/rv-run-entries.h"

#include <glib/gi18n.h>

RvPieceStatus
rv_second_review_entries_get_status (JsonObject *review)
{
  const char *title = rv_review_status_get_title (rv_json_string (review, "status"));

  if (rv_piece_is (review, "status", "reviewed"))
    return (RvPieceStatus){ title, "object-select-symbolic", "success" };
  if (rv_piece_is (review, "status", "under_review"))
    return (RvPieceStatus){ title, "content-loading-symbolic" };
  return rv_piece_is (review, "status", "sent_back")
             ? (RvPieceStatus){ title, "edit-undo-symbolic", "error" }
             : (RvPieceStatus){ title, "dialog-warning-symbolic", "warning" };
}

static void
add_run (JsonArray *entries, JsonObject *run)
{
  g_autoptr (JsonArray) parts = rv_run_entries_list (run);

  json_object_set_string_member (rv_json_object (rv_json_object_at (parts, 0), "heading"),
                                 "step_title", _ ("The reviewer’s run"));
  for (guint i = 0; i < json_array_get_length (parts); i++)
    json_array_add_element (entries, json_array_dup_element (parts, i));
}

JsonArray *
rv_second_review_entries_list (JsonObject *review)
{
  JsonArray *rounds = rv_json_array (review, "rounds");
  JsonArray *entries = json_array_new ();
  JsonObject *heading = rv_json_append_object (entries);

  rv_json_put_string (heading, "status", rv_json_string (review, "status"));
  rv_json_put_string (heading, "title", rv_json_string (review, "title"));
  for (guint i = 0; i < rv_json_length (rounds); i++)
    {
      JsonObject *round = rv_json_object_at (rounds, i);
      JsonObject *entry = rv_json_append_object (entries);

      json_object_set_object_member (entry, "round", json_object_ref (round));
      json_object_set_int_member (entry, "number", i + 1);
      if (rv_json_object (round, "run") != NULL)
        add_run (entries, rv_json_object (round, "run"));
    }
  return entries;
}

static guint
add_quote (GtkWidget *column, JsonArray *evidence, guint index)
{
  rv_piece_add_quote (column, rv_json_object_at (evidence, index));
  return index + 1;
}

static void
add_round (GtkWidget *column, JsonObject *round, int number)
{
  JsonArray *evidence = rv_json_array (round, "evidence");
  g_autofree char *title = g_strdup_printf (
      rv_piece_is (round, "verdict", "approve")     ? _ ("Round %d: Approved")
      : rv_piece_is (round, "verdict", "send_back") ? _ ("Round %d: Sent back")
                                                    : _ ("Round %d: No result that counts"),
      number);

  gtk_widget_add_css_class (column, "card");
  rv_piece_add_text (column, title, "heading");
  rv_piece_add_prose (column, rv_json_string (round, "reason"), NULL);
  rv_piece_add_prose (column, rv_json_string (round, "problem"), NULL);
  if (rv_json_length (evidence) > 0)
    rv_piece_add_text (column, _ ("Evidence, found on the page"), "caption-heading");
  rv_piece_add_series (column, evidence, add_quote);
  rv_piece_add_text (column, _ ("The comment that was reviewed"), "caption-heading");
  rv_piece_add_prose (column, rv_json_string (round, "comment"), "reason");
}

GtkWidget *
rv_second_review_entries_build (JsonObject *entry)
{
  RvPieceStatus status = rv_second_review_entries_get_status (entry);
  GtkWidget *column;
  GtkWidget *body;

  if (!json_object_has_member (entry, "round") && !json_object_has_member (entry, "status"))
    return rv_run_entries_build (entry);

  column = rv_piece_column (6);
  if (json_object_has_member (entry, "round"))
    {
      add_round (column, rv_json_object (entry, "round"), (int) rv_json_int (entry, "number", 0));
      return column;
    }

  body = rv_piece_add_bullet (column, status.icon, status.style);
  rv_piece_add_text (body, status.title, "heading");
  rv_piece_add_text (body, rv_json_string (entry, "title"), "dim-label");
  return column;
}
