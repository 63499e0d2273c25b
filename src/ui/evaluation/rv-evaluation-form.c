/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/evaluation/rv-evaluation-form.h"

#include "ui/rv-compat.h"

#include <glib/gi18n.h>

struct _RvEvaluationForm
{
  AdwBin parent_instance;

  AdwActionRow *set_row;
  GtkSwitch *extracts;
  GtkSwitch *plants;
  GtkSpinButton *sample;
  AdwComboRow *configuration;
  AdwComboRow *reviewer;
  GtkStringList *reviewers; /* an item for each of runners[], then the models */
  AdwComboRow *auditor;

  GFile *folder; /* NULL for the demo's documents */
};

G_DEFINE_FINAL_TYPE (RvEvaluationForm, rv_evaluation_form, ADW_TYPE_BIN)

static guint started_signal;

/* These are in the order of the choices in their combo rows. */
static const char *const runners[] = { NULL, "rules", "page_check" };
static const char *const auditors[] = { NULL, "off", "report_only", "fix_and_block" };

static void
on_folder_chosen (GtkWidget *widget, GFile *folder)
{
  RvEvaluationForm *self = RV_EVALUATION_FORM (widget);
  g_autofree char *base = g_file_get_basename (folder);
  g_autofree char *name = g_filename_display_name (base);
  g_autofree char *markup = g_markup_escape_text (name, -1);

  g_set_object (&self->folder, folder);
  adw_action_row_set_subtitle (self->set_row, markup);
}

static void
choose_folder (GtkWidget *widget)
{
  rv_compat_choose_folder (widget, _ ("Choose an Evaluation Set"), on_folder_chosen);
}

static void
start (RvEvaluationForm *self)
{
  gtk_spin_button_update (self->sample);
  g_signal_emit (self, started_signal, 0);
}

static gboolean
show_sample (GtkSpinButton *button)
{
  if (gtk_spin_button_get_value_as_int (button) > 0)
    return FALSE;

  gtk_editable_set_text (GTK_EDITABLE (button), C_ ("cases", "All"));
  return TRUE;
}

static void
rv_evaluation_form_finalize (GObject *object)
{
  g_clear_object (&RV_EVALUATION_FORM (object)->folder);

  G_OBJECT_CLASS (rv_evaluation_form_parent_class)->finalize (object);
}

static void
rv_evaluation_form_class_init (RvEvaluationFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_evaluation_form_finalize;

  started_signal = g_signal_new ("started", RV_TYPE_EVALUATION_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/evaluation/rv-evaluation-form.ui");
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, set_row);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, extracts);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, plants);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, sample);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, configuration);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, reviewer);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, reviewers);
  gtk_widget_class_bind_template_child (widget_class, RvEvaluationForm, auditor);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, show_sample);
  gtk_widget_class_bind_template_callback (widget_class, start);
}

static void
rv_evaluation_form_init (RvEvaluationForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  show_sample (self->sample);
}

GtkWidget *
rv_evaluation_form_new (const char *const *models)
{
  RvEvaluationForm *self = g_object_new (RV_TYPE_EVALUATION_FORM, NULL);

  gtk_string_list_splice (self->reviewers, G_N_ELEMENTS (runners), 0, models);
  return GTK_WIDGET (self);
}

RvEvaluationRequest *
rv_evaluation_form_read (RvEvaluationForm *self)
{
  guint reviewer;
  RvEvaluationRequest *request;

  g_return_val_if_fail (RV_IS_EVALUATION_FORM (self), NULL);

  request = rv_evaluation_request_new (0);
  reviewer = adw_combo_row_get_selected (self->reviewer);
  request->set_uri = self->folder != NULL ? g_file_get_uri (self->folder) : NULL;
  request->plan.extracts = gtk_switch_get_active (self->extracts);
  request->plan.plants = gtk_switch_get_active (self->plants);
  request->plan.sample = (guint) gtk_spin_button_get_value_as_int (self->sample);
  request->plan.published = adw_combo_row_get_selected (self->configuration) == 1;
  request->plan.auditor = auditors[adw_combo_row_get_selected (self->auditor)];
  if (reviewer < G_N_ELEMENTS (runners))
    request->plan.runner = runners[reviewer];
  else
    request->model = g_strdup (gtk_string_list_get_string (self->reviewers, reviewer));
  return request;
}
