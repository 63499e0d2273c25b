/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* Serves a window's project to outside agents while it is switched on. The switch is stored in the
 * user's settings and not in the project, so that opening somebody else's project never opens a
 * port.
 *
 * Properties: "active" and "port", which are remembered.
 * Signals: "changed" (), and "failed" (const char *message) when the switch was already on at
 * opening and the server could not start. */
#define RV_TYPE_SERVER_SWITCH (rv_server_switch_get_type ())
G_DECLARE_FINAL_TYPE (RvServerSwitch, rv_server_switch, RV, SERVER_SWITCH, GObject)

/* The server stops when the switch is destroyed. */
RvServerSwitch *rv_server_switch_new (RvWorkspace *workspace, GSettings *settings);

guint16 rv_server_switch_get_port (RvServerSwitch *self);
gboolean rv_server_switch_is_serving (RvServerSwitch *self);

/* Returns why the server is not running although the switch is on, or NULL. */
const char *rv_server_switch_get_problem (RvServerSwitch *self);

G_END_DECLS
