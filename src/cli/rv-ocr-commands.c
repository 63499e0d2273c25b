/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-ocr-commands.h"

#include <glib/gi18n.h>

#include "cli/rv-fetch.h"
#include "cli/rv-output.h"
#include "core/rv-json.h"
#include "document/rv-ocr-models.h"
#include "document/rv-ocr-status.h"

static const char *
advise (const RvOcrStatus *status)
{
  if (!rv_ocr_status_is_lacking (status))
    return NULL;
  if (rv_ocr_status_wants_download (status))
    return _ ("Get them with “reviewer-cli ocr download”.");
  if (status->state == RV_OCR_STATE_NO_RUNTIME)
    return _ ("Install it and build Reviewer again, or use the Flatpak.");
  return _ ("Change or unset the workstation’s setting ocr.models, or REVIEWER_OCR_MODELS.");
}

static void
print_status (const RvInvocation *invocation, const RvOcrStatus *status)
{
  static const char *const states[] = {
    [RV_OCR_STATE_READY] = "ready",
    [RV_OCR_STATE_OFF] = "off",
    [RV_OCR_STATE_NO_RUNTIME] = "no_runtime",
    [RV_OCR_STATE_NO_MODELS] = "no_models",
    [RV_OCR_STATE_BROKEN_MODELS] = "broken_models",
  };
  g_autofree char *folder =
      status->folder != NULL ? g_filename_display_name (status->folder) : NULL;
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_string_member (object, "state", states[status->state]);
  json_object_set_boolean_member (object, "wants_download", rv_ocr_status_wants_download (status));
  rv_json_put_string (object, "folder", folder);
  rv_json_put_string (object, "problem", status->cause);
  if (invocation->json)
    {
      rv_output_object (object);
      return;
    }

  rv_output_line ("%s", rv_ocr_status_describe (status));
  if (status->cause != NULL)
    rv_output_line ("%s", status->cause);
  else if (folder != NULL)
    rv_output_line (_ ("The models are taken from “%s”."), folder);
  if (advise (status) != NULL)
    rv_output_line ("%s", advise (status));
}

gboolean
rv_command_ocr_status (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvOcrStatus) status = rv_ocr_status_check ();

  print_status (invocation, status);
  return TRUE;
}

gboolean
rv_command_ocr_download (RvInvocation *invocation, GError **error)
{
  g_autofree char *folder = rv_ocr_models_get_download_folder ();

  return rv_fetch_pinned (rv_downloads_get_ocr (), folder, error) &&
         rv_command_ocr_status (invocation, error);
}

void
rv_command_warn_of_ocr (void)
{
  g_autoptr (RvOcrStatus) status = rv_ocr_status_check ();
  g_autofree char *text = NULL;

  if (!rv_ocr_status_is_lacking (status))
    return;

  text = g_strjoin (" ", rv_ocr_status_describe (status), advise (status), NULL);
  rv_output_error (text);
}
