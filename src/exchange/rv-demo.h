/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The demo: a project with sample documents that are built into the program. */

char *rv_demo_get_default_dir (void);

/* Fills an empty project with the demo's documents. A project that is the demo already keeps its
 * documents. In both cases the agent is set to use the default model, whose name goes to @model. If
 * there is no model, it is set to Page check and @model becomes NULL. Runs no step. */
gboolean rv_demo_prepare (RvProject *project, char **model, GError **error);

/* Returns one of the demo's files, which are built into the program. */
GBytes *rv_demo_read_file (const char *name, const char *suffix);

G_END_DECLS
