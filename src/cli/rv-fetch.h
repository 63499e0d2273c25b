/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-downloads.h"

G_BEGIN_DECLS

/* rv_hub_fetch() and rv_hub_fetch_pinned(), with their progress on standard error. */
char *rv_fetch_model (const RvDownload *download, GError **error);
gboolean rv_fetch_pinned (const RvDownload *download, const char *folder, GError **error);

G_END_DECLS
