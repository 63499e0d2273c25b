/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

G_BEGIN_DECLS

/* Called on the same thread when a phase begins, with a sentence for a person. */
typedef void (*RvPhaseFunc) (const char *phase, gpointer user_data);

/* Asks the model what it can do and notes that in @model, for the caller to store. It blocks, and
 * on failure changes nothing. @begin_phase is nullable. */
gboolean rv_model_probe (RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                         GCancellable *cancellable, GError **error);

G_END_DECLS
