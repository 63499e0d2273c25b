/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* Has the step's runner attend to one transaction, whose lease the caller holds, and pauses or
 * fails the step if it cannot. Returns 1 if the transaction moved on or was reassigned, 0 if it
 * stays, and -1 if the project failed.
 *
 * If *@absence is set, the model is known to be away and is not tried. Otherwise it gets the reason
 * for a pause. */
int rv_step_runner_run (RvProject *project, gint64 id, GError **absence, const RvObserver *observer,
                        GCancellable *cancellable, GError **error);

G_END_DECLS
