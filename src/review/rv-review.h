/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-comparison.h"
#include "review/rv-print-checks.h"
#include "store/rv-record.h"

G_BEGIN_DECLS

/* One transaction with the evidence of its pages. Reading the pages takes time, so keep it for as
 * long as the transaction is being worked on. It belongs to the thread of its project. */
typedef struct _RvReview RvReview;

RvReview *rv_review_open (RvProject *project, gint64 id, GError **error);
void rv_review_free (RvReview *self);
RvProject *rv_review_get_project (RvReview *self);

/* Valid until the next call that reloads or changes it. */
RvTransaction *rv_review_get_transaction (RvReview *self);
gboolean rv_review_reload (RvReview *self, GError **error);

/* Brings the transaction up to date, reads its pages and opens a batch in which to change it. */
RvBatch *rv_review_begin (RvReview *self, GError **error);

/* G_IO_ERROR_CANCELLED unless the transaction is still with an agent on @visit. */
gboolean rv_review_check_visit (RvReview *self, gint64 visit, GError **error);

/* These need the pages, which rv_review_begin() and rv_review_read_pages() read. */
gboolean rv_review_read_pages (RvReview *self, GError **error);
const RvComparison *rv_review_compare (RvReview *self, const RvDocument *document);
RvPrintChecks *rv_review_get_print_checks (RvReview *self);

/* Arrays of RvRuleResult: as things stand, and as they would with @value in @slot. */
GArray *rv_review_run_rules (RvReview *self);
GArray *rv_review_try_value (RvReview *self, const RvSlot *slot, const char *value);
GArray *rv_review_run_these_rules (RvReview *self, GPtrArray *rules);

/* As rv_catalog_sources_match(), but the rows are lent until the next reload. */
JsonArray *rv_review_match_catalog (RvReview *self, const char *catalog, const char *column,
                                    const char *value);

/* Normalizes every value, compares it with the pages, runs the rules, and renews the issues. */
gboolean rv_review_check (RvReview *self, RvSource changer, GError **error);

/* Checks and saves it unchanged. Other transactions move meanwhile: a duplicate may have left. */
gboolean rv_review_renew (RvReview *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReview, rv_review_free)

G_END_DECLS
