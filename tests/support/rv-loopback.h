/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libsoup/soup.h>

G_BEGIN_DECLS

/* Hands @server the connections to a free port of 127.0.0.1, in the thread-default context.
 * SoupServer can listen by itself, but in libsoup 3.2 it then leaks every socket. */
GSocketService *rv_loopback_listen (SoupServer *server, guint16 *port);

/* Disconnects @server, and runs the context until nothing of that is left to do. */
void rv_loopback_close (GSocketService *service, SoupServer *server);

G_END_DECLS
