/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Extraction with no model. It replaces the values and rows of @only, or if that is NULL of every
 * document that is being extracted, by the best candidates, and gives them their confidence. */
void rv_filling_fill (RvAssessor *assessor, const RvDocument *only);

G_END_DECLS
