/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* One document as it would be with other values or rows, on which to test the rules. It shares all
 * else with the real one, which stays as it is and must not change meanwhile. */
typedef struct _RvWhatIf RvWhatIf;

RvWhatIf *rv_what_if_new (const RvAssessor *assessor, const RvDocument *document);
void rv_what_if_free (RvWhatIf *self);

/* @slot is of the real document. @value is canonical or NULL, and is borrowed. */
void rv_what_if_set (RvWhatIf *self, const RvSlot *slot, const char *value);

/* The same, and the stand-ins that so far have the slot's value get the new one too. */
void rv_what_if_set_with_stand_ins (RvWhatIf *self, const RvSlot *slot, const char *value);

void rv_what_if_add_row (RvWhatIf *self, RvRow *row);
void rv_what_if_remove_row (RvWhatIf *self, const RvRow *row);

/* An array of RvRuleResult, whose pointers last as long as @self. While no row is added or removed,
 * every such array has its results in the order of rv_assessor_test_rules(). */
GArray *rv_what_if_test (const RvWhatIf *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvWhatIf, rv_what_if_free)

G_END_DECLS
