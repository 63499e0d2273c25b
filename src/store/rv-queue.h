/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-record.h"

G_BEGIN_DECLS

/* Listing, searching and holding transactions. No count and no first page reads the whole queue. */

typedef enum
{
  RV_QUEUE_TO_REVIEW,
  RV_QUEUE_ON_HOLD,
  RV_QUEUE_WITH_AGENT,
  RV_QUEUE_FAILED,
  RV_QUEUE_DONE,
  RV_N_QUEUE_GROUPS,
} RvQueueGroup;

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
  guint max_matches;   /* a search stops at this many, the newest; 0 for no limit */
  const char *matches; /* nullable: from rv_queue_match() */
} RvQueueFilter;

const char *rv_queue_group_to_string (RvQueueGroup group);
RvQueueGroup rv_queue_group_of (JsonObject *row);
gboolean rv_queue_check_state (const char *name, GError **error);
gboolean rv_queue_sort_from_string (const char *name, RvQueueSort *sort, GError **error);

/* A row has id, state, step, reason, hold, verdict, review_status, created_at, visit, revision and
 * the members of rv_transaction_summarize(). A @limit of -1 is none. */
JsonArray *rv_queue_list (RvProject *project, const RvQueueFilter *query, guint offset, int limit,
                          GError **error);
JsonObject *rv_queue_get_row (RvProject *project, gint64 id, GError **error);

/* What the query's search finds, so that several questions about it need one search. NULL if it has
 * no search, or on an error. */
char *rv_queue_match (RvProject *project, const RvQueueFilter *query, GError **error);

/* The newest hundred, oldest first. */
JsonArray *rv_queue_list_recent (RvProject *project, GError **error);

/* Of gint64. */
GArray *rv_queue_list_ids (RvProject *project, const RvQueueFilter *query, GError **error);

/* Both give -1 on an error, and the second also if @id is not listed. */
gint64 rv_queue_count (RvProject *project, const RvQueueFilter *query, GError **error);
gint64 rv_queue_locate (RvProject *project, const RvQueueFilter *query, gint64 id, GError **error);

/* An object for each state and step that has transactions: state, step, count. */
JsonArray *rv_queue_read_counts (RvProject *project, GError **error);

/* Only what waits for a person can be held. The hold ends when it moves on. */
gboolean rv_queue_hold (RvProject *project, gint64 id, const RvActor *actor, const char *note,
                        GError **error);
gboolean rv_queue_release (RvProject *project, gint64 id, const RvActor *actor, GError **error);

/* For rv_transactions_save(). */
gboolean rv_queue_index (RvProject *project, const RvTransaction *transaction, GError **error);

G_END_DECLS
