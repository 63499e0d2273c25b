/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-workstation-page.h"

#include "core/rv-json.h"
#include "store/rv-workstation.h"
#include "ui/preferences/rv-setting-groups.h"
#include "ui/rv-widgets.h"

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
  GWeakRef page;
  guint number;
  char *key; /* NULL only to read */
  char *json;
  JsonObject *stored;
  GError *error;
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

/* An earlier job's result would take back what has been typed since. */
static gboolean
on_job_done (gpointer data)
{
  g_autofree Job *job = data;
  g_autoptr (RvWorkstationPage) self = g_weak_ref_get (&job->page);

  if (self != NULL && job->number == n_jobs)
    {
      rv_label_show_text (self->problem_label, job->error != NULL ? job->error->message : NULL);
      gtk_widget_set_visible (self->problem_group, job->error != NULL);
      if (job->stored != NULL)
        show_stored (self, job->stored);
    }

  g_weak_ref_clear (&job->page);
  g_free (job->key);
  g_free (job->json);
  g_clear_pointer (&job->stored, json_object_unref);
  g_clear_error (&job->error);
  return G_SOURCE_REMOVE;
}

static void
run_job (gpointer data, gpointer user_data)
{
  Job *job = data;

  if (job->key != NULL)
    rv_workstation_set (job->key, job->json, &job->error);
  job->stored = rv_workstation_load (job->error == NULL ? &job->error : NULL);
  g_idle_add (on_job_done, job);
}

/* One thread for every page, so that the file is written in the order of the edits. */
static void
store (RvWorkstationPage *self, const char *key, JsonNode *value)
{
  static GThreadPool *pool;
  Job *job = g_new0 (Job, 1);

  if (pool == NULL)
    pool = g_thread_pool_new (run_job, NULL, 1, FALSE, NULL);

  if (key != NULL)
    rv_json_assign (rv_setting_values_get_root (self->values), key, json_node_copy (value));

  g_weak_ref_init (&job->page, self);
  job->number = ++n_jobs;
  job->key = g_strdup (key);
  job->json = key != NULL ? rv_json_print (value, FALSE) : NULL;
  g_thread_pool_push (pool, job, NULL);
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
