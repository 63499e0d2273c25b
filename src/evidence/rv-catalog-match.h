/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* A field can be set to come from a catalog, which is the one source of values besides the page. */

/* Whether one of @rows, which are cells by column, has @value in the column of @field. */
gboolean rv_catalog_match_has_value (JsonArray *rows, const RvField *field, const char *value);

/* Whether the slot's value is in a row of its catalog that matches the document by its key. */
gboolean rv_catalog_match_bears_out (const RvAssessor *assessor, const RvSlot *slot);

G_END_DECLS
