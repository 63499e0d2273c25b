/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The RvProjectTaskFuncs that read and write lessons. Each works on the lessons of the "step" in
 * @data. */

/* Adds "steps", which lists the agent steps, each with an "id", a "title" and a "mode". If "step"
 * is not among them, it is set to the first. Then adds that step's "overview", "lessons" and
 * "deleted". A lesson also has "links" to the latest transactions that taught it. */
gboolean rv_lesson_task_read (RvProject *project, JsonObject *data, GError **error);

/* These take the "name" of a lesson. Saving also takes the lesson's parts, and "is_new" if no
 * lesson may have that name yet. */
gboolean rv_lesson_task_save (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_pin (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_unpin (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_restore_previous (RvProject *project, JsonObject *data, GError **error);

/* Deleting adds an "id" to @data, which restoring takes. */
gboolean rv_lesson_task_delete (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_restore (RvProject *project, JsonObject *data, GError **error);

/* Gives @link the "id" and the "name" of a transaction. */
void rv_transaction_link_write (JsonObject *link, RvProject *project, gint64 id);

G_END_DECLS
