/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-ocr-engine.h"

G_BEGIN_DECLS

extern const RvOcrEngine rv_tesseract_engine;

G_END_DECLS
