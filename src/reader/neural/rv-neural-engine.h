/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-ocr-engine.h"

G_BEGIN_DECLS

/* PP-OCRv6 on ONNX Runtime. It is NULL while its models are not installed. */
const RvOcrEngine *rv_neural_engine_get (void);

G_END_DECLS
