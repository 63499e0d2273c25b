/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-detection.h"

G_BEGIN_DECLS

/* Works out from the lines of a page how its paper lay. */

/* The warp under which @lines are level and form rows and columns. */
RvWarp rv_levelling_find_warp (GArray *lines, RvPoint middle);

G_END_DECLS
