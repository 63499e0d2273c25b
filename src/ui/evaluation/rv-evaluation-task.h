/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Prepares and runs an evaluation of the project in @dir, on a thread. It takes @order, which has
 * the "id" of one to take up again, or else members named after those of RvEvaluationPlan. Without
 * a "set" it is of the demo's documents. */
void rv_evaluation_run_async (const char *dir, JsonObject *order, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
gboolean rv_evaluation_run_finish (GAsyncResult *result, GError **error);

G_END_DECLS
