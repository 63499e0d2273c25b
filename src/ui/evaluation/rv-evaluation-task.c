/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/evaluation/rv-evaluation-task.h"

#include "core/rv-json.h"
#include "evaluation/rv-cases.h"
#include "evaluation/rv-evaluation.h"

static gint64
prepare (RvProject *project, JsonObject *order, GCancellable *cancellable, GError **error)
{
  const char *uri = rv_json_string (order, "set");
  g_autofree char *set =
      uri != NULL ? g_filename_from_uri (uri, NULL, error) : rv_cases_keep_demo (project, error);
  RvEvaluationPlan plan = { .set = set,
                            .published = rv_json_boolean (order, "published", FALSE),
                            .runner = rv_json_string (order, "runner"),
                            .model = rv_json_string (order, "model"),
                            .auditor = rv_json_string (order, "auditor"),
                            .extracts = rv_json_boolean (order, "extracts", FALSE),
                            .plants = rv_json_boolean (order, "plants", FALSE),
                            .sample = (guint) rv_json_int (order, "sample", 0),
                            .seed = 1 };

  if (set == NULL)
    return 0;
  return rv_evaluation_prepare (project, &plan, cancellable, error);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer order, GCancellable *cancellable)
{
  GError *error = NULL;
  RvProject *project =
      rv_project_open (g_object_get_data (G_OBJECT (task), "dir"), RV_PROJECT_EXISTING, &error);
  gint64 id = rv_json_int (order, "id", 0);

  if (project != NULL && (id != 0 || (id = prepare (project, order, cancellable, &error)) != 0))
    rv_evaluation_run (project, id, NULL, cancellable, &error);
  g_clear_pointer (&project, rv_project_close);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
rv_evaluation_run_async (const char *dir, JsonObject *order, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_object_set_data_full (G_OBJECT (task), "dir", g_strdup (dir), g_free);
  g_task_set_task_data (task, order, (GDestroyNotify) json_object_unref);
  g_task_run_in_thread (task, run_in_thread);
}

gboolean
rv_evaluation_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
