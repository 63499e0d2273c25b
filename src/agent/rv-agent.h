/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "review/rv-review.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* The two runners. Each works on a transaction that waits for it, and is TRUE once it has left it.
 * The built-in agent takes up an unfinished run where it was. */

gboolean rv_agent_review (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                          GError **error);
gboolean rv_page_check_review (RvReview *review, const RvObserver *observer,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
