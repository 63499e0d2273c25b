/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Ends this process when it goes past a limit, or when the other end of @socket is closed. It
 * looks at what is in use, not at the address space, which sanitizers reserve by the terabyte. */
void rv_watchdog_start (int socket);

/* Allows this much processor time from now on. With 0 seconds, nothing is watched. */
void rv_watchdog_allow (double seconds);
void rv_watchdog_limit_memory (int megabytes);

G_END_DECLS
