/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The demo: a project with sample documents that are built into the program. */

#define RV_DEMO_RESOURCES "/org/example/Reviewer/demo/"

char *rv_demo_get_default_dir (void);

/* Fills an empty project with the demo's settings, catalogs and documents, except for the scan. A
 * project that is the demo already keeps what it has. In both cases the agent is set to use the
 * default model, whose name goes to @model. If there is no model, it is set to Page check and
 * @model becomes NULL. Runs no step. */
gboolean rv_demo_prepare (RvProject *project, char **model, GError **error);

/* Imports the scan, unless that has been done. Call it when the agents have finished the rest: its
 * OCR then delays nothing, and their lessons are there for it. */
gboolean rv_demo_add_scan (RvProject *project, GError **error);

/* Says what is special about the demo's transaction that starts with this file, or returns NULL. */
const char *rv_demo_describe (const char *file_name);

/* Returns one of the demo's files, which are built into the program. */
GBytes *rv_demo_read_file (const char *name, const char *suffix);

G_END_DECLS
