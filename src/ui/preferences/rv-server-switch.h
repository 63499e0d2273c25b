/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* Serves a window's project to outside agents while it is switched on. That is the user's setting
 * and not the project's, so that opening somebody's project never opens a port.
 *
 * Properties: "active" and "port", which are remembered.
 * Signals: "changed" (), and "failed" (const char *message) when a project that was to be served
 * from the start is not. */
#define RV_TYPE_SERVER_SWITCH (rv_server_switch_get_type ())
G_DECLARE_FINAL_TYPE (RvServerSwitch, rv_server_switch, RV, SERVER_SWITCH, GObject)

/* The server stops with the switch. */
RvServerSwitch *rv_server_switch_new (RvWorkspace *workspace, GSettings *settings);

guint16 rv_server_switch_get_port (RvServerSwitch *self);
gboolean rv_server_switch_is_serving (RvServerSwitch *self);

/* Why it is on and yet not serving, or NULL. */
const char *rv_server_switch_get_problem (RvServerSwitch *self);

G_END_DECLS
