/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "llm/rv-marks.h"

G_BEGIN_DECLS

/* A model that this workstation knows. It never holds a key. */
typedef struct
{
  char *name;
  char *url; /* the base, as in http://127.0.0.1:8080/v1 */
  char *id;
  char *api;        /* "chat", "responses" or "anthropic" */
  char *key_env;    /* nullable: the variable that holds the key */
  gboolean has_key; /* a key is in the keyring */
  gboolean is_default;
  double input_price; /* for a million tokens */
  double output_price;
  double cached_price; /* of input that is read from a cache; 0 for a tenth of input_price */

  /* What the last test found. An untested model calls tools and reads text only. */
  gboolean tested;
  gboolean calls_tools;
  gboolean reads_images;
  gboolean gives_reasoning;
  gint64 context_size; /* 0 when unknown */
  /* It is asked closed questions, since it cannot handle tools. */
  gboolean guided;
  RvMarks marks[RV_N_DUTIES];

  gboolean enabled;
  int max_runs; /* how many runs may use it at once */
  char *file;   /* nullable: weights for which the app runs a server; @url is then empty */
} RvModel;

#define RV_MODEL_MOST_RUNS 64

RvModel *rv_model_new (const char *name, const char *url, const char *id);
RvModel *rv_model_copy (const RvModel *self);
void rv_model_free (RvModel *self);
gboolean rv_url_is_local (const char *text);
gboolean rv_model_is_local (const RvModel *self);
int rv_model_get_default_max_runs (const RvModel *self);
gboolean rv_model_is_qualified (const RvModel *self, RvDuty duty);
JsonObject *rv_model_to_json (const RvModel *self);

/* Whether both are the same model at the same server, so that a test of one holds for the other. */
gboolean rv_model_is_same (const RvModel *self, const RvModel *other);

/* Whether @id, which is nullable, is that of this model on any server. */
gboolean rv_model_has_id (const RvModel *self, const char *id);

/* Copies the results of the last test. If @from is NULL, it clears them. */
void rv_model_copy_findings (RvModel *self, const RvModel *from);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvModel, rv_model_free)

/* The workstation's list of models, in the user's configuration folder. These functions block.
 *
 * rv_models_find() is for using a model, and refuses one that is disabled; rv_models_get() is for
 * changing one. A NULL name means the default, which is always enabled: disabling it promotes
 * another.
 *
 * A key, if given, goes to the keyring and takes the place of key_env. An update finds the model by
 * its name. Without a key it keeps the stored one, unless has_key is FALSE. */
GPtrArray *rv_models_list (GError **error);
RvModel *rv_models_find (const char *name, GError **error);
RvModel *rv_models_get (const char *name, GError **error);
gboolean rv_models_add (const RvModel *model, const char *key, GError **error);
gboolean rv_models_update (const RvModel *model, const char *key, GError **error);
gboolean rv_models_set_default (const char *name, GError **error);

/* Stores only the results of a test, since the entry may have been changed in the minutes that it
 * took. They are dropped if it has become another model. */
gboolean rv_models_store_findings (const RvModel *tested, GError **error);
gboolean rv_models_remove (const char *name, GError **error);

/* Notes that a person upheld or overturned what the model @name did in @duty. Returns TRUE if it
 * loses its qualification by that. A model that this workstation lacks is passed over. */
gboolean rv_models_note_judgement (const char *name, RvDuty duty, gboolean is_overturned);

/* FALSE on a workstation that has never had a model. */
gboolean rv_models_ever_existed (void);

/* A text that changes whenever the list does. */
char *rv_models_read_stamp (void);

G_END_DECLS
