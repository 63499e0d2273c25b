/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* What is known of a document: an extraction file with a few more keys. What it leaves out is not
 * judged. */
typedef struct
{
  RvDocument *document; /* without the values that its pages do not print */
  GStrv empty;          /* the fields that must have no value */
  gboolean defective;   /* the document itself is wrong, and a person must get it */
} RvTruth;

RvTruth *rv_truth_read (GBytes *bytes, const RvConfig *config, GError **error);
void rv_truth_free (RvTruth *self);
guint rv_truth_count_values (const RvTruth *self);

/* Returns where @document differs from the known values. Each member is named after a value, and
 * has its "title" and, unless they are empty, the "expected" and the "found" text. */
JsonObject *rv_truth_compare (const RvTruth *self, RvDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvTruth, rv_truth_free)

G_END_DECLS
