/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* What earlier documents of the same issuer say about this one. */

/* The issuer that Memory knows, if the pages show its name where it was before. Nullable. */
char *rv_issuer_history_recognize (const RvAssessor *assessor, const RvDocument *document);

/* Whether Memory has a label or a place for the slot's field. */
gboolean rv_issuer_history_has_field (const RvAssessor *assessor, const RvSlot *slot);

/* Whether the pages show @value where Memory has the slot's field. */
gboolean rv_issuer_history_is_in_place (const RvAssessor *assessor, const RvSlot *slot,
                                        const char *value);

/* Of the issuer's last exported document: what it had in the slot's field, and what Extract noted
 * of it. Both are nullable. */
char *rv_issuer_history_recall (const RvAssessor *assessor, const RvSlot *slot);
RvExtractState *rv_issuer_history_recall_extract_state (const RvAssessor *assessor,
                                                        RvDocument *document);

G_END_DECLS
