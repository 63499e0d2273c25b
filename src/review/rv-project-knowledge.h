/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-knowledge.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* Answers an assessment's questions from the project's database. Rules ask the same again for every
 * candidate, so it remembers the answers. */
typedef struct _RvProjectKnowledge RvProjectKnowledge;

/* For the transaction @id, which is left out of the history. */
RvProjectKnowledge *rv_project_knowledge_new (RvProject *project, gint64 id);
void rv_project_knowledge_free (RvProjectKnowledge *self);

const RvKnowledge *rv_project_knowledge_get (RvProjectKnowledge *self);

/* For when the project may have changed. */
void rv_project_knowledge_forget (RvProjectKnowledge *self);

/* A question that the database failed to answer got no answer. If there was one, this gives its
 * error, and forgets. */
gboolean rv_project_knowledge_check (RvProjectKnowledge *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvProjectKnowledge, rv_project_knowledge_free)

G_END_DECLS
