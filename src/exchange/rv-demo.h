/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

char *rv_demo_get_default_dir (void);

/* Fills an empty project with the demo's documents; one that is the demo already is kept as it
 * is. Either way its agent is set to the default model, whose name goes to @model, or with no
 * model to Page check, and @model becomes NULL. Runs no step. */
gboolean rv_demo_prepare (RvProject *project, char **model, GError **error);

/* One of the files that the program carries for it. */
GBytes *rv_demo_read_file (const char *name, const char *suffix);

G_END_DECLS
