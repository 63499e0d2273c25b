/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/rv-command.h"

G_BEGIN_DECLS

/* Answers questions about a command from its usage text, the one that --help prints. */

char *rv_usage_write (const RvCommand *command);

/* Whether the operand at @index is the path of a file or a folder. */
gboolean rv_usage_takes_path (const char *operands, guint index);

/* Prints the shell completions for the last of @words. The output is the line "files", the line
 * "folders", or the line "words" followed by one word a line. A word may be followed by a tab and
 * its meaning. */
void rv_usage_complete (char **words);

G_END_DECLS
