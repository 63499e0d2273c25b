/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-ocr-setup.h"

#include "core/rv-json.h"
#include "document/rv-ocr-models.h"
#include "llm/rv-hub.h"
#include "store/rv-workstation.h"
#include "ui/rv-worker.h"

#define PROGRESS_MILLISECONDS 200

struct _RvOcrSetup
{
  GObject parent_instance;

  RvWorker *worker; /* nullable: for the checks, which must end in their order */
  RvOcrStatus *status;
  JsonObject *settings;
  char *failure;

  GCancellable *download; /* set while one is under way */
  guint progress_source;
  int permille; /* atomic */
};

G_DEFINE_FINAL_TYPE (RvOcrSetup, rv_ocr_setup, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  char *key; /* NULL if nothing is stored first */
  char *json;
  RvOcrStatus *status;
  JsonObject *settings;
} Check;

static void
check_free (gpointer data)
{
  Check *check = data;

  g_free (check->key);
  g_free (check->json);
  g_clear_pointer (&check->status, rv_ocr_status_free);
  g_clear_pointer (&check->settings, json_object_unref);
  g_free (check);
}

static gboolean
emit_changed (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
note_failure (RvOcrSetup *self, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_free (self->failure);
  self->failure = g_utf8_make_valid (error->message, -1);
}

static gboolean
check_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Check *check = data;
  gboolean is_set = check->key == NULL || rv_workstation_set (check->key, check->json, error);

  check->status = rv_ocr_status_check ();
  check->settings = rv_workstation_load (NULL);
  return is_set;
}

static void
on_checked (GObject *object, GAsyncResult *result, gpointer user_data)
{
  RvOcrSetup *self = RV_OCR_SETUP (object);
  Check *check = g_task_get_task_data (G_TASK (result));

  note_failure (self, result);
  g_clear_pointer (&self->status, rv_ocr_status_free);
  g_clear_pointer (&self->settings, json_object_unref);
  self->status = g_steal_pointer (&check->status);
  self->settings = g_steal_pointer (&check->settings);
  emit_changed (self);
}

static void
start_check (RvOcrSetup *self, Check check)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_checked, NULL);

  if (self->worker == NULL)
    self->worker = rv_worker_new (NULL, RV_PROJECT_EXISTING);
  g_task_set_task_data (task, g_memdup2 (&check, sizeof check), check_free);
  rv_worker_run (self->worker, task, check_in_thread);
}

static void
on_progress (goffset done, goffset total, gpointer permille)
{
  g_atomic_int_set ((int *) permille, (int) (done * 1000 / total));
}

static gboolean
download_in_thread (RvProject *project, gpointer permille, GCancellable *cancellable,
                    GError **error)
{
  g_autofree char *folder = rv_ocr_models_get_download_folder ();

  return rv_hub_fetch_pinned (rv_downloads_get_ocr (), folder, on_progress, permille, cancellable,
                              error);
}

static void
on_downloaded (GObject *object, GAsyncResult *result, gpointer user_data)
{
  RvOcrSetup *self = RV_OCR_SETUP (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->download);
  note_failure (self, result);
  rv_ocr_setup_check (self);
}

static void
rv_ocr_setup_finalize (GObject *object)
{
  RvOcrSetup *self = RV_OCR_SETUP (object);

  g_clear_object (&self->worker);
  g_clear_pointer (&self->status, rv_ocr_status_free);
  g_clear_pointer (&self->settings, json_object_unref);
  g_free (self->failure);

  G_OBJECT_CLASS (rv_ocr_setup_parent_class)->finalize (object);
}

static void
rv_ocr_setup_class_init (RvOcrSetupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_ocr_setup_finalize;

  changed_signal = g_signal_new ("changed", RV_TYPE_OCR_SETUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
rv_ocr_setup_init (RvOcrSetup *self)
{
}

RvOcrSetup *
rv_ocr_setup_new (void)
{
  return g_object_new (RV_TYPE_OCR_SETUP, NULL);
}

void
rv_ocr_setup_check (RvOcrSetup *self)
{
  g_return_if_fail (RV_IS_OCR_SETUP (self));

  start_check (self, (Check){ 0 });
}

void
rv_ocr_setup_set (RvOcrSetup *self, const char *key, JsonNode *value)
{
  g_return_if_fail (RV_IS_OCR_SETUP (self));

  g_clear_pointer (&self->failure, g_free);
  start_check (self, (Check){ g_strdup (key), rv_json_print (value, FALSE) });
}

void
rv_ocr_setup_download (RvOcrSetup *self)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (RV_IS_OCR_SETUP (self));

  if (self->download != NULL)
    return;

  g_clear_pointer (&self->failure, g_free);
  self->permille = 0;
  self->download = g_cancellable_new ();
  self->progress_source = g_timeout_add (PROGRESS_MILLISECONDS, emit_changed, self);
  task = g_task_new (self, self->download, on_downloaded, NULL);
  g_task_set_task_data (task, &self->permille, NULL);
  rv_worker_run_alone (NULL, task, download_in_thread);
  emit_changed (self);
}

void
rv_ocr_setup_stop_download (RvOcrSetup *self)
{
  g_return_if_fail (RV_IS_OCR_SETUP (self));

  g_cancellable_cancel (self->download);
}

const RvOcrStatus *
rv_ocr_setup_get_status (RvOcrSetup *self)
{
  g_return_val_if_fail (RV_IS_OCR_SETUP (self), NULL);

  return self->status;
}

JsonObject *
rv_ocr_setup_get_settings (RvOcrSetup *self)
{
  g_return_val_if_fail (RV_IS_OCR_SETUP (self), NULL);

  return self->settings;
}

const char *
rv_ocr_setup_get_failure (RvOcrSetup *self)
{
  g_return_val_if_fail (RV_IS_OCR_SETUP (self), NULL);

  return self->failure;
}

double
rv_ocr_setup_get_progress (RvOcrSetup *self)
{
  g_return_val_if_fail (RV_IS_OCR_SETUP (self), -1);

  return self->download != NULL ? g_atomic_int_get (&self->permille) / 1000.0 : -1;
}
