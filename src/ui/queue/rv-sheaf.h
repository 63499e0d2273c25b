/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"

G_BEGIN_DECLS

#define RV_SHEAF_PAGE_SIZE 50

/* A search lists the newest so many. */
#define RV_SHEAF_MAX_MATCHES 200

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
  GHashTable *pages; /* of JsonArray, by number; asked for with NULL */

  GError *error;
  guint sizes[RV_N_QUEUE_GROUPS];   /* whatever the filter */
  guint counts[RV_N_QUEUE_GROUPS];  /* of what the filter leaves */
  char *matches[RV_N_QUEUE_GROUPS]; /* of the search */
  gint64 position;                  /* of @current, or -1 */
  JsonObject *current_row;          /* these three may be NULL */
  JsonObject *last_arrival;         /* among those to review */
  JsonObject *first_paused;
  gboolean has_exported;
  RvConfig *config;
  GArray *ids; /* of gint64: all that are listed, if they were wanted */
} RvSheaf;

RvSheaf *rv_sheaf_new (void);

/* A new one that asks the same. */
RvSheaf *rv_sheaf_ask_again (const RvSheaf *self);
void rv_sheaf_free (RvSheaf *self);
void rv_sheaf_want (RvSheaf *self, guint position);

/* It blocks. The first page and the neighbours of the current transaction are always read. */
void rv_sheaf_read (RvSheaf *self, RvProject *project);

/* NULL if its page was not read. */
JsonObject *rv_sheaf_get_row (const RvSheaf *self, gint64 position);

/* Among the pages that were read, or -1. */
gint64 rv_sheaf_find (const RvSheaf *self, gint64 id);

G_END_DECLS
