/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-second-review-entries.h"

#include "core/rv-json.h"
#include "ui/record/rv-run-entries.h"

#include <glib/gi18n.h>

RvPieceStatus
rv_second_review_entries_get_status (RvReviewStatus status)
{
  const char *title = rv_review_status_to_title (status);

  if (status == RV_REVIEW_STATUS_REVIEWED)
    return (RvPieceStatus){ title, "object-select-symbolic", "success" };
  if (status == RV_REVIEW_STATUS_UNDER_REVIEW)
    return (RvPieceStatus){ title, "content-loading-symbolic" };
  return status == RV_REVIEW_STATUS_SENT_BACK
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
rv_second_review_entries_list (const RvSecondReview *review)
{
  JsonArray *entries = json_array_new ();
  JsonObject *heading = rv_json_append_object (entries);

  rv_json_put_string (heading, "status", rv_review_status_to_string (review->status));
  rv_json_put_string (heading, "title", review->title);
  for (guint i = 0; i < review->rounds->len; i++)
    {
      const RvReviewRound *round = review->rounds->pdata[i];
      JsonObject *entry = rv_json_append_object (entries);

      json_object_set_object_member (entry, "round", rv_review_round_to_json (round));
      json_object_set_int_member (entry, "number", i + 1);
      if (round->run != NULL)
        add_run (entries, round->run);
    }
  return entries;
}

static guint
add_quote (GtkWidget *column, GPtrArray *evidence, guint index)
{
  rv_piece_add_quote (column, evidence->pdata[index]);
  return index + 1;
}

static void
add_round (GtkWidget *column, const RvReviewRound *round, int number)
{
  g_autofree char *title = g_strdup_printf (
      round->verdict == RV_ROUND_VERDICT_APPROVE     ? _ ("Round %d: Approved")
      : round->verdict == RV_ROUND_VERDICT_SEND_BACK ? _ ("Round %d: Sent back")
                                                     : _ ("Round %d: No result that counts"),
      number);

  gtk_widget_add_css_class (column, "card");
  rv_piece_add_text (column, title, "heading");
  rv_piece_add_prose (column, round->reason, NULL);
  rv_piece_add_prose (column, round->problem, NULL);
  if (round->evidence->len > 0)
    rv_piece_add_text (column, _ ("Evidence, found on the page"), "caption-heading");
  rv_piece_add_series (column, round->evidence, add_quote);
  rv_piece_add_text (column, _ ("The comment that was reviewed"), "caption-heading");
  rv_piece_add_prose (column, round->comment, "reason");
}

GtkWidget *
rv_second_review_entries_build (JsonObject *entry)
{
  RvPieceStatus status;
  GtkWidget *column;
  GtkWidget *body;

  if (!json_object_has_member (entry, "round") && !json_object_has_member (entry, "status"))
    return rv_run_entries_build (entry);

  column = rv_piece_column (6);
  if (json_object_has_member (entry, "round"))
    {
      g_autoptr (RvReviewRound) round = rv_review_round_from_json (rv_json_object (entry, "round"));

      add_round (column, round, (int) rv_json_int (entry, "number", 0));
      return column;
    }

  status = rv_second_review_entries_get_status (
      rv_review_status_from_string (rv_json_string (entry, "status")));
  body = rv_piece_add_bullet (column, status.icon, status.style);
  rv_piece_add_text (body, status.title, "heading");
  rv_piece_add_text (body, rv_json_string (entry, "title"), "dim-label");
  return column;
}
