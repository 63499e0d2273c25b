/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-onnx-model.h"

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <onnxruntime_c_api.h>

#include "core/rv-error.h"

/* The oldest version of the API that has all that is used here. */
#define API_VERSION 16

struct _RvOnnxModel
{
  OrtEnv *environment;
  OrtSession *session;
  OrtAllocator *allocator; /* not owned */
  char *input_name;
  char *output_name;
};

static gpointer
load_api (gpointer unused)
{
  void *library = dlopen (ONNXRUNTIME_LIBRARY, RTLD_LAZY);
  __typeof__ (OrtGetApiBase) *get_base = library != NULL ? dlsym (library, "OrtGetApiBase") : NULL;

  return get_base != NULL ? (gpointer) get_base ()->GetApi (API_VERSION) : NULL;
}

static const OrtApi *
get_api (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_api, NULL);
}

/* Frees @status. */
static gboolean
check (OrtStatus *status, GError **error)
{
  if (status == NULL)
    return TRUE;

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("An OCR model cannot be used: %s"),
               get_api ()->GetErrorMessage (status));
  get_api ()->ReleaseStatus (status);
  return FALSE;
}

/* Frees @text, which is nullable. */
static char *
take_text (RvOnnxModel *self, char *text)
{
  char *copy = g_strdup (text);

  if (text != NULL)
    self->allocator->Free (self->allocator, text);
  return copy;
}

/* Every image has another size, so memory that is kept for the next run would only pile up. Threads
 * that spin while they wait would take the cores from the other model. */
static gboolean
configure (OrtSessionOptions *options, int n_threads, GError **error)
{
  const OrtApi *api = get_api ();

  return check (api->SetIntraOpNumThreads (options, n_threads), error) &&
         check (api->DisableCpuMemArena (options), error) &&
         check (api->DisableMemPattern (options), error) &&
         check (api->AddSessionConfigEntry (options, "session.force_spinning_stop", "1"), error);
}

static RvOnnxModel *
open_session (const char *path, int n_threads, GError **error)
{
  const OrtApi *api = get_api ();
  g_autoptr (RvOnnxModel) self = g_new0 (RvOnnxModel, 1);
  OrtSessionOptions *options = NULL;
  char *input = NULL;
  char *output = NULL;
  gboolean done =
      check (api->CreateEnv (ORT_LOGGING_LEVEL_FATAL, "reviewer", &self->environment), error) &&
      check (api->DisableTelemetryEvents (self->environment), error) &&
      check (api->GetAllocatorWithDefaultOptions (&self->allocator), error) &&
      check (api->CreateSessionOptions (&options), error) &&
      configure (options, n_threads, error) &&
      check (api->CreateSession (self->environment, path, options, &self->session), error) &&
      check (api->SessionGetInputName (self->session, 0, self->allocator, &input), error) &&
      check (api->SessionGetOutputName (self->session, 0, self->allocator, &output), error);

  api->ReleaseSessionOptions (options);
  self->input_name = take_text (self, input);
  self->output_name = take_text (self, output);
  return done ? g_steal_pointer (&self) : NULL;
}

RvOnnxModel *
rv_onnx_model_load (const char *path, int n_threads, GError **error)
{
  if (get_api () != NULL)
    return open_session (path, n_threads, error);

  g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("“%s” cannot be loaded."),
               ONNXRUNTIME_LIBRARY);
  return NULL;
}

void
rv_onnx_model_free (RvOnnxModel *self)
{
  get_api ()->ReleaseSession (self->session);
  get_api ()->ReleaseEnv (self->environment);
  g_free (self->input_name);
  g_free (self->output_name);
  g_free (self);
}

char *
rv_onnx_model_get_metadata (RvOnnxModel *self, const char *key)
{
  const OrtApi *api = get_api ();
  OrtModelMetadata *metadata = NULL;
  char *value = NULL;

  if (check (api->SessionGetModelMetadata (self->session, &metadata), NULL))
    check (api->ModelMetadataLookupCustomMetadataMap (metadata, self->allocator, key, &value),
           NULL);
  api->ReleaseModelMetadata (metadata);
  return take_text (self, value);
}

static gboolean
describe (RvTensor *tensor, GError **error)
{
  const OrtApi *api = get_api ();
  OrtTensorTypeAndShapeInfo *info = NULL;
  void *values = NULL;
  gboolean done =
      check (api->GetTensorTypeAndShape (tensor->owner, &info), error) &&
      check (api->GetDimensions (info, tensor->shape, G_N_ELEMENTS (tensor->shape)), error) &&
      check (api->GetTensorMutableData (tensor->owner, &values), error);

  api->ReleaseTensorTypeAndShapeInfo (info);
  tensor->values = values;
  return done;
}

gboolean
rv_onnx_model_run (RvOnnxModel *self, float *image, int width, int height, RvTensor *output,
                   GError **error)
{
  const OrtApi *api = get_api ();
  const gint64 shape[] = { 1, 3, height, width };
  const char *input_name = self->input_name;
  const char *output_name = self->output_name;
  OrtValue *input = NULL;
  OrtValue *result = NULL;
  gboolean done =
      check (api->CreateTensorWithDataAsOrtValue (
                 self->allocator->Info (self->allocator), image, sizeof *image * 3 * width * height,
                 shape, G_N_ELEMENTS (shape), ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, &input),
             error) &&
      check (api->Run (self->session, NULL, &input_name, (const OrtValue *const *) &input, 1,
                       &output_name, 1, &result),
             error);

  api->ReleaseValue (input);
  output->owner = result;
  return done && describe (output, error);
}

void
rv_tensor_clear (RvTensor *self)
{
  get_api ()->ReleaseValue (g_steal_pointer (&self->owner));
}
