/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-need.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 id;
  char *extraction; /* the text of the extraction file that it came with, or NULL */
} RvDecidedTransaction;

GArray *rv_transactions_find (RvProject *project, RvState state, GError **error);

/* The oldest transaction that was imported from the file with that @hash: 0 if there is none, and
 * -1 on error. */
gint64 rv_transactions_find_by_file (RvProject *project, const char *hash, GError **error);

/* The versions of the published configuration and of those that transactions in @state have, as
 * gint64, newest first. */
GArray *rv_transactions_list_configs (RvProject *project, RvState state, GError **error);

/* An array of RvDecidedTransaction, newest first. It has the transactions of one document on which
 * a person decided, if they were exported, or rejected with an error that an agent could have
 * settled. */
GArray *rv_transactions_list_decided (RvProject *project, int limit, GError **error);

RvTransaction *rv_transactions_load (RvProject *project, gint64 id, GError **error);

/* For a transaction that was listed a moment ago: clears @error if it says that the transaction has
 * been deleted. */
gboolean rv_transactions_excuse_deleted (GError **error);
gint64 rv_transactions_get_revision (RvProject *project, gint64 id);
gboolean rv_transactions_add (RvProject *project, RvTransaction *transaction,
                              GPtrArray *extractions, GError **error);
/* -1 on error. */
int rv_transactions_has_extraction (RvProject *project, gint64 id, int document, GError **error);
/* Whether one of its extraction files has exactly this @text; -1 on error. */
int rv_transactions_has_same_extraction (RvProject *project, gint64 id, const char *text,
                                         GError **error);
gboolean rv_transactions_save (RvProject *project, RvTransaction *transaction, GError **error);

/* Makes a transaction and its visits name another stored file. The old one goes with the next
 * purge, unless others name it. */
gboolean rv_transactions_replace_file (RvProject *project, gint64 id, const char *old_hash,
                                       const char *hash, GError **error);

gboolean rv_visits_begin (RvProject *project, RvTransaction *transaction, const RvConfig *config,
                          const RvStep *step, GError **error);
gboolean rv_visits_rewind (RvProject *project, const RvTransaction *transaction, const char *step,
                           GError **error);
JsonArray *rv_visits_read_issues (RvProject *project, gint64 visit, GError **error);
gboolean rv_visits_set_need (RvProject *project, gint64 visit, RvNeed need, GError **error);
gboolean rv_visits_mark_failed (RvProject *project, gint64 visit, GError **error);
gboolean rv_visits_set_paused (RvProject *project, gint64 visit, gboolean paused, GError **error);
gint64 rv_visits_get_waited (RvProject *project, gint64 visit);
gboolean rv_visits_read_route (RvProject *project, gint64 id, RvRouteHistory *route,
                               GError **error);

G_END_DECLS
