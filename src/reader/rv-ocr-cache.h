/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-ocr-engine.h"

G_BEGIN_DECLS

/* Has @engine read @image, unless it has just done so. A letterhead is the same on many pages, and
 * an evaluation imports a scan once for each of its cases. The result stays valid for the next
 * few calls. */
const RvOcrPage *rv_ocr_cache_read (const RvOcrEngine *engine, PIX *image, gboolean is_level,
                                    GError **error);

G_END_DECLS
