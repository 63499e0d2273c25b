/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "evidence/rv-comparison.h"
#include "evidence/rv-knowledge.h"
#include "evidence/rv-observations.h"

G_BEGIN_DECLS

/* All that an assessment of one transaction goes by: its documents, their pages, the observations
 * and the project's knowledge. Laying out pages takes time, so it is kept while the values change.
 */
typedef struct _RvAssessor RvAssessor;

/* @knowledge must outlive it. */
RvAssessor *rv_assessor_new (const RvKnowledge *knowledge);
void rv_assessor_free (RvAssessor *self);

/* It borrows @documents, which are those of the same transaction every time. */
void rv_assessor_set_documents (RvAssessor *self, RvConfig *config, GPtrArray *documents);

/* The first document whose text it lacks, or NULL. rv_assessor_add_text() takes that text. */
RvDocument *rv_assessor_find_unread (const RvAssessor *self);
void rv_assessor_add_text (RvAssessor *self, RvDocumentText *text);

/* Normalizes the documents and compares them with their pages. Call it after setting them, and
 * after changing a value, a row or a class, before anything is assessed. */
void rv_assessor_update (RvAssessor *self);
gboolean rv_assessor_is_updated (const RvAssessor *self);

const RvConfig *rv_assessor_get_config (const RvAssessor *self);
GPtrArray *rv_assessor_get_documents (const RvAssessor *self);
const RvKnowledge *rv_assessor_get_knowledge (const RvAssessor *self);
RvObservations *rv_assessor_get_observations (const RvAssessor *self);
const RvComparison *rv_assessor_compare (const RvAssessor *self, const RvDocument *document);

/* The pages of @document as they would read if it had another class. */
RvEvidence *rv_assessor_read_as (const RvAssessor *self, const RvDocument *document,
                                 const RvClass *klass);

/* Tests the project's rules on the documents as they are. An array of RvRuleResult. */
GArray *rv_assessor_test_rules (const RvAssessor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAssessor, rv_assessor_free)

G_END_DECLS
