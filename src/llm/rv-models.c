/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-models.h"

#include "core/rv-json.h"
#include "llm/rv-keys.h"
#include "llm/rv-llm.h"
#include "llm/rv-model-private.h"
#include "llm/rv-own-server.h"
#include "llm/rv-waiting.h"

#include <glib/gi18n.h>

static char *
get_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "reviewer", "models.json", NULL);
}

/* The lock is held from reading the list to writing it, since the app and the CLI may both be
 * changing it. */
static RvFolderLock
lock_list (GError **error)
{
  g_autofree char *path = get_path ();
  g_autofree char *folder = g_path_get_dirname (path);

  return rv_folder_lock (folder, NULL, error);
}

static RvModel *
find (GPtrArray *models, const char *name)
{
  for (guint i = 0; i < models->len; i++)
    {
      RvModel *model = models->pdata[i];

      if (name != NULL ? g_str_equal (model->name, name) : model->is_default)
        return model;
    }
  return NULL;
}

/* The list's file keeps the name of the last default, also once that is removed or disabled. */
static char *
read_last_default (void)
{
  g_autofree char *path = get_path ();
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) root =
      g_file_get_contents (path, &text, NULL, NULL) ? rv_json_parse_object (text, -1, NULL) : NULL;

  return g_strdup (rv_json_string (root, "last_default"));
}

static void
explain_missing_default (GPtrArray *models, GError **error)
{
  g_autofree char *last = read_last_default ();

  if (last == NULL && models->len > 0)
    last = g_strdup (((RvModel *) models->pdata[0])->name);

  if (last == NULL)
    g_set_error_literal (error, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL,
                         rv_models_ever_existed () ? _ ("Every model was removed.")
                                                   : _ ("No model is set up yet."));
  else
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL,
                 find (models, last) != NULL
                     ? _ ("The model “%s” is disabled, and no other is enabled.")
                     : _ ("The model “%s” was removed, and no other is enabled."),
                 last);
}

static RvModel *
require (GPtrArray *models, const char *name, GError **error)
{
  RvModel *model = find (models, name);

  if (model == NULL && name == NULL)
    explain_missing_default (models, error);
  else if (model == NULL)
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL,
                 _ ("There is no model named “%s” on this computer"), name);
  return model;
}

static gboolean
check_enabled (const RvModel *model, GError **error)
{
  if (!model->enabled)
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL, _ ("The model “%s” is disabled"),
                 model->name);
  return model->enabled;
}

/* Leaves one default among the enabled models: @chosen, or else the present one, or the first. */
static void
settle_default (GPtrArray *models, const RvModel *chosen)
{
  const RvModel *present = find (models, NULL);
  gboolean is_settled = FALSE;

  if (chosen == NULL || !chosen->enabled)
    chosen = present != NULL && present->enabled ? present : NULL;

  for (guint i = 0; i < models->len; i++)
    {
      RvModel *model = models->pdata[i];

      model->is_default = model->enabled && !is_settled && (chosen == NULL || model == chosen);
      is_settled |= model->is_default;
    }
}

static gboolean
parse_list (GPtrArray *models, const char *text, gsize length)
{
  g_autoptr (JsonObject) root = rv_json_parse_object (text, (gssize) length, NULL);
  JsonArray *array = rv_json_array (root, "models");

  for (guint i = 0; i < rv_json_length (array); i++)
    {
      RvModel *model = rv_model_new_from_json (rv_json_object_at (array, i));

      if (model == NULL)
        return FALSE;
      g_ptr_array_add (models, model);
    }
  settle_default (models, NULL);
  return array != NULL;
}

/* @changed is the model that was edited or removed. If no default is left, @changed was the last
 * default, and is recorded as that. */
static gboolean
save_list (GPtrArray *models, const RvModel *changed, GError **error)
{
  const RvModel *usual = find (models, NULL);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *array = rv_json_add_array (root, "models");
  g_autofree char *path = get_path ();
  g_autofree char *text = NULL;

  for (guint i = 0; i < models->len; i++)
    json_array_add_object_element (array, rv_model_to_json (models->pdata[i]));

  json_object_set_string_member (root, "last_default", (usual != NULL ? usual : changed)->name);

  text = rv_json_print_object (root, TRUE);
  return g_file_set_contents_full (
      path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

/* The file is written for the first model, and stays when the last is removed. */
gboolean
rv_models_ever_existed (void)
{
  g_autofree char *path = get_path ();

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

char *
rv_models_read_stamp (void)
{
  g_autofree char *path = get_path ();
  char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

GPtrArray *
rv_models_list (GError **error)
{
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_model_free);
  g_autoptr (GError) cause = NULL;
  g_autofree char *path = get_path ();
  g_autofree char *text = NULL;
  gsize length;

  if (g_file_get_contents (path, &text, &length, &cause) && !parse_list (models, text, length))
    {
      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                   _ ("The list of models in %s is damaged. Repair or delete that file."), path);
      return NULL;
    }
  if (cause != NULL && !g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    {
      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                   _ ("The list of models cannot be read: %s"), cause->message);
      return NULL;
    }
  return g_steal_pointer (&models);
}

RvModel *
rv_models_get (const char *name, GError **error)
{
  g_autoptr (GPtrArray) models = rv_models_list (error);
  RvModel *model = models != NULL ? require (models, name, error) : NULL;

  return model != NULL ? rv_model_copy (model) : NULL;
}

RvModel *
rv_models_find (const char *name, GError **error)
{
  g_autoptr (RvModel) model = rv_models_get (name, error);

  return model != NULL && check_enabled (model, error) ? g_steal_pointer (&model) : NULL;
}

/* Stores the key of @model, which is in @models already, settles the default and saves the list. */
static gboolean
save_model (GPtrArray *models, RvModel *model, const char *key, GError **error)
{
  if (key != NULL && *key != '\0')
    {
      if (!rv_keys_store (model->name, key, error))
        return FALSE;
      model->has_key = TRUE;
      g_clear_pointer (&model->key_env, g_free);
    }
  settle_default (models, model->is_default ? model : NULL);
  return save_list (models, model, error);
}

gboolean
rv_models_add (const RvModel *model, const char *key, GError **error)
{
  g_autoptr (RvModel) valid = NULL;
  g_autoptr (GPtrArray) models = NULL;
  g_auto (RvFolderLock) lock = -1;

  g_return_val_if_fail (model != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if ((valid = rv_model_validate (model, error)) == NULL || (lock = lock_list (error)) < 0 ||
      (models = rv_models_list (error)) == NULL)
    return FALSE;

  if (find (models, valid->name) != NULL)
    {
      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                   _ ("There is already a model named “%s”"), valid->name);
      return FALSE;
    }

  valid->has_key = FALSE;
  g_ptr_array_add (models, valid);
  return save_model (models, g_steal_pointer (&valid), key, error);
}

gboolean
rv_models_update (const RvModel *model, const char *key, GError **error)
{
  g_autoptr (RvModel) valid = NULL;
  g_autoptr (RvModel) old = NULL;
  g_autoptr (GPtrArray) models = NULL;
  g_auto (RvFolderLock) lock = -1;
  RvModel *stored;
  guint index;

  g_return_val_if_fail (model != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if ((valid = rv_model_validate (model, error)) == NULL || (lock = lock_list (error)) < 0 ||
      (models = rv_models_list (error)) == NULL ||
      (old = require (models, valid->name, error)) == NULL)
    return FALSE;

  g_ptr_array_find (models, old, &index);
  stored = models->pdata[index] = g_steal_pointer (&valid);
  stored->is_default |= old->is_default;
  stored->has_key = stored->has_key && old->has_key;

  if (!save_model (models, stored, key, error))
    return FALSE;
  if (old->has_key && !stored->has_key)
    rv_keys_forget (old->name);
  return TRUE;
}

gboolean
rv_models_set_default (const char *name, GError **error)
{
  g_autoptr (GPtrArray) models = NULL;
  g_auto (RvFolderLock) lock = -1;
  const RvModel *model;

  if ((lock = lock_list (error)) < 0 || (models = rv_models_list (error)) == NULL ||
      (model = require (models, name, error)) == NULL || !check_enabled (model, error))
    return FALSE;

  settle_default (models, model);
  return save_list (models, model, error);
}

gboolean
rv_models_store_findings (const RvModel *tested, GError **error)
{
  g_autoptr (GPtrArray) models = NULL;
  g_auto (RvFolderLock) lock = -1;
  RvModel *stored;

  g_return_val_if_fail (tested != NULL, FALSE);

  if ((lock = lock_list (error)) < 0 || (models = rv_models_list (error)) == NULL ||
      (stored = require (models, tested->name, error)) == NULL)
    return FALSE;

  if (rv_model_is_same (stored, tested))
    rv_model_copy_findings (stored, tested);
  return save_list (models, stored, error);
}

gboolean
rv_models_note_judgement (const char *name, RvDuty duty, gboolean is_overturned)
{
  g_autoptr (GPtrArray) models = NULL;
  g_auto (RvFolderLock) lock = -1;
  RvModel *model;
  gboolean is_lost;

  g_return_val_if_fail (name != NULL, FALSE);

  if ((lock = lock_list (NULL)) < 0 || (models = rv_models_list (NULL)) == NULL ||
      (model = find (models, name)) == NULL)
    return FALSE;

  is_lost = rv_marks_note_judgement (&model->marks[duty], is_overturned);
  return save_list (models, model, NULL) && is_lost;
}

gboolean
rv_models_remove (const char *name, GError **error)
{
  g_autoptr (RvModel) old = NULL;
  g_autoptr (GPtrArray) models = NULL;
  g_auto (RvFolderLock) lock = -1;
  guint index;

  g_return_val_if_fail (name != NULL, FALSE);

  if ((lock = lock_list (error)) < 0 || (models = rv_models_list (error)) == NULL ||
      (old = require (models, name, error)) == NULL)
    return FALSE;

  g_ptr_array_find (models, old, &index);
  g_ptr_array_steal_index (models, index);
  settle_default (models, old->is_default && index < models->len ? models->pdata[index] : NULL);

  if (!save_list (models, old, error))
    return FALSE;
  if (old->has_key)
    rv_keys_forget (old->name);
  if (old->file != NULL)
    rv_own_server_stop (old->file);
  return TRUE;
}
