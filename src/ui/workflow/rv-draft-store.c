/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-draft-store.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-app-settings.h"
#include "store/rv-catalogs.h"
#include "store/rv-integration-keys.h"
#include "store/rv-pending-edits.h"
#include "store/rv-workstation.h"
#include "ui/rv-worker.h"
#include "workflow/rv-draft.h"

#define SAVE_DELAY_MS 400

struct _RvDraftStore
{
  GObject parent_instance;

  RvWorkspace *workspace; /* which keeps the program running until all is stored */
  RvSettingValues *values;

  RvConfig *draft;
  RvConfig *base; /* the stored draft that the edits started from */
  RvConfig *published;
  JsonObject *problems;
  JsonObject *workstation;
  gboolean can_be_stored;

  guint n_edits;
  guint n_stored;
  gboolean has_failed; /* the last write of the edits failed, even as pending edits */
  guint timer;
  gboolean is_busy;
  gboolean wants_save;
  gboolean wants_load;
  gboolean wants_publish;
  gboolean wants_discard;
};

G_DEFINE_FINAL_TYPE (RvDraftStore, rv_draft_store, G_TYPE_OBJECT)

/* A job writes, if there is anything to write, and then reads everything again. */
typedef struct
{
  RvConfig *base;
  RvConfig *draft; /* NULL if the job only reads, or discards */
  guint n_edits;
  gboolean publishes;
  gboolean discards;
  gboolean stores_pending; /* the edits are stored as pending, not in the draft */
  gboolean is_first;       /* the job also loads the pending edits of an earlier window */

  GError *error;
  gboolean is_outdated; /* nothing was written, since the draft had been changed elsewhere */
  RvConfig *stored;
  RvConfig *published;
  JsonObject *workstation;
  GPtrArray *models;
  GPtrArray *catalogs;
  JsonArray *keys;
  JsonObject *pending_edits;
} Job;

enum
{
  MESSAGE,
  PUBLISHED,
  EDITED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void run_next (RvDraftStore *self);

static void
job_free (Job *job)
{
  g_clear_error (&job->error);
  g_clear_pointer (&job->base, rv_config_unref);
  g_clear_pointer (&job->draft, rv_config_unref);
  g_clear_pointer (&job->stored, rv_config_unref);
  g_clear_pointer (&job->published, rv_config_unref);
  g_clear_pointer (&job->workstation, json_object_unref);
  g_clear_pointer (&job->models, g_ptr_array_unref);
  g_clear_pointer (&job->catalogs, g_ptr_array_unref);
  g_clear_pointer (&job->keys, json_array_unref);
  g_clear_pointer (&job->pending_edits, json_object_unref);
  g_free (job);
}

static gboolean
is_refused (const Job *job)
{
  return !job->is_outdated && g_error_matches (job->error, RV_ERROR, RV_ERROR_REFUSED);
}

static void
write_job (RvProject *project, Job *job)
{
  if (!rv_configuring_check (&job->error))
    return;

  if (job->stores_pending)
    {
      rv_pending_edits_store (project, job->base, job->draft, &job->error);
      return;
    }

  if (job->discards)
    rv_project_discard_draft (project, &job->error);
  else if (!rv_project_replace_draft (project, job->base, job->draft, &job->error))
    job->is_outdated = is_refused (job);

  if (job->error == NULL)
    rv_pending_edits_clear (project, &job->error);
  if (job->error == NULL && job->publishes)
    rv_project_publish (project, &job->error);
}

static gboolean
run_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  if (job->discards || job->draft != NULL)
    write_job (project, job);
  job->stored = rv_project_get_draft (project, job->error == NULL ? &job->error : NULL);
  job->published = rv_project_get_config (project, 0, job->error == NULL ? &job->error : NULL);
  if (job->is_first && job->stored != NULL)
    job->pending_edits = rv_pending_edits_load (project, job->stored);
  job->catalogs = rv_catalogs_list (project, NULL);
  job->keys = rv_integration_keys_list (project, NULL);
  job->workstation = rv_workstation_load (NULL);
  job->models = rv_models_list (NULL);
  return TRUE;
}

static gboolean
show (RvDraftStore *self, JsonObject *settings)
{
  g_autoptr (JsonObject) problems = json_object_new ();
  g_autoptr (GError) error = NULL;
  gboolean can_be_stored;
  RvConfig *draft = rv_draft_survey (settings, problems, &can_be_stored, &error);

  if (draft == NULL)
    {
      g_signal_emit (self, signals[MESSAGE], 0, error->message);
      return FALSE;
    }

  g_clear_pointer (&self->draft, rv_config_unref);
  g_clear_pointer (&self->problems, json_object_unref);
  self->draft = draft;
  self->problems = g_steal_pointer (&problems);
  self->can_be_stored = can_be_stored;
  rv_setting_values_update (self->values, draft->settings, self->problems);
  return TRUE;
}

static void
set_config (RvConfig **location, RvConfig *config)
{
  g_clear_pointer (location, rv_config_unref);
  *location = rv_config_ref (config);
}

/* Puts the unsaved edits on top of what was changed elsewhere, and saves them again. */
static void
follow_draft (RvDraftStore *self, RvConfig *stored)
{
  g_autoptr (JsonObject) settings = rv_draft_store_copy (self);

  rv_pending_edits_follow_draft (settings, self->base->settings, stored->settings);
  set_config (&self->base, stored);
  rv_draft_store_replace (self, settings);
}

/* Edits that could not be written are kept for another try. Edits that were refused are dropped. */
static void
take_result (RvDraftStore *self, Job *job)
{
  gboolean has_written =
      job->error == NULL && (job->discards || (job->draft != NULL && !job->stores_pending));

  if (is_refused (job) || has_written)
    self->n_stored = is_refused (job) ? self->n_edits : job->n_edits;
  if (has_written || self->n_stored == self->n_edits)
    set_config (&self->base, job->stored);
  else if (job->is_outdated || !json_object_equal (self->base->settings, job->stored->settings))
    follow_draft (self, job->stored);
  if (self->n_stored == self->n_edits &&
      (self->draft == NULL || !json_object_equal (self->draft->settings, job->stored->settings)))
    show (self, job->stored->settings);

  set_config (&self->published, job->published);
  g_clear_pointer (&self->workstation, json_object_unref);
  self->workstation = g_steal_pointer (&job->workstation);
  rv_setting_values_set_models (self->values, job->models);
  rv_setting_values_set_catalogs (self->values, job->catalogs);
  rv_setting_values_set_keys (self->values, job->keys);
  if (job->pending_edits != NULL)
    rv_draft_store_replace (self, job->pending_edits);
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  RvDraftStore *self = RV_DRAFT_STORE (source);
  Job *job = g_task_get_task_data (G_TASK (result));

  g_task_propagate_boolean (G_TASK (result), &job->error);
  self->is_busy = FALSE;
  if (job->discards || job->draft != NULL)
    self->has_failed = job->error != NULL && !is_refused (job) && !job->is_outdated;
  if (job->stored != NULL && job->published != NULL)
    take_result (self, job);

  if (job->error != NULL && (job->publishes || !job->is_outdated))
    g_signal_emit (self, signals[MESSAGE], 0, job->error->message);
  else if (job->publishes)
    g_signal_emit (self, signals[PUBLISHED], 0);

  run_next (self);
}

static void
run_next (RvDraftStore *self)
{
  gboolean saves = !self->wants_discard && ((self->wants_publish && self->can_be_stored) ||
                                            (self->wants_save && self->n_stored != self->n_edits));
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (self->is_busy || !(saves || self->wants_load || self->wants_discard))
    return;

  job = g_new (Job, 1);
  *job = (Job){
    .base = saves ? rv_config_ref (self->base) : NULL,
    .draft = saves ? rv_config_ref (self->draft) : NULL,
    .n_edits = self->n_edits,
    .publishes = saves && self->wants_publish && self->can_be_stored,
    .discards = self->wants_discard,
    .stores_pending = saves && !self->can_be_stored,
    .is_first = self->draft == NULL,
  };
  self->is_busy = TRUE;
  self->wants_save = self->wants_load = self->wants_publish = self->wants_discard = FALSE;

  task = g_task_new (self, NULL, on_job_done, NULL);
  g_task_set_task_data (task, job, (GDestroyNotify) job_free);
  rv_worker_run_alone (rv_workspace_get_dir (self->workspace), task, run_in_thread);
}

static gboolean
on_typing_paused (gpointer data)
{
  RvDraftStore *self = data;

  self->timer = 0;
  self->wants_save = TRUE;
  run_next (self);
  return G_SOURCE_REMOVE;
}

static void
on_edited (RvDraftStore *self, const char *key, JsonNode *value)
{
  g_autoptr (JsonObject) settings = rv_draft_store_copy (self);

  rv_draft_set (settings, key, value, self->workstation);
  rv_draft_store_replace (self, settings);
}

static void
rv_draft_store_finalize (GObject *object)
{
  RvDraftStore *self = RV_DRAFT_STORE (object);

  g_clear_pointer (&self->draft, rv_config_unref);
  g_clear_pointer (&self->base, rv_config_unref);
  g_clear_pointer (&self->published, rv_config_unref);
  g_clear_pointer (&self->problems, json_object_unref);
  g_clear_pointer (&self->workstation, json_object_unref);
  g_object_unref (self->values);
  g_object_unref (self->workspace);

  G_OBJECT_CLASS (rv_draft_store_parent_class)->finalize (object);
}

static void
rv_draft_store_class_init (RvDraftStoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_draft_store_finalize;

  signals[MESSAGE] = g_signal_new ("message", RV_TYPE_DRAFT_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[PUBLISHED] = g_signal_new ("published", RV_TYPE_DRAFT_STORE, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  signals[EDITED] = g_signal_new ("edited", RV_TYPE_DRAFT_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
rv_draft_store_init (RvDraftStore *self)
{
  self->values = rv_setting_values_new ();
  g_signal_connect_object (self->values, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
}

RvDraftStore *
rv_draft_store_new (RvWorkspace *workspace)
{
  RvDraftStore *self = g_object_new (RV_TYPE_DRAFT_STORE, NULL);

  self->workspace = g_object_ref (workspace);
  return self;
}

RvWorkspace *
rv_draft_store_get_workspace (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), NULL);

  return self->workspace;
}

RvSettingValues *
rv_draft_store_get_values (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), NULL);

  return self->values;
}

RvConfig *
rv_draft_store_get_draft (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), NULL);

  return self->draft;
}

RvConfig *
rv_draft_store_get_published (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), NULL);

  return self->published;
}

JsonObject *
rv_draft_store_get_problems (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), NULL);

  return self->problems;
}

gboolean
rv_draft_store_has_pending_edits (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), FALSE);

  return self->draft != NULL && !self->can_be_stored;
}

gboolean
rv_draft_store_has_failed (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), FALSE);

  return self->has_failed && self->n_stored != self->n_edits;
}

void
rv_draft_store_load (RvDraftStore *self)
{
  g_return_if_fail (RV_IS_DRAFT_STORE (self));

  self->wants_load = TRUE;
  run_next (self);
}

JsonObject *
rv_draft_store_copy (RvDraftStore *self)
{
  g_return_val_if_fail (RV_IS_DRAFT_STORE (self), NULL);

  return rv_json_copy_object (self->draft->settings);
}

void
rv_draft_store_replace (RvDraftStore *self, JsonObject *settings)
{
  guint earlier;

  g_return_if_fail (RV_IS_DRAFT_STORE (self));

  earlier = self->timer;
  g_signal_emit (self, signals[EDITED], 0);
  if (!show (self, settings))
    return;

  self->n_edits++;
  self->timer = g_timeout_add_full (G_PRIORITY_DEFAULT, SAVE_DELAY_MS, on_typing_paused,
                                    g_object_ref (self), g_object_unref);
  g_clear_handle_id (&earlier, g_source_remove);
}

void
rv_draft_store_publish (RvDraftStore *self)
{
  g_return_if_fail (RV_IS_DRAFT_STORE (self));

  self->wants_publish = self->can_be_stored;
  run_next (self);
}

void
rv_draft_store_discard (RvDraftStore *self)
{
  g_return_if_fail (RV_IS_DRAFT_STORE (self));

  rv_draft_store_replace (self, self->published->settings);
  self->wants_discard = TRUE;
  run_next (self);
}
