/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Starts reviewer-cli in the test's home folder, with no session bus and in the C locale. Its
 * output and errors go to pipes. @setup is nullable. */
GSubprocess *rv_program_spawn (const char *arguments, GSpawnChildSetupFunc setup);

/* Waits for it, and returns its exit status. What @out and @err held is freed. */
int rv_program_run (const char *arguments, char **out, char **err);

/* Files in that folder. The second writes NAME.pdf and NAME.json; see rv-sample.h. */
void rv_program_write_file (const char *name, const char *suffix, const char *data, gssize length);
void rv_program_write_sample (const char *name, const char *page_edits,
                              const char *extraction_edits);

G_END_DECLS
