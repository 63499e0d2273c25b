/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-scan.h"
#include "document/rv-layout.h"

G_BEGIN_DECLS

/* Detects a document's decimal mark and its order of day and month. */

RvConventions rv_conventions_detect (const RvLayout *layout, RvConventions fallback,
                                     gboolean is_receipt, RvDateOrder *likely_order);

G_END_DECLS
