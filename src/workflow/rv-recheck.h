/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* If the catalogs have changed since the last time, renews the issues of every transaction that
 * waits for a person. An agent's are renewed when its run begins. @observer is nullable. */
gboolean rv_recheck_waiting (RvProject *project, const RvObserver *observer,
                             GCancellable *cancellable, GError **error);

G_END_DECLS
