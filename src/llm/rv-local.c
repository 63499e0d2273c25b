/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-local.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-downloads.h"
#include "llm/rv-llm-private.h"
#include "llm/rv-own-server.h"
#include "llm/rv-presets.h"

#include <glib/gi18n.h>

#define ANSWER_SECONDS 3

static GStrv
list_addresses (void)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const char *chosen = g_getenv ("REVIEWER_LOCAL_SERVERS");
  guint n_presets;
  const RvPreset *presets = rv_presets_list (&n_presets);

  if (chosen != NULL)
    return g_strsplit (chosen, " ", -1);

  for (guint i = 0; i < n_presets && !presets[i].needs_key; i++)
    g_strv_builder_add (builder, presets[i].url);

  /* Newer builds of llama-server use this port. */
  g_strv_builder_add (builder, "http://127.0.0.1:9931/v1");
  return g_strv_builder_end (builder);
}

/* llama-server knows a model by the path of its file. */
static char *
name_after (const char *path)
{
  char *name = g_path_get_basename (path);

  if (g_str_has_suffix (name, ".gguf") && name[0] != '.')
    *strrchr (name, '.') = '\0';
  return name;
}

static void
add_running (GPtrArray *models, const char *url, GCancellable *cancellable)
{
  g_autoptr (RvModel) server = rv_model_new (url, url, url);
  g_autoptr (RvLlm) llm = NULL;
  g_autoptr (JsonObject) page = NULL;
  JsonArray *entries;

  if (!rv_model_is_local (server) || (llm = rv_llm_new (server, cancellable, NULL)) == NULL)
    return;

  rv_llm_set_patience (llm, ANSWER_SECONDS);
  page = rv_llm_fetch (llm, "models", cancellable);
  entries = rv_json_array (page, "data");

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      const char *id = rv_json_string (rv_json_object_at (entries, i), "id");
      g_autofree char *name = NULL;

      /* Embedding models cannot converse, and Ollama forwards "cloud" models to its hosted
       * service. */
      if (rv_text_is_blank (id) || g_regex_match_simple ("embed|[:-]cloud$", id, 0, 0))
        continue;

      name = name_after (id);
      g_ptr_array_add (models, rv_model_new (name, url, id));
    }
}

GPtrArray *
rv_local_list_running (GCancellable *cancellable)
{
  GPtrArray *models = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_model_free);
  g_auto (GStrv) addresses = list_addresses ();

  for (char **url = addresses; *url != NULL; url++)
    add_running (models, *url, cancellable);
  return models;
}

static gboolean
check_weights (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) input = NULL;
  g_autofree char *description = g_build_filename (path, "config.json", NULL);
  g_autofree char *shown = g_filename_display_name (path);
  char magic[5] = "";

  if (g_file_test (description, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_test (path, G_FILE_TEST_EXISTS))
    {
      input = g_file_read (file, NULL, error);
      if (input == NULL || g_input_stream_read (G_INPUT_STREAM (input), magic, 4, NULL, error) < 0)
        return FALSE;
    }
  if (g_str_equal (magic, "GGUF"))
    return TRUE;

  g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED, _ ("%s is not a model in GGUF format."),
               shown);
  return FALSE;
}

RvModel *
rv_local_open_file (const char *path, GError **error)
{
  g_autofree char *file = NULL;
  g_autofree char *id = NULL;
  g_autofree char *name = NULL;
  const RvDownload *download;
  RvModel *model;

  g_return_val_if_fail (path != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  file = g_canonicalize_filename (path, NULL);
  id = g_filename_display_basename (file);
  name = name_after (id);
  download = rv_downloads_find_by_file (file);
  if (!check_weights (file, error))
    return NULL;

  model = rv_model_new (download != NULL ? download->name : name, "", id);
  model->file = g_steal_pointer (&file);
  model->max_runs = rv_model_get_default_max_runs (model);
  return model;
}

static gboolean
is_taken (GPtrArray *models, const char *name)
{
  for (guint i = 0; i < models->len; i++)
    if (g_str_equal (((RvModel *) models->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

static RvModel *
store (RvModel *tested, GError **error)
{
  g_autoptr (GPtrArray) models = rv_models_list (error);
  g_autofree char *wanted = g_strdup (g_strstrip (tested->name));

  if (models == NULL)
    return NULL;

  for (guint i = 0; i < models->len; i++)
    {
      RvModel *earlier = models->pdata[i];

      if (rv_model_is_same (earlier, tested))
        {
          rv_model_copy_findings (earlier, tested);
          earlier->enabled = TRUE;
          return rv_models_update (earlier, NULL, error) ? rv_models_get (earlier->name, error)
                                                         : NULL;
        }
    }

  for (int i = 2; is_taken (models, tested->name); i++)
    {
      g_free (tested->name);
      tested->name = g_strdup_printf ("%s-%d", wanted, i);
    }
  return rv_models_add (tested, NULL, error) ? rv_models_get (tested->name, error) : NULL;
}

RvModel *
rv_local_set_up (const RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (RvModel) tested = NULL;
  RvModel *stored;

  g_return_val_if_fail (model != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (model->file != NULL)
    rv_own_server_stop_if_outdated (model->file);

  tested = rv_model_copy (model);
  stored = rv_model_probe (tested, begin_phase, user_data, cancellable, error)
               ? store (tested, error)
               : NULL;
  if (stored == NULL && model->file != NULL)
    rv_own_server_stop (model->file);
  return stored;
}
