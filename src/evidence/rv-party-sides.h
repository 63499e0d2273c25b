/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party.h"

G_BEGIN_DECLS

/* Sets the side of each of @parties that its cues or its signs make sure, and takes from @blocks
 * the cues that turn out to announce something else. @sender is the side that wrote the document,
 * and the other is its addressee. If only position speaks, it sets their likely sides. */
void rv_party_sides_decide (GPtrArray *parties, GPtrArray *blocks, RvSide sender);

G_END_DECLS
