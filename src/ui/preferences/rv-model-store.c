/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-model-store.h"

#include "llm/rv-keys.h"
#include "ui/rv-worker.h"

#include <libsecret/secret.h>

struct _RvModelStore
{
  GObject parent_instance;

  GPtrArray *models;
  GError *problem;
  RvWorker *worker;

  /* Only the running job touches these. */
  RvModel *removed;
  char *removed_key;
};

G_DEFINE_FINAL_TYPE (RvModelStore, rv_model_store, G_TYPE_OBJECT)

typedef struct
{
  RvModelStore *store;
  RvModelJob kind;
  RvModel *model;
  char *key;

  GPtrArray *models;
  GError *problem;
} Job;

static guint loaded_signal;
static guint changed_signal;

static void
job_free (gpointer data)
{
  Job *job = data;

  rv_model_free (job->model);
  secret_password_free (job->key);
  g_free (job);
}

/* The model is removed even if its key cannot be read from the keyring. */
static gboolean
remove_model (RvModelStore *self, const RvModel *stored, GError **error)
{
  char *key = NULL;

  if (stored->has_key && stored->key_env == NULL)
    rv_keys_look_up (stored, &key, NULL, NULL);

  rv_model_free (self->removed);
  secret_password_free (self->removed_key);
  self->removed = rv_model_copy (stored);
  self->removed_key = key;
  return rv_models_remove (stored->name, error);
}

static gboolean
restore_model (RvModelStore *self, GError **error)
{
  if (self->removed != NULL && !rv_models_add (self->removed, self->removed_key, error))
    return FALSE;

  g_clear_pointer (&self->removed, rv_model_free);
  g_clear_pointer (&self->removed_key, secret_password_free);
  return TRUE;
}

/* Starts from the model as it is stored now, which a command may have changed meanwhile. */
static gboolean
change_model (RvModelStore *self, const Job *job, GError **error)
{
  g_autoptr (RvModel) stored = rv_models_get (job->model->name, error);

  if (stored == NULL)
    return FALSE;

  if (job->kind == RV_MODEL_JOB_REMOVE)
    return remove_model (self, stored, error);

  if (job->kind == RV_MODEL_JOB_EDIT)
    {
      gboolean guided = job->model->guided;

      rv_model_copy_findings (job->model, rv_model_is_same (stored, job->model) ? stored : NULL);
      job->model->guided = guided;
      job->model->is_default = stored->is_default;
      job->model->enabled = stored->enabled;
      return rv_models_update (job->model, job->key, error);
    }

  if (job->kind == RV_MODEL_JOB_MAKE_DEFAULT)
    return rv_models_set_default (stored->name, error);

  if (job->kind != RV_MODEL_JOB_TOGGLE)
    return rv_models_store_findings (job->model, error);

  stored->enabled = !job->model->enabled;
  return rv_models_update (stored, NULL, error);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate ((*(RvModel *const *) a)->name, (*(RvModel *const *) b)->name);
}

static gboolean
run_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  gboolean is_done = TRUE;

  if (job->kind == RV_MODEL_JOB_ADD)
    is_done = rv_models_add (job->model, job->key, error);
  else if (job->kind == RV_MODEL_JOB_RESTORE)
    is_done = restore_model (job->store, error);
  else if (job->model != NULL)
    is_done = change_model (job->store, job, error);

  job->models = rv_models_list (&job->problem);
  if (job->models != NULL)
    g_ptr_array_sort (job->models, compare_names);
  return is_done;
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvModelStore *self = RV_MODEL_STORE (source);
  g_autoptr (GTask) task = user_data;
  Job *job = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;

  g_clear_pointer (&self->models, g_ptr_array_unref);
  g_clear_error (&self->problem);
  self->models = g_steal_pointer (&job->models);
  self->problem = g_steal_pointer (&job->problem);
  g_signal_emit (self, loaded_signal, 0);

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      g_task_return_error (task, error);
      return;
    }

  if (job->kind != RV_MODEL_JOB_LOAD)
    g_signal_emit (self, changed_signal, 0);
  g_task_return_boolean (task, TRUE);
}

static void
rv_model_store_finalize (GObject *object)
{
  RvModelStore *self = RV_MODEL_STORE (object);

  g_clear_pointer (&self->models, g_ptr_array_unref);
  g_clear_error (&self->problem);
  rv_model_free (self->removed);
  secret_password_free (self->removed_key);
  g_object_unref (self->worker);

  G_OBJECT_CLASS (rv_model_store_parent_class)->finalize (object);
}

static void
rv_model_store_class_init (RvModelStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_model_store_finalize;

  loaded_signal = g_signal_new ("loaded", RV_TYPE_MODEL_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", RV_TYPE_MODEL_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
rv_model_store_init (RvModelStore *self)
{
  self->worker = rv_worker_new (NULL, RV_PROJECT_EXISTING);
}

RvModelStore *
rv_model_store_new (void)
{
  return g_object_new (RV_TYPE_MODEL_STORE, NULL);
}

GPtrArray *
rv_model_store_get_models (RvModelStore *self)
{
  g_return_val_if_fail (RV_IS_MODEL_STORE (self), NULL);

  return self->models;
}

const char *
rv_model_store_get_problem (RvModelStore *self)
{
  g_return_val_if_fail (RV_IS_MODEL_STORE (self), NULL);

  return self->problem != NULL ? self->problem->message : NULL;
}

void
rv_model_store_run (RvModelStore *self, RvModelJob job, const RvModel *model, const char *key,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Job data;

  g_return_if_fail (RV_IS_MODEL_STORE (self));

  task = g_task_new (self, NULL, on_job_done, g_task_new (self, NULL, callback, user_data));
  data = (Job){ self, job, model != NULL ? rv_model_copy (model) : NULL, g_strdup (key) };

  g_task_set_task_data (task, g_memdup2 (&data, sizeof data), job_free);
  rv_worker_run (self->worker, task, run_in_thread);
}

gboolean
rv_model_store_run_finish (RvModelStore *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (RV_IS_MODEL_STORE (self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}
