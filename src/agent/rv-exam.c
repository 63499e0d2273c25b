/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-exam.h"

#include <glib/gi18n.h>

#include "agent/rv-auditor-exam.h"
#include "agent/rv-witness-exam.h"
#include "llm/rv-local.h"

static const struct
{
  const char *phase;
  gboolean (*take) (RvLlm *llm, const RvModel *model, RvMarks *marks, GCancellable *cancellable,
                    GError **error);
} exams[] = {
  [RV_DUTY_WITNESS] = { N_ ("Examining it as a witness"), rv_witness_exam_take },
  [RV_DUTY_AUDITOR] = { N_ ("Examining it as an Auditor"), rv_auditor_exam_take },
};

static gboolean
examine (RvModel *model, RvPhaseFunc begin_phase, gpointer user_data, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (RvLlm) llm = rv_llm_new (model, cancellable, error);

  for (gsize duty = 0; llm != NULL && duty < G_N_ELEMENTS (exams); duty++)
    {
      g_autoptr (GError) cause = NULL;

      if (begin_phase != NULL)
        begin_phase (_ (exams[duty].phase), user_data);
      if (exams[duty].take (llm, model, &model->marks[duty], cancellable, &cause))
        continue;

      /* A server that refuses the exam's requests, as one without schemas does, may serve an agent.
       */
      if (!rv_llm_error_is_refusal (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      model->marks[duty] = (RvMarks){ 0 };
    }
  return llm != NULL;
}

gboolean
rv_exam_test_model (RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                    GCancellable *cancellable, GError **error)
{
  return rv_model_probe (model, begin_phase, user_data, cancellable, error) &&
         examine (model, begin_phase, user_data, cancellable, error);
}

RvModel *
rv_exam_set_up_local (const RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (RvModel) stored = rv_local_set_up (model, begin_phase, user_data, cancellable, error);

  return stored != NULL && examine (stored, begin_phase, user_data, cancellable, error) &&
                 rv_models_store_findings (stored, error)
             ? g_steal_pointer (&stored)
             : NULL;
}
