/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-recognition.h"

G_BEGIN_DECLS

/* The model knows no words, so it may read "Tota1" or "RMO.08". This takes its second guess where
 * only that fits the characters around it. @read has an array of RvLineCharacter for each line of
 * a page. */
void rv_spelling_mend (GPtrArray *read);

G_END_DECLS
