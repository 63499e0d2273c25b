/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/rv-command.h"

G_BEGIN_DECLS

/* Says on standard error what the OCR of scans lacks, if anything, and what to do. */
void rv_command_warn_of_ocr (void);

G_END_DECLS
