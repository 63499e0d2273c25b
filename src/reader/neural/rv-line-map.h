/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "reader/neural/rv-onnx-model.h"

G_BEGIN_DECLS

/* Runs the detection model on a grey @image. Returns for each pixel the probability that it lies in
 * the core of a line of print. */
FPIX *rv_line_map_make (RvOnnxModel *model, PIX *image, GError **error);

G_END_DECLS
