/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Decisions and comments, oldest first, and a box to write one. Signal "comment-added" (text). */
#define RV_TYPE_COMMENTS_VIEW (rv_comments_view_get_type ())
G_DECLARE_FINAL_TYPE (RvCommentsView, rv_comments_view, RV, COMMENTS_VIEW, AdwBin)

void rv_comments_view_set_record (RvCommentsView *self, JsonObject *record);
void rv_comments_view_commit (RvCommentsView *self);
gint64 rv_comments_view_find_draft (RvCommentsView *self);
guint rv_comments_view_count (RvCommentsView *self);

G_END_DECLS
