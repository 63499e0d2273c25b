/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* A reading is what a text means. Some texts have two, as 03/04/2026 and 1.234 do. */

/* The canonical form of @text, which is nullable. Of two readings it takes the one that the pages
 * show, or else the one that their spelling of other values implies. If neither settles it, @other
 * gets the second. */
char *rv_reading_of_text (RvEvidence *evidence, const RvField *field, const char *text,
                          char **other);

/* The same for the text in @slot, which keeps both readings while it is contested. */
char *rv_reading_of_slot (RvEvidence *evidence, const RvSlot *slot, char **other);

/* What @slot held before any agent changed it. Nullable. */
char *rv_reading_of_original (RvEvidence *evidence, const RvSlot *slot);

/* Whether the pages show @value somewhere in a spelling that has no other reading. */
gboolean rv_reading_is_certain (RvEvidence *evidence, const RvField *field, const char *value);

G_END_DECLS
