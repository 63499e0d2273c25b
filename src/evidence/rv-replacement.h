/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Why an agent's putting @new in the place of @old may overwrite a true value, as the end of a
 * sentence. NULL if nothing suggests that. Both are canonical, and @old is nullable. */
RvMessage *rv_replacement_doubt (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                                 const char *new);

/* Whether the pages show a value that @old may be a misreading of, by a label that the class does
 * not know. */
gboolean rv_replacement_has_unassigned_respelling (const RvComparison *comparison,
                                                   const RvSlot *slot, const char *old);

/* Whether @slot is a date's, and another header field has @value. */
gboolean rv_replacement_is_date_of_other_field (const RvSlot *slot, const char *value);

G_END_DECLS
