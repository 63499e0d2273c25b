/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"

#include <adwaita.h>

G_BEGIN_DECLS

typedef enum
{
  RV_RECORD_VIEW_COMMENTS,
  RV_RECORD_VIEW_ACTIVITY,
  RV_RECORD_VIEW_RUN,
} RvRecordView;

/* What happened to a transaction: Comments, the Activity Log and an agent's run.
 *
 * Signals:
 *   "comment-added" (const char *text): for the owner to store
 *   "place-activated" (int document, const RvPlace *place): a changed value was clicked; the place
 *     is a G_TYPE_POINTER, valid during the emission
 *   "message" (const char *text): plain text for a toast, such as how a download ended
 *   "view-changed" () */
#define RV_TYPE_RECORD_PANEL (rv_record_panel_get_type ())
G_DECLARE_FINAL_TYPE (RvRecordPanel, rv_record_panel, RV, RECORD_PANEL, AdwBin)

GtkWidget *rv_record_panel_new (void);

/* @record is from rv_record_show(), or NULL. It is kept, and must not change afterwards. A newer
 * record of the same transaction updates the views in place. */
void rv_record_panel_set_record (RvRecordPanel *self, JsonObject *record);

/* What the model has written so far in the turn that is not yet on record. Either may be NULL. It
 * is cleared when a record arrives that holds the turn, or the end of the run. */
void rv_record_panel_set_live_turn (RvRecordPanel *self, const char *text, const char *reasoning);

RvRecordView rv_record_panel_get_view (RvRecordPanel *self);
void rv_record_panel_set_view (RvRecordPanel *self, RvRecordView view);

/* Opens Agent run on the run with this id or, for 0, on whichever is the newest. */
void rv_record_panel_show_run (RvRecordPanel *self, gint64 run);

void rv_record_panel_commit_comment (RvRecordPanel *self);

/* The id of a transaction for which a comment is typed and not added, or 0. */
gint64 rv_record_panel_find_typed_comment (RvRecordPanel *self);

/* How many entries Comments holds. */
guint rv_record_panel_count_comments (RvRecordPanel *self);

/* Writes the record, with every run that is kept, as JSON. A message tells how that ended. */
void rv_record_panel_download (RvRecordPanel *self, GFile *file);

G_END_DECLS
