/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/rv-command.h"
#include "exchange/rv-intake.h"

G_BEGIN_DECLS

/* Imports the files that the operands name. Each file that was in the project already, or was not
 * imported, is named on standard error. Returns NULL if the import could not begin. */
RvImported *rv_command_import_operands (RvInvocation *invocation, GError **error);

/* Fails if a file was not imported. */
gboolean rv_command_check_imported (const RvImported *imported, GError **error);

G_END_DECLS
