/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* The phrases of a document that matter for @fields, in reading order and within about @max_bytes.
 * If it @is_sparing, a long document gives nothing else. The choice depends on the pages and the
 * fields alone, so it gives away no extracted value. The caller owns the array, but not the
 * RvPhrase in it. */
GPtrArray *rv_excerpt_choose (RvEvidence *evidence, GPtrArray *fields, gsize max_bytes,
                              gboolean is_sparing);

G_END_DECLS
