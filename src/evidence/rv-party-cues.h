/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-party.h"

G_BEGIN_DECLS

/* Takes from the blocks the cues that turn out to announce something else, and gives each party the
 * side of those that remain. */
void rv_party_cues_follow (RvPartySet *self);

/* If cues give @side to two firms, one of the cues means something else, and neither counts. */
void rv_party_cues_undo_conflict (RvPartySet *self, RvSide side);

G_END_DECLS
