/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* Hints are what Memory knows of a vendor's documents. Each is an object with a "field", a "page"
 * and a "box", and a "label" if the value had one. */

/* Returns the words that seem to label @span, even if no field has such a label. NULL if there are
 * none. */
char *rv_hints_find_label (const RvLayout *layout, const RvSpan *span);

/* Adds each hint's label to @labels, unless @labels already has it for that field. */
void rv_hints_add_labels (JsonArray *hints, const RvClass *klass, RvLabels *labels);

/* Whether @span is at the place where a hint without a label expects @field. */
gboolean rv_hints_place (JsonArray *hints, const RvField *field, const RvSpan *span);

G_END_DECLS
