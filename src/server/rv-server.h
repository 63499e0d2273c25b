/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define RV_SERVER_DEFAULT_PORT 7384

/* Serves a project to outside agents on 127.0.0.1: MCP at /mcp, and the review API. The main
 * context only moves bytes; each request is answered on a thread. */
#define RV_TYPE_SERVER (rv_server_get_type ())
G_DECLARE_FINAL_TYPE (RvServer, rv_server, RV, SERVER, GObject)

/* A @port of 0 is any that is free. */
RvServer *rv_server_start (const char *project_dir, guint16 port, GError **error);
guint16 rv_server_get_port (RvServer *self);

/* Frees the port, without waiting. The server is finalized once its threads have returned. */
void rv_server_stop (RvServer *self);
gboolean rv_server_is_busy (RvServer *self);

G_END_DECLS
