/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* The lines of a document that matter for @fields, in reading order and within about @max_bytes.
 * The choice depends on the pages and the fields alone, so it gives away no extracted value. The
 * caller owns the array, but not the RvLine in it. */
GPtrArray *rv_excerpt_choose (RvEvidence *evidence, GPtrArray *fields, gsize max_bytes);

G_END_DECLS
