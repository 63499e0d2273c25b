/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-downloads.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Downloads models from Hugging Face, or from the mirror in $HF_ENDPOINT. These functions block. A
 * model that the hub does not give out is the error RV_LLM_ERROR_MODEL. */

/* Returns the size of the download in bytes, or a negative number on failure. */
goffset rv_hub_measure (const RvDownload *download, GCancellable *cancellable, GError **error);

/* Resumes where an earlier call stopped, and returns the path of the GGUF file or of the folder of
 * safetensors. @progress is called on the same thread, and first before anything is downloaded. */
char *rv_hub_fetch (const RvDownload *download, GFileProgressCallback progress, gpointer user_data,
                    GCancellable *cancellable, GError **error);

/* The same for pinned files, which go into @folder. It replaces any that is damaged. */
gboolean rv_hub_fetch_pinned (const RvDownload *download, const char *folder,
                              GFileProgressCallback progress, gpointer user_data,
                              GCancellable *cancellable, GError **error);

G_END_DECLS
