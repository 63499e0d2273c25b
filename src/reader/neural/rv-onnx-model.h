/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A neural network with one input and one output, on ONNX Runtime. Several threads may run it at
 * once. */
typedef struct _RvOnnxModel RvOnnxModel;

/* What a run returns. */
typedef struct
{
  const float *values;
  gint64 shape[4];
  gpointer owner; /* private */
} RvTensor;

/* Each run uses @n_threads. */
RvOnnxModel *rv_onnx_model_load (const char *path, int n_threads, GError **error);
void rv_onnx_model_free (RvOnnxModel *self);

/* Nullable. */
char *rv_onnx_model_get_metadata (RvOnnxModel *self, const char *key);

/* @image has three planes of @width by @height values. */
gboolean rv_onnx_model_run (RvOnnxModel *self, float *image, int width, int height,
                            RvTensor *output, GError **error);
void rv_tensor_clear (RvTensor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvOnnxModel, rv_onnx_model_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvTensor, rv_tensor_clear)

G_END_DECLS
