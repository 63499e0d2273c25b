/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"
#include "store/rv-record.h"

G_BEGIN_DECLS

/* One transaction with the evidence of its pages. Reading the pages takes time, so keep it for as
 * long as the transaction is being worked on. It belongs to the thread of its project. */
typedef struct _RvReview RvReview;

RvReview *rv_review_open (RvProject *project, gint64 id, GError **error);
void rv_review_free (RvReview *self);

RvProject *rv_review_get_project (RvReview *self);

/* Valid until the next call that reloads, begins or reads pages. */
RvTransaction *rv_review_get_transaction (RvReview *self);
gboolean rv_review_reload (RvReview *self, GError **error);

/* G_IO_ERROR_CANCELLED unless the transaction is still with an agent on @visit. */
gboolean rv_review_check_visit (RvReview *self, gint64 visit, GError **error);

/* The two getters need the pages to have been read. */
gboolean rv_review_read_pages (RvReview *self, GError **error);
RvAssessor *rv_review_get_assessor (RvReview *self);
const RvComparison *rv_review_compare (RvReview *self, const RvDocument *document);

/* Reads the pages, opens a batch in which to change the transaction, and reloads it. */
RvBatch *rv_review_begin (RvReview *self, GError **error);

/* Normalizes and assesses the transaction, and renews its issues. It does not save it.
 *
 * An assessment may want OCR, which must not keep others from writing. Inside a batch it then fails
 * with G_IO_ERROR_WOULD_BLOCK, so work that checks is written to be tried again:
 *
 *   while (!try_in_a_batch (review, &cause))
 *     if (!rv_review_prepare_retry (review, &cause, error))
 *       return FALSE;
 */
gboolean rv_review_check (RvReview *self, RvSource changer, GError **error);

/* Checks and saves it unchanged, since other transactions move on: a duplicate may have left. */
gboolean rv_review_renew (RvReview *self, GError **error);

/* If @cause says that observations are wanted, and no outer batch is open, gathers them and clears
 * @cause. Otherwise it moves @cause to @error. */
gboolean rv_review_prepare_retry (RvReview *self, GError **cause, GError **error);

/* Gathers the observations that are wanted, outside any batch. FALSE if there were none. */
gboolean rv_review_gather (RvReview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReview, rv_review_free)

G_END_DECLS
