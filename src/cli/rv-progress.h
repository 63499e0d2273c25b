/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Tells on standard error how the work on a project goes: a line for each step and model turn, and
 * one now and then while nothing else happens. A quiet one tells only of problems. */
typedef struct _RvProgress RvProgress;

RvProgress *rv_progress_new (RvProject *project, gboolean is_quiet, GError **error);
void rv_progress_free (RvProgress *self);

/* For the "changed" and "asking" of an RvObserver, whose user data is the progress. */
void rv_progress_note_change (gint64 id, gpointer progress);
void rv_progress_note_asking (gint64 id, gpointer progress);

/* An RvPostingFunc. */
void rv_progress_note_posting (JsonObject *delivery, gpointer progress);

/* The ids that it was told of, in no order. */
GArray *rv_progress_list_changed (RvProgress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvProgress, rv_progress_free)

G_END_DECLS
