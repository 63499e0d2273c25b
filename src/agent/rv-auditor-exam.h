/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* Puts the cases that come with the app to @model, through the forms of real audits, and sets
 * @marks. An answer of no use is a wrong one. It returns FALSE, and leaves @marks alone, only if
 * the model could not be asked. */
gboolean rv_auditor_exam_take (RvLlm *llm, const RvModel *model, RvMarks *marks,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
