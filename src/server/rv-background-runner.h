/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Keeps the work of outside agents moving in a process without a scheduler, on a thread that has
 * @project to itself until the end.
 *
 * A client starts such a process with few of the user's variables, and ends it at will. So it
 * attends only to what its agent has decided, and to outside agents' work that has stalled. */
typedef struct _RvBackgroundRunner RvBackgroundRunner;

RvBackgroundRunner *rv_background_runner_start (RvProject *project);

/* From any thread, when the checks of a decision on @id are over. */
void rv_background_runner_follow_up (RvBackgroundRunner *self, gint64 id);

/* Stops waiting for any model, finishes what needs none, and frees it. */
void rv_background_runner_finish (RvBackgroundRunner *self);

G_END_DECLS
