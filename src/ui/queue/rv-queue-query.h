/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"

G_BEGIN_DECLS

#define RV_QUEUE_QUERY_PAGE_SIZE 50

/* A search lists the newest so many. */
#define RV_QUEUE_QUERY_MAX_MATCHES 200

/* Some pages of the queue as it stood at one moment: what is asked, and below it the answer. */
typedef struct
{
  RvQueueGroup group; /* the answer changes it to that of @current */
  char *step;
  char *search;
  gboolean not_passed;
  RvQueueSort sort;
  gint64 current;
  gboolean wants_ids;
  GHashTable *pages; /* arrays of RvQueueEntry by page number, NULL until read */

  guint sizes[RV_N_QUEUE_GROUPS];     /* whatever the filter */
  guint counts[RV_N_QUEUE_GROUPS];    /* of what the filter leaves */
  GArray *matches[RV_N_QUEUE_GROUPS]; /* of the search */
  gint64 position;                    /* of @current, or -1 */
  RvQueueEntry *current_entry;        /* these three may be NULL */
  RvQueueEntry *last_arrival;         /* among those to review */
  RvQueueEntry *first_paused;
  gboolean has_exported;
  RvConfig *config;
  GArray *ids; /* of gint64: all that are listed, if they were wanted */
} RvQueueQuery;

RvQueueQuery *rv_queue_query_new (void);

/* A new one that asks the same. */
RvQueueQuery *rv_queue_query_ask_again (const RvQueueQuery *self);
void rv_queue_query_free (RvQueueQuery *self);
void rv_queue_query_want (RvQueueQuery *self, guint position);

/* It blocks. The first page and the neighbours of the current transaction are always read. */
gboolean rv_queue_query_read (RvQueueQuery *self, RvProject *project, GError **error);

/* NULL if its page was not read. */
const RvQueueEntry *rv_queue_query_get_entry (const RvQueueQuery *self, gint64 position);

/* Among the pages that were read, or -1. */
gint64 rv_queue_query_find (const RvQueueQuery *self, gint64 id);

G_END_DECLS
