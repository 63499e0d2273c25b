/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* A conversation with the default model about a project's lessons and configuration. The model can
 * only propose changes to the draft. It holds no connection, so any one thread may use it at a
 * time. */
typedef struct _RvAssistant RvAssistant;

RvAssistant *rv_assistant_new (void);
void rv_assistant_free (RvAssistant *self);

/* Blocks. The answer has the model's "text", its "turns", and "proposals": each a "key", its
 * "title" in words, the "old" and the "new" value, and a "reason". */
JsonObject *rv_assistant_ask (RvAssistant *self, RvProject *project, const char *question,
                              const RvObserver *observer, GCancellable *cancellable,
                              GError **error);

/* The question behind "Ask the Assistant" on a lesson. */
char *rv_assistant_write_question (JsonObject *lesson);

/* Makes the changes in the draft, all or none. It refuses if one of those settings has changed
 * since they were proposed. */
gboolean rv_assistant_apply (RvProject *project, JsonArray *proposals, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAssistant, rv_assistant_free)

G_END_DECLS
