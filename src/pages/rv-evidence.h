/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"

G_BEGIN_DECLS

typedef struct _RvEvidence RvEvidence;

G_END_DECLS
