/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Asks what to evaluate. It emits "started" () when the user has chosen. */
#define RV_TYPE_EVALUATION_FORM (rv_evaluation_form_get_type ())
G_DECLARE_FINAL_TYPE (RvEvaluationForm, rv_evaluation_form, RV, EVALUATION_FORM, AdwBin)

GtkWidget *rv_evaluation_form_new (const char *const *models);

/* As rv_evaluation_run_async() takes it. */
JsonObject *rv_evaluation_form_read (RvEvaluationForm *self);

G_END_DECLS
