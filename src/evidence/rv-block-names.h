/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party-blocks.h"

G_BEGIN_DECLS

/* Fills in the names of @block from its head, which must not be empty. */
void rv_block_names_read (RvPartyBlock *block);

G_END_DECLS
