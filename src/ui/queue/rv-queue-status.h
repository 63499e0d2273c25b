/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-query.h"
#include "ui/rv-workspace.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Makes @page say why no transaction is open. The page's child must contain two buttons: one for
 * the next thing to do, and Review by Hand. */
void rv_queue_status_show (AdwStatusPage *page, RvWorkspace *workspace, const RvQueueQuery *query);

G_END_DECLS
