/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Says on standard error which phase a command is in, and repeats that with the time so far for as
 * long as the phase lasts. It writes whole lines, so a log reads as well as a terminal. */
typedef struct _RvHeartbeat RvHeartbeat;

RvHeartbeat *rv_heartbeat_new (void);
void rv_heartbeat_free (RvHeartbeat *self);

/* An RvPhaseFunc. It prints @phase at once. */
void rv_heartbeat_begin (const char *phase, gpointer heartbeat);

/* Changes the text that is repeated, without printing it now. */
void rv_heartbeat_update (RvHeartbeat *self, const char *phase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvHeartbeat, rv_heartbeat_free)

G_END_DECLS
