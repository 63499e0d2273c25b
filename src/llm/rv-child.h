/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Starts a program that cannot outlive this one: it gets @last_signal when we exit or are killed.
 * Once it has ended, whatever it started is killed. Any thread may call this. */
GSubprocess *rv_child_spawn (GSubprocessLauncher *launcher, const char *const *argv,
                             int last_signal, GError **error);
gboolean rv_child_is_running (GSubprocess *child);

G_END_DECLS
