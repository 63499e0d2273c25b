/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Catalogs, as the one source of values besides the page. */

/* The cells of the rows whose @column matches @value: exactly, or if none does and it is a name,
 * nearly. A NULL @value takes any one row. NULL without an error if there is no such catalog or
 * column. */
JsonArray *rv_catalog_sources_match (RvProject *project, const char *catalog, const char *column,
                                     const char *value, GError **error);

/* @rows are those of a search that the agent made. */
gboolean rv_catalog_sources_note_lookup (RvReview *review, const char *catalog, JsonArray *rows,
                                         GError **error);
gboolean rv_catalog_sources_was_looked_up (RvReview *review, const RvField *field,
                                           const char *value);

/* Whether the slot's value is in a row of its catalog that matches the document by its key. */
gboolean rv_catalog_sources_bear_out (RvReview *review, const RvSlot *slot);

G_END_DECLS
