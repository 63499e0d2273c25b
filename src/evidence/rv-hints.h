/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* Hints are what Memory knows for a document: the entries of its issuer and of its class, as
 * store/rv-memory.h describes them. */

/* The words that seem to label @span, even if no field has such a label: those before it, or else
 * those beside it and over it. */
GPtrArray *rv_hints_find_labels (const RvLayout *layout, const RvSpan *span);

/* Whether nothing beside or over @span could label it. A line of an address could not. */
gboolean rv_hints_is_unlabelled (const RvLayout *layout, const RvSpan *span);

/* "start" or "end", as an entry has it. NULL for none. */
const char *rv_period_part_to_string (RvPeriodPart part);

/* Adds each hint's label to @labels, unless @labels already has it for that field. */
void rv_hints_add_labels (JsonArray *hints, const RvClass *klass, RvLabels *labels);

/* Which term of the closing sum @field is, if the hints agree on one; see rv-closing-sum.h. */
const char *rv_hints_find_term (JsonArray *hints, const RvField *field);

/* Whether a person has cleared @field when it had @value. */
gboolean rv_hints_overturn (JsonArray *hints, const RvField *field, const char *value);

/* Whether @span is at the place where a hint without a label expects @field. */
gboolean rv_hints_place (JsonArray *hints, const RvField *field, const RvSpan *span);

G_END_DECLS
