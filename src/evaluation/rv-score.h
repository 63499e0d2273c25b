/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "evaluation/rv-truth.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* A figure for a person to read. */
typedef struct
{
  const char *title;
  char *text;
} RvScoreLine;

/* Adds the outcome of @transaction to @entry, which is a case as docs/evaluation.md describes it.
 * @entry must have its "wrong_before" already. */
gboolean rv_score_case (RvProject *project, const RvTransaction *transaction, const RvTruth *truth,
                        JsonObject *entry, GError **error);

/* Sums the cases of one @pass, or of all passes if that is 0. */
JsonObject *rv_score_sum (JsonArray *cases, gint64 pass);

/* An RvScoreLine for each figure of a sum, wrong approvals first. */
GArray *rv_score_describe (JsonObject *totals);

/* Returns the cases that did not end as they should, wrong approvals first. @cases still owns
 * them. */
GPtrArray *rv_score_list_misses (JsonArray *cases);
const char *rv_score_get_outcome_title (JsonObject *entry);

/* What was asked of a case and where it went wrong, a line each. */
char *rv_score_explain (JsonObject *entry);

G_END_DECLS
