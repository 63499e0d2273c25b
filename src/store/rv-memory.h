/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Memory: where each vendor's documents have their fields. An entry has "id", "class", "vendor",
 * "field", the field's "title", "source", "transaction" and "at", and as far as they apply:
 *
 * - "label", and "period" if the value is the "start" or the "end" of one by that label;
 * - "term", in the place of a label; see evidence/rv-closing-sum.h;
 * - "listed", if the label is in the field's settings anyway;
 * - "page" and "box", unless a person typed a value that has no place;
 * - "overturned", if a person showed that the label, or else the "value", is not the field's.
 *
 * An entry whose "vendor" is empty is for the whole class. */

JsonArray *rv_memory_list (RvProject *project, GError **error);

/* The entries for the whole class, and those of @vendor, which is nullable. */
JsonArray *rv_memory_recall (RvProject *project, const char *klass, const char *vendor,
                             GError **error);

/* The entries for @field of the vendors whose names are in @text, the longest name first. */
JsonArray *rv_memory_find_vendors (RvProject *project, const char *klass, const char *field,
                                   const char *text, GError **error);

/* Replaces a vendor's entries for one field by @entries, except for what was overturned and is not
 * among them. An agent's entries do not replace a person's. A label that people have now taught for
 * two vendors gets an entry for the whole class, for as long as nobody overturns it. */
gboolean rv_memory_keep (RvProject *project, JsonArray *entries, GError **error);
gboolean rv_memory_forget (RvProject *project, gint64 id, GError **error);

G_END_DECLS
