/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"

G_BEGIN_DECLS

#define RV_QUEUE_QUERY_PAGE_SIZE 50

/* A search lists at most this many matches, the newest ones. */
#define RV_QUEUE_QUERY_MAX_MATCHES 200

/* A query for some pages of the queue as it stood at one moment. The first block of members says
 * what is asked, and the second is the result. */
typedef struct
{
  RvQueueGroup group; /* running the query changes it to the group of @current */
  char *step;
  char *search;
  gboolean not_passed;
  RvQueueSort sort;
  gint64 current;
  gboolean wants_ids;
  GHashTable *pages; /* arrays of RvQueueEntry by page number, NULL until read */

  guint sizes[RV_N_QUEUE_GROUPS];     /* before filtering */
  guint counts[RV_N_QUEUE_GROUPS];    /* after filtering */
  GArray *matches[RV_N_QUEUE_GROUPS]; /* of the search */
  gint64 position;                    /* of @current, or -1 */
  RvQueueEntry *current_entry;        /* this and the next two may be NULL */
  RvQueueEntry *last_arrival;         /* among those to review */
  RvQueueEntry *first_paused;
  gboolean has_exported;
  RvConfig *config;
  GArray *ids; /* of gint64: all listed transactions, if @wants_ids */
} RvQueueQuery;

RvQueueQuery *rv_queue_query_new (void);

/* Returns a new query with the same parameters and no result. */
RvQueueQuery *rv_queue_query_ask_again (const RvQueueQuery *self);
void rv_queue_query_free (RvQueueQuery *self);
void rv_queue_query_want (RvQueueQuery *self, guint position);

/* It blocks. The first page and the neighbours of the current transaction are always read. */
gboolean rv_queue_query_read (RvQueueQuery *self, RvProject *project, GError **error);

/* Returns NULL if the page with @position was not read. */
const RvQueueEntry *rv_queue_query_get_entry (const RvQueueQuery *self, gint64 position);

/* Returns the position of the transaction @id, or -1 if it is on none of the pages that were
 * read. */
gint64 rv_queue_query_find (const RvQueueQuery *self, gint64 id);

G_END_DECLS
