/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Finds the words that a person points at or searches for on the pages. Only visible text
 * counts. */

/* The words in @place, or NULL. A place without an area is a click, which takes the whole date,
 * amount or IBAN under it if @field holds such a thing, and otherwise one word. */
char *rv_picking_read (RvEvidence *evidence, const RvField *field, RvPlace place);

/* An RvPlace wherever @text stands, in any case, in reading order. */
GArray *rv_picking_find (RvEvidence *evidence, const char *text);

G_END_DECLS
