/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* On a workstation that has never had a model, Page check stands in for the built-in agent. It does
 * not stand in for a model that a step names. */
gboolean rv_stand_in_applies (const RvStep *step);

/* Whether it does so at some step of the published workflow. */
gboolean rv_stand_in_is_in_use (RvProject *project);

/* The sentence that tells people so. */
const char *rv_stand_in_describe (void);

/* Logs that Page check takes the transaction. One that a model has begun, or that was paused for
 * another cause than having no model, is refused with RV_LLM_ERROR_UNREACHABLE. */
gboolean rv_stand_in_begin (RvReview *review, GError **error);

G_END_DECLS
