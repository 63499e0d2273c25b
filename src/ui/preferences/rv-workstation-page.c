/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-workstation-page.h"

#include "core/rv-json.h"
#include "store/rv-workstation.h"
#include "ui/preferences/rv-setting-groups.h"
#include "ui/rv-widgets.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

struct _RvWorkstationPage
{
  AdwPreferencesPage parent_instance;

  GtkWidget *problem_group;
  GtkWidget *problem_label;
  gboolean has_rows;

  RvSettingValues *values;
};

G_DEFINE_FINAL_TYPE (RvWorkstationPage, rv_workstation_page, ADW_TYPE_PREFERENCES_PAGE)

typedef struct
{
  guint number;
  char *key; /* NULL if the job only reads */
  char *json;
  JsonObject *stored;
} Job;

static guint n_jobs;

static void
show_stored (RvWorkstationPage *self, JsonObject *stored)
{
  g_autoptr (GPtrArray) groups = NULL;

  rv_setting_values_update (self->values, stored, NULL);
  if (self->has_rows)
    return;

  self->has_rows = TRUE;
  groups = rv_setting_groups_build (self->values, RV_GROUP_WORKSTATION, "");
  for (guint i = 0; i < groups->len; i++)
    adw_preferences_page_add (ADW_PREFERENCES_PAGE (self), groups->pdata[i]);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->key);
  g_free (job->json);
  g_clear_pointer (&job->stored, json_object_unref);
  g_free (job);
}

/* Only the last job's result is shown, because an earlier one would overwrite what has been typed
 * since. */
static void
on_job_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvWorkstationPage *self = RV_WORKSTATION_PAGE (source);
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (job->number != n_jobs)
    return;

  rv_label_show_text (self->problem_label, error != NULL ? error->message : NULL);
  gtk_widget_set_visible (self->problem_group, error != NULL);
  if (job->stored != NULL)
    show_stored (self, job->stored);
}

static gboolean
run_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  gboolean is_set = job->key == NULL || rv_workstation_set (job->key, job->json, error);

  job->stored = rv_workstation_load (is_set ? error : NULL);
  return is_set && job->stored != NULL;
}

/* All pages share one worker, so that the file is written in the order of the edits. */
static void
store (RvWorkstationPage *self, const char *key, JsonNode *value)
{
  static RvWorker *worker;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_job_done, NULL);
  Job *job = g_new0 (Job, 1);

  if (worker == NULL)
    worker = rv_worker_new (NULL, RV_PROJECT_EXISTING);

  if (key != NULL)
    rv_json_assign (rv_setting_values_get_root (self->values), key, json_node_copy (value));

  job->number = ++n_jobs;
  job->key = g_strdup (key);
  job->json = key != NULL ? rv_json_print (value, FALSE) : NULL;
  g_task_set_task_data (task, job, job_free);
  rv_worker_run (worker, task, run_in_thread);
}

static void
on_models_loaded (RvWorkstationPage *self, RvModelStore *models)
{
  rv_setting_values_set_models (self->values, rv_model_store_get_models (models));
}

static void
rv_workstation_page_finalize (GObject *object)
{
  g_object_unref (RV_WORKSTATION_PAGE (object)->values);

  G_OBJECT_CLASS (rv_workstation_page_parent_class)->finalize (object);
}

static void
rv_workstation_page_class_init (RvWorkstationPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_workstation_page_finalize;
}

static void
rv_workstation_page_init (RvWorkstationPage *self)
{
  self->values = rv_setting_values_new ();
  self->problem_label = rv_wrapping_label_new ("", "error");
  self->problem_group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "visible", FALSE, NULL);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->problem_group), self->problem_label);
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (self),
                            ADW_PREFERENCES_GROUP (self->problem_group));
  g_signal_connect_object (self->values, "edited", G_CALLBACK (store), self, G_CONNECT_SWAPPED);
}

AdwPreferencesPage *
rv_workstation_page_new (RvModelStore *models)
{
  RvWorkstationPage *self = g_object_new (RV_TYPE_WORKSTATION_PAGE, "title", _ ("Agents"), "name",
                                          "agents", "icon-name", "system-run-symbolic", NULL);

  g_signal_connect_object (models, "loaded", G_CALLBACK (on_models_loaded), self,
                           G_CONNECT_SWAPPED);
  store (self, NULL, NULL);
  return ADW_PREFERENCES_PAGE (self);
}
