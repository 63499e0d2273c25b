/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Works on whatever arrives, and prints a line for each transaction that changes its state, until
 * the process is interrupted or terminated. */
gboolean rv_watch_run (RvProject *project, gboolean as_json, GError **error);

G_END_DECLS
