/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-model-row.h"

#include "agent/rv-exam.h"
#include "ui/preferences/rv-destination.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

struct _RvModelRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *name_label;
  GtkWidget *default_label;
  GtkWidget *disabled_label;
  GtkLabel *id_label;
  GtkBox *facts;
  GtkImage *destination_icon;
  GtkLabel *destination_label;
  GtkSpinner *spinner;
  GtkButton *test_button;
  GtkMenuButton *menu_button;

  RvModelStore *store;
  RvModel *model;
  GCancellable *testing;
  char *failure; /* why the last test failed */
};

G_DEFINE_FINAL_TYPE (RvModelRow, rv_model_row, GTK_TYPE_LIST_BOX_ROW)

static void
add_fact (RvModelRow *self, const char *icon, const char *style, const char *text)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, "valign", GTK_ALIGN_START,
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  if (style != NULL)
    gtk_widget_add_css_class (row, style);
  gtk_box_append (self->facts, row);
}

static void
add_ability (RvModelRow *self, gboolean able, const char *yes, const char *no, const char *style)
{
  add_fact (self, able ? "object-select-symbolic" : "action-unavailable-symbolic",
            able ? NULL : style, able ? yes : no);
}

static void
add_marks (RvModelRow *self, RvDuty duty)
{
  const RvMarks *marks = &self->model->marks[duty];
  g_autofree char *text = rv_marks_describe (marks, duty);

  if (marks->qualification == RV_QUALIFICATION_OVERTURNED)
    add_fact (self, "dialog-warning-symbolic", "warning", text);
  else
    add_ability (self, marks->qualification == RV_QUALIFICATION_PASSED, text, text, NULL);
}

static void
add_findings (RvModelRow *self)
{
  const RvModel *model = self->model;
  int size = (int) MIN (model->context_size, G_MAXINT);
  g_autofree char *context =
      g_strdup_printf (ngettext ("Context of %'d token", "Context of %'d tokens", size), size);

  add_fact (self, "object-select-symbolic", NULL, _ ("Answered its test"));
  for (RvDuty duty = 0; duty < RV_N_DUTIES; duty++)
    add_marks (self, duty);
  if (model->guided)
    add_ability (self, model->calls_tools, _ ("Calls tools"), _ ("Does not call tools"), NULL);
  else
    add_ability (self, model->calls_tools, _ ("Calls tools"),
                 _ ("Does not call tools, so it cannot review"), "error");
  add_ability (self, model->reads_images, _ ("Reads images"),
               _ ("Cannot read images, so it gets pages as text"), NULL);
  add_ability (self, model->gives_reasoning, _ ("Gives its reasoning"), _ ("Gives no reasoning"),
               NULL);
  add_fact (self, "dialog-information-symbolic", NULL,
            size > 0 ? context : _ ("The server does not tell its context size"));
}

static void
show_test (RvModelRow *self)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->facts))) != NULL)
    gtk_box_remove (self->facts, child);

  if (self->testing != NULL)
    add_fact (self, "content-loading-symbolic", NULL,
              _ ("Testing… On this computer, its exams can take minutes."));
  else if (self->failure != NULL)
    add_fact (self, "dialog-error-symbolic", "error", self->failure);
  else if (self->model->tested)
    add_findings (self);
  else
    add_fact (self, "dialog-information-symbolic", NULL,
              _ ("Not tested yet, so it gets pages as text"));

  if (self->testing == NULL && self->model->guided)
    add_fact (self, "dialog-information-symbolic", NULL,
              _ ("Guided: it reviews by answering closed questions"));

  gtk_widget_set_visible (GTK_WIDGET (self->spinner), self->testing != NULL);
  gtk_spinner_set_spinning (self->spinner, self->testing != NULL);
  gtk_button_set_label (self->test_button, self->testing != NULL ? _ ("Stop") : _ ("Test"));
}

static void
stop_test (RvModelRow *self)
{
  g_cancellable_cancel (self->testing);
  g_clear_object (&self->testing);
  g_clear_pointer (&self->failure, g_free);
}

static gboolean
test_in_thread (RvProject *project, gpointer model, GCancellable *cancellable, GError **error)
{
  return rv_exam_test_model (model, NULL, NULL, cancellable, error);
}

static void
end_test (RvModelRow *self, const GError *error)
{
  stop_test (self);
  if (error != NULL)
    self->failure = g_strdup_printf (_ ("The test failed. %s"), error->message);
  show_test (self);
}

static void
on_recorded (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (RvModelRow) self = data;
  g_autoptr (GError) error = NULL;

  rv_model_store_run_finish (RV_MODEL_STORE (store), result, &error);
  if (self->testing != NULL)
    end_test (self, error);
}

static void
on_tested (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  RvModelRow *self = data;

  /* The row may be gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    rv_model_store_run (self->store, RV_MODEL_JOB_RECORD_TEST,
                        g_task_get_task_data (G_TASK (result)), NULL, on_recorded,
                        g_object_ref (self));
  else
    end_test (self, error);
}

static void
on_test_clicked (RvModelRow *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->testing != NULL)
    {
      end_test (self, NULL);
      return;
    }

  self->testing = g_cancellable_new ();
  task = g_task_new (NULL, self->testing, on_tested, self);
  g_task_set_task_data (task, rv_model_copy (self->model), (GDestroyNotify) rv_model_free);
  rv_worker_run_alone (NULL, task, test_in_thread);
  show_test (self);
}

static void
add_item (GMenu *menu, const char *label, const char *action, const char *name)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", name);
  g_menu_append_item (menu, item);
}

static void
show_menu (RvModelRow *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  add_item (menu, _ ("_Edit…"), "models.edit", self->model->name);
  if (!self->model->is_default && self->model->enabled)
    add_item (menu, _ ("Make _Default"), "models.make-default", self->model->name);
  add_item (menu, self->model->enabled ? _ ("Di_sable") : _ ("E_nable"), "models.toggle",
            self->model->name);
  add_item (menu, _ ("_Remove"), "models.remove", self->model->name);
  gtk_menu_button_set_menu_model (self->menu_button, G_MENU_MODEL (menu));
}

static void
rv_model_row_unroot (GtkWidget *widget)
{
  stop_test (RV_MODEL_ROW (widget));

  GTK_WIDGET_CLASS (rv_model_row_parent_class)->unroot (widget);
}

static void
rv_model_row_finalize (GObject *object)
{
  RvModelRow *self = RV_MODEL_ROW (object);

  stop_test (self);
  g_object_unref (self->store);
  rv_model_free (self->model);

  G_OBJECT_CLASS (rv_model_row_parent_class)->finalize (object);
}

static void
rv_model_row_class_init (RvModelRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_model_row_finalize;
  widget_class->unroot = rv_model_row_unroot;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-model-row.ui");
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, default_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, disabled_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, id_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, facts);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, destination_icon);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, destination_label);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, spinner);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, test_button);
  gtk_widget_class_bind_template_child (widget_class, RvModelRow, menu_button);
  gtk_widget_class_bind_template_callback (widget_class, on_test_clicked);
}

static void
rv_model_row_init (RvModelRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

RvModelRow *
rv_model_row_new (RvModelStore *store)
{
  RvModelRow *self = g_object_new (RV_TYPE_MODEL_ROW, NULL);

  self->store = g_object_ref (store);
  return self;
}

const RvModel *
rv_model_row_get_model (RvModelRow *self)
{
  g_return_val_if_fail (RV_IS_MODEL_ROW (self), NULL);

  return self->model;
}

void
rv_model_row_set_model (RvModelRow *self, const RvModel *model)
{
  g_autoptr (RvModel) before = NULL;
  g_autofree char *id = model->file != NULL
                            ? g_strdup (model->file)
                            /* Translators: the ID of a model, and the address of its server */
                            : g_strdup_printf (_ ("%s at %s"), model->id, model->url);

  g_return_if_fail (RV_IS_MODEL_ROW (self));

  before = self->model;
  self->model = rv_model_copy (model);
  if (before != NULL && !rv_model_is_same (before, model))
    stop_test (self);
  if (before == NULL || before->is_default != model->is_default ||
      before->enabled != model->enabled)
    show_menu (self);

  gtk_label_set_text (self->name_label, model->name);
  gtk_label_set_text (self->id_label, id);
  gtk_widget_set_visible (self->default_label, model->is_default);
  gtk_widget_set_visible (self->disabled_label, !model->enabled);
  rv_destination_show (model, self->destination_icon, self->destination_label);
  show_test (self);
}
