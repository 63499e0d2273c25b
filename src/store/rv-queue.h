/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue-entry.h"
#include "store/rv-record.h"

G_BEGIN_DECLS

/* Listing, searching and holding transactions. No count and no first page reads the whole queue. */

typedef enum
{
  RV_SORT_AGE, /* oldest first */
  RV_SORT_NEWEST,
  RV_SORT_DUE,     /* soonest first */
  RV_SORT_AMOUNT,  /* largest first, whatever the currency */
  RV_SORT_ARRIVAL, /* the last to reach its step first */
} RvQueueSort;

/* All zeros asks for everything, oldest first. */
typedef struct
{
  const char *state; /* the name of a state or of a group */
  const char *step;
  const char *search;  /* words, each the beginning of one in a value, file name or comment */
  gboolean not_passed; /* by the Auditor or the second review */
  RvQueueSort sort;
  guint max_matches; /* a search stops at this many, the newest; 0 for no limit */
  GArray *matches;   /* nullable: from rv_queue_match() */
} RvQueueFilter;

/* How many transactions are in one state at one step. */
typedef struct
{
  RvState state;
  char *step;
  guint count;
} RvQueueCount;

gboolean rv_queue_check_state (const char *name, GError **error);
gboolean rv_queue_sort_from_string (const char *name, RvQueueSort *sort, GError **error);

/* Of RvQueueEntry. A @limit of -1 is none. */
GPtrArray *rv_queue_list (RvProject *project, const RvQueueFilter *filter, guint offset, int limit,
                          GError **error);
RvQueueEntry *rv_queue_get_entry (RvProject *project, gint64 id, GError **error);

/* The ids that the filter's search finds, as gint64, so that several questions about it need one
 * search. NULL if it has no search, or on an error. */
GArray *rv_queue_match (RvProject *project, const RvQueueFilter *filter, GError **error);

/* All entries, or the newest hundred. Both give the oldest first. */
GPtrArray *rv_queue_list_all (RvProject *project, GError **error);
GPtrArray *rv_queue_list_recent (RvProject *project, GError **error);

/* Of gint64. */
GArray *rv_queue_list_ids (RvProject *project, const RvQueueFilter *filter, GError **error);

/* Both give -1 on an error, and the second also if @id is not listed. */
gint64 rv_queue_count (RvProject *project, const RvQueueFilter *filter, GError **error);
gint64 rv_queue_locate (RvProject *project, const RvQueueFilter *filter, gint64 id, GError **error);

/* An RvQueueCount for each state and step that has transactions. */
GArray *rv_queue_read_counts (RvProject *project, GError **error);

/* Only what waits for a person can be held. The hold ends when it moves on. */
gboolean rv_queue_hold (RvProject *project, gint64 id, const RvActor *actor, const char *note,
                        GError **error);
gboolean rv_queue_release (RvProject *project, gint64 id, const RvActor *actor, GError **error);

/* For rv_transactions_save(). */
gboolean rv_queue_index (RvProject *project, const RvTransaction *transaction, GError **error);

G_END_DECLS
