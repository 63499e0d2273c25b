/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/evaluation/rv-evaluation-request.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A form that asks what to evaluate. It emits "started" () when the user has chosen. */
#define RV_TYPE_EVALUATION_FORM (rv_evaluation_form_get_type ())
G_DECLARE_FINAL_TYPE (RvEvaluationForm, rv_evaluation_form, RV, EVALUATION_FORM, AdwBin)

GtkWidget *rv_evaluation_form_new (const char *const *models);

RvEvaluationRequest *rv_evaluation_form_read (RvEvaluationForm *self);

G_END_DECLS
