/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-activity-entry.h"

#include "core/rv-activity-kind.h"
#include "core/rv-json.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-spelling.h"

#include <glib/gi18n.h>

static GtkWidget *
add_bullet (GtkWidget *row, RvActivityKind kind)
{
  static const char *const icons[RV_N_ACTIVITY_KINDS] = {
    [RV_ACTIVITY_IMPORT] = "document-open-symbolic",
    [RV_ACTIVITY_RUN] = "system-run-symbolic",
    [RV_ACTIVITY_CHANGE] = "document-edit-symbolic",
    [RV_ACTIVITY_DECISION] = "go-jump-symbolic",
    [RV_ACTIVITY_HOLD] = "media-playback-pause-symbolic",
    [RV_ACTIVITY_RELEASE] = "media-playback-start-symbolic",
    [RV_ACTIVITY_COMMENT] = "avatar-default-symbolic",
    [RV_ACTIVITY_PAUSE] = "media-playback-pause-symbolic",
    [RV_ACTIVITY_FAILURE] = "dialog-error-symbolic",
    [RV_ACTIVITY_RERUN] = "view-refresh-symbolic",
    [RV_ACTIVITY_CLAIM] = "dialog-password-symbolic",
    [RV_ACTIVITY_AUDIT] = "security-high-symbolic",
    [RV_ACTIVITY_SECOND_REVIEW] = "edit-find-symbolic",
  };

  if (icons[kind] == NULL)
    return rv_piece_add_bullet (row, "media-record-symbolic", "dot");
  return rv_piece_add_bullet (row, icons[kind], kind == RV_ACTIVITY_FAILURE ? "error" : NULL);
}

GtkWidget *
rv_activity_entry_new (JsonObject *entry)
{
  g_autofree char *author = rv_piece_name_author (entry);
  JsonObject *change = rv_json_object (entry, "change");
  gint64 run = rv_json_int (entry, "run", 0);
  GtkWidget *row = rv_piece_column (0);
  GtkWidget *body = add_bullet (row, rv_activity_kind_read (entry));
  g_autoptr (RvMessage) message = rv_message_read (entry, "text");
  g_autofree char *text = rv_spell_message (message);

  rv_piece_add_headline (body, author != NULL ? author : _ ("Workflow"), "caption-heading",
                         rv_json_string (entry, "at"));

  if (change != NULL)
    {
      rv_piece_add_change (body, change, TRUE);
      rv_piece_add_text (body, rv_json_string (change, "reason"), "reason");
    }
  else
    rv_piece_add_text (body, text, NULL);

  /* A run's changes lie between its first entry and its decision, which both lead to it. */
  if (run != 0 && change == NULL)
    rv_piece_add_run_link (body, run);
  return row;
}
