/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-probe.h"

G_BEGIN_DECLS

/* The whole test of a model: rv_model_probe(), and then the exams that qualify it as a witness and
 * as an Auditor. These block, and @begin_phase is nullable. */

/* Notes the results in @model, for the caller to store. */
gboolean rv_exam_test_model (RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                             GCancellable *cancellable, GError **error);

/* As rv_local_set_up(). A model whose exam is interrupted stays, unexamined. */
RvModel *rv_exam_set_up_local (const RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                               GCancellable *cancellable, GError **error);

G_END_DECLS
