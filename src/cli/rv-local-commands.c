/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "agent/rv-exam.h"
#include "cli/rv-fetch.h"
#include "cli/rv-heartbeat.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "llm/rv-hub.h"
#include "llm/rv-llm.h"
#include "llm/rv-local.h"
#include "llm/rv-own-server.h"

static const RvDownload *
require_download (const char *name, GError **error)
{
  const RvDownload *download = rv_downloads_find (name);

  if (download == NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND,
                 _ ("There is no download named “%s”. See “model available”."), name);
  return download;
}

/* Checks first that there is a program to run the model, so that nothing is downloaded in vain. */
static RvModel *
open_download (const RvDownload *download, GError **error)
{
  g_autofree char *program = rv_own_server_find_program (download->gguf != NULL, error);
  g_autofree char *path = program != NULL ? rv_fetch_model (download, error) : NULL;

  return path != NULL ? rv_local_open_file (path, error) : NULL;
}

static RvModel *
open_recommended (GError **error)
{
  guint n_downloads;
  const RvDownload *downloads = rv_downloads_list (&n_downloads);

  for (guint i = 0;; i++)
    {
      g_autoptr (GError) cause = NULL;
      RvModel *model = open_download (&downloads[i], &cause);

      if (model != NULL)
        return model;
      if (i + 1 == n_downloads || !g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_MODEL))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
      rv_output_error (cause->message);
    }
}

static RvModel *
open_running (const char *id, GError **error)
{
  g_autoptr (GPtrArray) models = rv_local_list_running (NULL);

  for (guint i = 0; i < models->len; i++)
    if (g_str_equal (((RvModel *) models->pdata[i])->id, id))
      return g_ptr_array_steal_index (models, i);

  g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND,
               _ ("No server on this computer has a model “%s”. See “model available”."), id);
  return NULL;
}

static RvModel *
open_chosen (const RvInvocation *invocation, GError **error)
{
  const RvDownload *download;

  if ((invocation->download != NULL) + (invocation->file != NULL) + (invocation->model != NULL) > 1)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Give only one of --download, --file and --model."));
      return NULL;
    }

  if (invocation->file != NULL)
    return rv_local_open_file (invocation->file, error);
  if (invocation->model != NULL)
    return open_running (invocation->model, error);
  if (invocation->download == NULL)
    return open_recommended (error);

  download = require_download (invocation->download, error);
  return download != NULL ? open_download (download, error) : NULL;
}

static RvModel *
set_up (const RvModel *model, GError **error)
{
  g_autoptr (RvHeartbeat) heartbeat = rv_heartbeat_new ();

  rv_output_error (_ ("Starting and testing the model. This can take minutes."));
  return rv_exam_set_up_local (model, rv_heartbeat_begin, heartbeat, NULL, error);
}

gboolean
rv_command_model_local (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvModel) model = open_chosen (invocation, error);
  g_autoptr (RvModel) stored = model != NULL ? set_up (model, error) : NULL;

  if (stored != NULL)
    rv_command_print_findings (invocation, stored);
  return stored != NULL;
}

gboolean
rv_command_model_download (RvInvocation *invocation, GError **error)
{
  const RvDownload *download = require_download (invocation->operands[0], error);
  g_autofree char *path = download != NULL ? rv_fetch_model (download, error) : NULL;
  g_autoptr (JsonObject) object = json_object_new ();

  if (path == NULL)
    return FALSE;

  json_object_set_string_member (object, "file", path);
  if (invocation->json)
    rv_output_object (object);
  else
    rv_output_line ("%s", path);
  return TRUE;
}

static void
list_download (const RvInvocation *invocation, const RvDownload *download, JsonObject *object)
{
  g_autoptr (GError) cause = NULL;
  goffset size = rv_hub_measure (download, NULL, &cause);
  g_autofree char *text = cause == NULL ? g_format_size (size) : g_strdup (cause->message);

  json_object_set_string_member (object, "download", download->name);
  json_object_set_string_member (object, "repository", download->repository);
  json_object_set_string_member (object, "licence", download->licence);
  if (cause == NULL)
    json_object_set_int_member (object, "size", size);
  else
    json_object_set_string_member (object, "problem", text);

  if (!invocation->json)
    rv_output_line ("--download %s: %s · %s · %s", download->name, _ (download->summary),
                    download->licence, text);
}

gboolean
rv_command_model_available (RvInvocation *invocation, GError **error)
{
  g_autoptr (GPtrArray) running = rv_local_list_running (NULL);
  g_autoptr (JsonArray) array = json_array_new ();
  guint n_downloads;
  const RvDownload *downloads = rv_downloads_list (&n_downloads);

  for (guint i = 0; i < running->len; i++)
    {
      const RvModel *model = running->pdata[i];
      JsonObject *object = rv_json_append_object (array);

      json_object_set_string_member (object, "model", model->id);
      json_object_set_string_member (object, "url", model->url);
      if (!invocation->json)
        rv_output_line (_ ("--model %s: running at %s"), model->id, model->url);
    }

  for (guint i = 0; i < n_downloads; i++)
    list_download (invocation, &downloads[i], rv_json_append_object (array));

  if (invocation->json)
    rv_output_array (array);
  return TRUE;
}
