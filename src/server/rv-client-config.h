/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The "mcpServers" JSON that most MCP clients read. Without @secret it has a place for one. */

/* For a client that starts reviewer-cli: the one beside this program, or that of its Flatpak. */
char *rv_client_config_write_stdio (const char *project_dir, const char *secret);
char *rv_client_config_write_http (guint16 port, const char *secret);

G_END_DECLS
