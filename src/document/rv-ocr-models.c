/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-ocr-models.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/rv-json.h"
#include "core/rv-setting.h"
#include "document/rv-page-reader-config.h"

/* Deep enough for Hugging Face's cache, which has NAME/snapshots/REVISION/inference.onnx. */
#define MAX_DEPTH 4

static gboolean
has_word (const char *path, const char *word)
{
  g_autofree char *pattern = g_strdup_printf ("(?<![a-z])(%s)(?![a-z])", word);

  return g_regex_match_simple (pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Adds paths that are relative to @root. The user may have chosen a folder with much else in it, so
 * only the folders whose names suggest the models are entered. */
static void
list_models (const char *root, const char *folder, int depth, GPtrArray *paths)
{
  g_autofree char *absolute = g_build_filename (root, folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (absolute, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_str_has_suffix (name, ".onnx"))
        g_ptr_array_add (paths, g_steal_pointer (&path));
      else if (depth < MAX_DEPTH &&
               has_word (path, "det|detection|rec|recognition|paddlepaddle|pp-ocrv6"))
        list_models (root, path, depth + 1, paths);
    }
}

/* A folder may have several versions and sizes, of which the engine is made for one. */
static int
compare_models (gconstpointer first, gconstpointer second)
{
  const char *a = *(const char *const *) first;
  const char *b = *(const char *const *) second;
  int order = has_word (b, "pp-ocrv6") - has_word (a, "pp-ocrv6");

  if (order == 0)
    order = has_word (b, "small") - has_word (a, "small");
  return order != 0 ? order : strcmp (a, b);
}

static char *
choose_model (const char *root, GPtrArray *paths, const char *word)
{
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *path = g_build_filename (root, paths->pdata[i], NULL);

      if (has_word (paths->pdata[i], word) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static char *
find_characters (const char *model)
{
  g_autofree char *stem = g_strndup (model, strlen (model) - strlen (".onnx"));
  g_autofree char *path = g_strconcat (stem, ".yml", NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

RvOcrModels *
rv_ocr_models_find_in (const char *folder)
{
  g_autoptr (RvOcrModels) self = g_new0 (RvOcrModels, 1);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  g_return_val_if_fail (folder != NULL, NULL);

  self->folder = g_strdup (folder);
  list_models (folder, "", 1, paths);
  g_ptr_array_sort (paths, compare_models);
  self->detection = choose_model (folder, paths, "det|detection");
  self->recognition = choose_model (folder, paths, "rec|recognition");
  if (self->detection == NULL || self->recognition == NULL)
    return NULL;

  /* The publisher's model has this name, and is of no use without the file beside it. */
  self->characters = find_characters (self->recognition);
  if (self->characters == NULL && g_str_has_suffix (self->recognition, "/inference.onnx"))
    return NULL;
  return g_steal_pointer (&self);
}

char *
rv_ocr_models_get_chosen_folder (void)
{
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), RV_WORKSTATION_FILE, NULL);
  const char *variable = g_getenv ("REVIEWER_OCR_MODELS");
  g_autoptr (JsonObject) settings = NULL;
  g_autofree char *json = NULL;
  const char *folder;

  if (variable != NULL)
    return g_strdup (variable);

  if (g_file_get_contents (path, &json, NULL, NULL))
    settings = rv_json_parse_object (json, -1, NULL);
  folder = rv_json_string (rv_json_object (settings, "ocr"), "models");
  return folder != NULL && *folder != '\0' ? g_strdup (folder) : NULL;
}

char *
rv_ocr_models_get_download_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "reviewer", "ocr", NULL);
}

RvOcrModels *
rv_ocr_models_find (void)
{
  g_autofree char *chosen = rv_ocr_models_get_chosen_folder ();
  g_autofree char *downloaded = rv_ocr_models_get_download_folder ();
  RvOcrModels *self;

  if (chosen != NULL)
    return *chosen != '\0' ? rv_ocr_models_find_in (chosen) : NULL;

  self = rv_ocr_models_find_in (downloaded);
  return self != NULL ? self : rv_ocr_models_find_in (OCR_MODELS_DIR);
}

static void
sign_file (GString *signature, const char *path)
{
  GStatBuf status;

  if (path != NULL && g_stat (path, &status) == 0)
    g_string_append_printf (signature, "%s %lld %lld.%ld\n", path, (long long) status.st_size,
                            (long long) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

char *
rv_ocr_models_get_signature (const RvOcrModels *self)
{
  GString *signature = g_string_new (NULL);

  if (self != NULL)
    {
      sign_file (signature, self->detection);
      sign_file (signature, self->recognition);
      sign_file (signature, self->characters);
    }
  return g_string_free (signature, FALSE);
}

void
rv_ocr_models_free (RvOcrModels *self)
{
  g_free (self->folder);
  g_free (self->detection);
  g_free (self->recognition);
  g_free (self->characters);
  g_free (self);
}
