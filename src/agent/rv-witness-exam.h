/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* Has @model read the documents of exams/witness.json blind, just as it would read real ones. */
gboolean rv_witness_exam_take (RvLlm *llm, const RvModel *model, RvMarks *marks,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
