/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "core/rv-verdict.h"

G_BEGIN_DECLS

/* The schema's table "lanes" defines which transactions are in which group. */
typedef enum
{
  RV_QUEUE_TO_REVIEW,
  RV_QUEUE_ON_HOLD,
  RV_QUEUE_WITH_AGENT,
  RV_QUEUE_FAILED,
  RV_QUEUE_DONE,
  RV_N_QUEUE_GROUPS,
} RvQueueGroup;

/* A transaction as the queue lists it. It does not change once it is read. */
typedef struct
{
  gint64 id;
  gint64 revision;
  gint64 visit;
  gint64 created_at; /* in seconds since 1970 */
  RvState state;
  RvQueueGroup group;
  char *step;
  RvSummary *summary;

  RvMessage *reason;   /* nullable: why it waits, is paused or has failed */
  char *hold;          /* nullable: the note of whoever put it on hold */
  char *claimed_by;    /* nullable: the name of an outside agent's key */
  gboolean is_decided; /* by a person, who can still take that back */

  /* Of the last decision of an agent. */
  RvVerdict verdict;
  RvReviewStatus review_status;
} RvQueueEntry;

const char *rv_queue_group_to_string (RvQueueGroup group);
RvQueueGroup rv_queue_group_from_string (const char *name);

RvQueueEntry *rv_queue_entry_new (void);
RvQueueEntry *rv_queue_entry_ref (RvQueueEntry *self);
void rv_queue_entry_unref (RvQueueEntry *self);

/* As `list --json` prints it. */
JsonObject *rv_queue_entry_to_json (const RvQueueEntry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvQueueEntry, rv_queue_entry_unref)

G_END_DECLS
