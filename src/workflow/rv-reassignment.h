/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* A transaction keeps the configuration under which it reached its step. The exception is who does
 * the work: once another runner or model is published for the step, it does not wait for the old.
 */

/* The ids of the transactions that wait for an agent whose step has since been switched off or
 * given to another runner. */
GArray *rv_reassignment_find_due (RvProject *project, GError **error);

/* For a transaction that is paused or waits for an agent, whose lease the caller holds. Returns 1
 * if it now follows the published workflow, 0 if it stays as it is, and -1 on failure. */
int rv_reassignment_apply (RvReview *review, GError **error);

G_END_DECLS
