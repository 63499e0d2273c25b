/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-page-reader.h"

G_BEGIN_DECLS

/* What rv_page_reader_read_file() asks for, done in this process under the watchdog. */
RvReadResult *rv_file_reader_run (const RvReadRequest *request, GError **error);

G_END_DECLS
