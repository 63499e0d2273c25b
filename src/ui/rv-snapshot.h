/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decision.h"
#include "store/rv-record.h"

G_BEGIN_DECLS

/* The original of a document, or why it cannot be read. */
typedef struct
{
  GBytes *pdf;
  char *error;
} RvOriginal;

/* The earlier document that one is said to repeat. */
typedef struct
{
  RvOriginal original;
  RvTransaction *transaction;
  RvDocument *document; /* of that transaction; NULL if there is no duplicate */
} RvDuplicate;

/* All that the window shows of one transaction. It is read on the worker and never changes. */
typedef struct
{
  RvTransaction *transaction;
  JsonObject *record;   /* from rv_record_show() */
  GPtrArray *decisions; /* of RvDecision, oldest first */
  RvSummary *summary;
  char *checksum;     /* of the record */
  GArray *originals;  /* an RvOriginal for each document */
  GArray *duplicates; /* an RvDuplicate for each */
} RvSnapshot;

/* The originals are taken from @earlier, if that is of the same transaction. */
RvSnapshot *rv_snapshot_read (RvProject *project, gint64 id, const RvSnapshot *earlier,
                              GError **error);
RvSnapshot *rv_snapshot_ref (RvSnapshot *self);
void rv_snapshot_unref (RvSnapshot *self);

gboolean rv_snapshot_is_editable (const RvSnapshot *self);
gboolean rv_snapshot_find_slot (const RvSnapshot *self, int document, const char *name,
                                RvSlot *slot);

/* Where the pages show the value, or else what stands in its place. */
RvPlace rv_snapshot_find_place (const RvSnapshot *self, const RvSlot *slot);

/* Each is NULL if there is none. The issue is the gravest that casts doubt on the value. */
const RvIssue *rv_snapshot_find_issue (const RvSnapshot *self, int document, const char *name);
const RvDecision *rv_snapshot_find_last_decision (const RvSnapshot *self);

/* What the last agent to decide said of an issue that it left open. A finding on several values
 * belongs to one of them, so that it is shown once. */
const RvFinding *rv_snapshot_find_finding (const RvSnapshot *self, int document, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvSnapshot, rv_snapshot_unref)

G_END_DECLS
