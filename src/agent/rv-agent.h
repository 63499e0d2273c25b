/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "review/rv-review.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* The built-in agent and Page check. Each works on a transaction that waits for it, and returns
 * TRUE once the transaction has left the step. The built-in agent goes on with an unfinished run.
 */

gboolean rv_agent_review (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                          GError **error);
gboolean rv_page_check_review (RvReview *review, const RvObserver *observer,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
