/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* Hints are what is remembered of a vendor's documents: objects with a "field", a "page" and a
 * "box", and a "label" if it had one. */

/* The words that a value stands by, whatever they mean. NULL if there are none. */
char *rv_hints_find_label (const RvLayout *layout, const RvSpan *span);

/* Adds those of their labels that @labels do not already read as that field. */
void rv_hints_add_labels (JsonArray *hints, const RvClass *klass, RvLabels *labels);

/* Whether @span is where a hint without a label has @field. */
gboolean rv_hints_place (JsonArray *hints, const RvField *field, const RvSpan *span);

G_END_DECLS
