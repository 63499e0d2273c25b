/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-page-reader.h"
#include "document/rv-reader-protocol.h"

G_BEGIN_DECLS

/* What rv_reader_process_read() asks for, done in this process under the watchdog. Any member of
 * the result may be NULL. */
RvReadResult *rv_file_reader_run (const RvReadRequest *request, RvReadStage stage, GError **error);

G_END_DECLS
