/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* RvProjectTaskFuncs for the lessons of the "step" in @data. */

/* Adds the agent "steps", each an "id", a "title" and a "mode"; then "step", which is the first of
 * them unless it was another; and its "overview", "lessons" and "deleted". A lesson also has
 * "links" to the latest transactions that taught it. */
gboolean rv_lesson_task_read (RvProject *project, JsonObject *data, GError **error);

/* These take a "name". Saving also takes the parts, and "is_new" if the name must be free. */
gboolean rv_lesson_task_save (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_pin (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_unpin (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_restore_previous (RvProject *project, JsonObject *data, GError **error);

/* The first adds the "id" that the second takes. */
gboolean rv_lesson_task_delete (RvProject *project, JsonObject *data, GError **error);
gboolean rv_lesson_task_restore (RvProject *project, JsonObject *data, GError **error);

/* Gives @link the "id" and the "name" of a transaction. */
void rv_transaction_link_write (JsonObject *link, RvProject *project, gint64 id);

G_END_DECLS
