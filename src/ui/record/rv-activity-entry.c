/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-activity-entry.h"

#include "core/rv-json.h"
#include "ui/record/rv-record-pieces.h"

#include <glib/gi18n.h>

static GtkWidget *
add_bullet (GtkWidget *row, JsonObject *entry)
{
  static const struct
  {
    const char *kind;
    const char *icon;
    const char *style;
  } bullets[] = {
    { "import", "document-open-symbolic" },          { "run", "system-run-symbolic" },
    { "change", "document-edit-symbolic" },          { "decision", "go-jump-symbolic" },
    { "hold", "media-playback-pause-symbolic" },     { "release", "media-playback-start-symbolic" },
    { "comment", "avatar-default-symbolic" },        { "pause", "media-playback-pause-symbolic" },
    { "failure", "dialog-error-symbolic", "error" }, { "rerun", "view-refresh-symbolic" },
    { "claim", "dialog-password-symbolic" },         { "audit", "security-high-symbolic" },
    { "second_review", "edit-find-symbolic" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (bullets); i++)
    if (rv_piece_is (entry, "kind", bullets[i].kind))
      return rv_piece_add_bullet (row, bullets[i].icon, bullets[i].style);
  return rv_piece_add_bullet (row, "media-record-symbolic", "dot");
}

GtkWidget *
rv_activity_entry_new (JsonObject *entry)
{
  g_autofree char *author = rv_piece_name_author (entry);
  JsonObject *change = rv_json_object (entry, "change");
  gint64 run = rv_json_int (entry, "run", 0);
  GtkWidget *row = rv_piece_column (0);
  GtkWidget *body = add_bullet (row, entry);

  rv_piece_add_headline (body, author != NULL ? author : _ ("Workflow"), "caption-heading",
                         rv_json_string (entry, "at"));

  if (change != NULL)
    {
      rv_piece_add_change (body, change, TRUE);
      rv_piece_add_text (body, rv_json_string (change, "reason"), "reason");
    }
  else
    rv_piece_add_text (body, rv_json_string (entry, "text"), NULL);

  /* A run's changes lie between its first entry and its decision, which both lead to it. */
  if (run != 0 && change == NULL)
    rv_piece_add_run_link (body, run);
  return row;
}
