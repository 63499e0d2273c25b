/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* A document's values beside its pages. It lasts until a value or a row changes. */
typedef struct
{
  RvDocument *document;
  RvEvidence *evidence;
  GHashTable *printed_rows; /* the RvPrintedRow that backs each RvRow */
  GHashTable *backing;      /* the set of those */
} RvComparison;

/* How the pages bear on one value in one slot. */
typedef struct
{
  const RvSpan *span; /* where it is shown best; NULL if it is not shown */
  const char *label;  /* nullable */
  gboolean anchored;
  gboolean certain;     /* somewhere it is spelled with one reading only */
  gboolean overprinted; /* its place, or the place of its field, has two texts */
  const RvSpan *rival;  /* another value that is anchored to its slot instead */
} RvSighting;

RvComparison *rv_comparison_new (RvDocument *document, RvEvidence *evidence);
void rv_comparison_free (RvComparison *self);
const RvPrintedRow *rv_comparison_get_printed (const RvComparison *self, const RvRow *row);
GPtrArray *rv_comparison_list_anchored (const RvComparison *self, const RvSlot *slot);
gboolean rv_comparison_has_stand_in (const RvComparison *self, const RvSlot *slot);
RvSighting rv_comparison_sight (const RvComparison *self, const RvSlot *slot, const char *value);
gboolean rv_comparison_is_assigned (const RvComparison *self, const RvSpan *span,
                                    const RvField *except);
char *rv_comparison_read (const RvComparison *self, const RvField *field, const char *text,
                          char **other);
char *rv_comparison_read_slot (const RvComparison *self, const RvSlot *slot, char **other);
void rv_sighting_to_proof (const RvSighting *self, RvProof *proof);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvComparison, rv_comparison_free)

G_END_DECLS
