/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "review/rv-review.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* The Extract step. A document that came without an extraction is filled from its labels. Then a
 * model, if the step has one, improves on that. */

/* Inside a batch. It leaves the step, or waits there for the model. */
gboolean rv_extract_begin (RvReview *review, GError **error);

/* Asks the model. TRUE once it has answered and the transaction has left the step. */
gboolean rv_extract_consult (RvReview *review, const RvObserver *observer,
                             GCancellable *cancellable, GError **error);

/* Inside a batch: the transaction leaves the step with the values found so far. @failure is why the
 * model could not finish, or NULL. */
gboolean rv_extract_finish (RvReview *review, const char *failure, GError **error);

G_END_DECLS
