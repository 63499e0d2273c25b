/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/rv-command.h"

G_BEGIN_DECLS

/* Leaves the command and its operands in @args. An operand may start with a dash, as a negative
 * amount does. */
gboolean rv_arguments_parse_flags (RvInvocation *invocation, char ***args, gboolean *version,
                                   GError **error);

/* Finds the command that @words start with, and checks the flags and operands against its usage.
 * @command is set even if they do not fit. */
gboolean rv_arguments_take (RvInvocation *invocation, char **words, const RvCommand **command,
                            GError **error);

gboolean rv_arguments_parse_number (const char *text, gint64 *number, GError **error);

/* Leaves @number as it is if the flag was not given. */
gboolean rv_arguments_read_number (const char *flag, const char *text, int most, guint64 *number,
                                   GError **error);

void rv_invocation_clear (RvInvocation *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvInvocation, rv_invocation_clear)

G_END_DECLS
