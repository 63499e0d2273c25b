/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "review/rv-review.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* The Extract step. The labels fill the documents that came without an extraction, and then a
 * model, if the step has one, does better where it can. */

/* Inside a batch. It leaves the step, or waits there for the model. */
gboolean rv_extract_begin (RvReview *review, GError **error);

/* TRUE once the model has had its say and the transaction has left. */
gboolean rv_extract_consult (RvReview *review, const RvObserver *observer,
                             GCancellable *cancellable, GError **error);

/* Inside a batch: leaves with what has been found. @failure is why the model could not finish, or
 * NULL. */
gboolean rv_extract_finish (RvReview *review, const char *failure, GError **error);

G_END_DECLS
