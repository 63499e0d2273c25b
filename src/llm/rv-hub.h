/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-downloads.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Hugging Face, or the mirror in $HF_ENDPOINT. These block. What the hub does not give out is
 * RV_LLM_ERROR_MODEL. */

/* In bytes, or negative on failure. */
goffset rv_hub_measure (const RvDownload *download, GCancellable *cancellable, GError **error);

/* Takes up where an earlier call stopped, and returns the GGUF file or the folder of safetensors.
 * @progress is called on the same thread, first before anything is downloaded. */
char *rv_hub_fetch (const RvDownload *download, GFileProgressCallback progress, gpointer user_data,
                    GCancellable *cancellable, GError **error);

G_END_DECLS
