/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/rv-command.h"

G_BEGIN_DECLS

/* What can be read from a command's usage, as --help prints it. */

char *rv_usage_write (const RvCommand *command);

/* Whether the operand at @index is the path of a file or a folder. */
gboolean rv_usage_takes_path (const char *operands, guint index);

/* Prints what can take the place of the last of @words, for a shell: the line "files" or "folders",
 * or the line "words" and then a word a line, each perhaps with a tab and its meaning. */
void rv_usage_complete (char **words);

G_END_DECLS
