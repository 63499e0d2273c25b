/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-page-reader.h"
#include "document/rv-reader-protocol.h"

G_BEGIN_DECLS

/* Starts page readers, and keeps those that are idle for the next request. Any thread may call
 * these functions. */

/* Sends a floating @request to a reader, and waits for an answer of @answer_type. @watcher is
 * nullable, and only its callbacks are used. */
GVariant *rv_reader_process_ask (GVariant *request, const char *answer_type,
                                 const RvReadRequest *watcher, GCancellable *cancellable,
                                 GError **error);

/* Has one reader do one stage of reading a file. */
RvReadResult *rv_reader_process_read (const RvReadRequest *request, RvReadStage stage,
                                      GCancellable *cancellable, GError **error);

G_END_DECLS
