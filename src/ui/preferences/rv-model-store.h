/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

G_BEGIN_DECLS

/* Gives the main thread access to the workstation's models. Jobs run on another thread, in the
 * order in which they were asked for, and each ends by loading the list again.
 *
 * Signals: "loaded" () after every job, and "changed" () after one that stored something. */
#define RV_TYPE_MODEL_STORE (rv_model_store_get_type ())
G_DECLARE_FINAL_TYPE (RvModelStore, rv_model_store, RV, MODEL_STORE, GObject)

typedef enum
{
  RV_MODEL_JOB_LOAD,     /* takes no model */
  RV_MODEL_JOB_ANNOUNCE, /* takes no model; reports that one was stored elsewhere */
  RV_MODEL_JOB_ADD,
  /* Editing keeps a test's findings only if the address, ID and API are unchanged. Whether the
   * model is guided is always taken from the given model. */
  RV_MODEL_JOB_EDIT,
  RV_MODEL_JOB_MAKE_DEFAULT,
  RV_MODEL_JOB_TOGGLE, /* disables it, or enables it */
  RV_MODEL_JOB_RECORD_TEST,
  RV_MODEL_JOB_REMOVE,
  RV_MODEL_JOB_RESTORE, /* takes no model: the one removed last comes back, with its key */
} RvModelJob;

RvModelStore *rv_model_store_new (void);

/* Returns the models sorted by name. It is NULL before the first job has ended, and when the list
 * cannot be read. */
GPtrArray *rv_model_store_get_models (RvModelStore *self);

/* Why the list cannot be read, or NULL. */
const char *rv_model_store_get_problem (RvModelStore *self);

/* @key is for adding and editing. Both @key and @callback may be NULL. */
void rv_model_store_run (RvModelStore *self, RvModelJob job, const RvModel *model, const char *key,
                         GAsyncReadyCallback callback, gpointer user_data);
gboolean rv_model_store_run_finish (RvModelStore *self, GAsyncResult *result, GError **error);

G_END_DECLS
