/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-models.h"

G_BEGIN_DECLS

/* Asks the model what it can do and notes that in @model, for the caller to store. It blocks, and
 * on failure changes nothing. */
gboolean rv_model_probe (RvModel *model, GCancellable *cancellable, GError **error);

G_END_DECLS
