/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-models-page.h"

#include "store/rv-app-settings.h"
#include "ui/preferences/rv-local-setup.h"
#include "ui/preferences/rv-model-editor.h"
#include "ui/preferences/rv-model-row.h"

#include <glib/gi18n.h>

struct _RvModelsPage
{
  AdwPreferencesPage parent_instance;

  GtkWidget *list_group;
  GtkListBox *list;
  GtkWidget *empty_group;
  GtkWidget *problem_group;
  AdwStatusPage *problem_page;

  RvModelStore *store;
  AdwToast *undo_toast;
};

G_DEFINE_FINAL_TYPE (RvModelsPage, rv_models_page, ADW_TYPE_PREFERENCES_PAGE)

static guint toast_signal;

static const RvModel *
find_model (RvModelsPage *self, const char *name)
{
  GPtrArray *models = rv_model_store_get_models (self->store);

  for (guint i = 0; models != NULL && i < models->len; i++)
    if (g_str_equal (((RvModel *) models->pdata[i])->name, name))
      return models->pdata[i];
  return NULL;
}

static const char *
get_name_at (RvModelsPage *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);

  return row != NULL ? rv_model_row_get_model (RV_MODEL_ROW (row))->name : NULL;
}

/* A model keeps its row, so that a test that is running in the row goes on. */
static void
sync_rows (RvModelsPage *self, GPtrArray *models)
{
  for (int i = 0; get_name_at (self, i) != NULL;)
    if (find_model (self, get_name_at (self, i)) == NULL)
      gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, i)));
    else
      i++;

  for (int i = 0; models != NULL && i < (int) models->len; i++)
    {
      const RvModel *model = models->pdata[i];

      if (g_strcmp0 (get_name_at (self, i), model->name) != 0)
        gtk_list_box_insert (self->list, GTK_WIDGET (rv_model_row_new (self->store)), i);
      rv_model_row_set_model (RV_MODEL_ROW (gtk_list_box_get_row_at_index (self->list, i)), model);
    }
}

static void
on_loaded (RvModelsPage *self)
{
  GPtrArray *models = rv_model_store_get_models (self->store);
  const char *problem = rv_model_store_get_problem (self->store);
  g_autofree char *markup = g_markup_escape_text (problem != NULL ? problem : "", -1);

  sync_rows (self, models);
  adw_status_page_set_description (self->problem_page, markup);
  gtk_widget_set_visible (self->list_group, models != NULL && models->len > 0);
  gtk_widget_set_visible (self->empty_group, models != NULL && models->len == 0);
  gtk_widget_set_visible (self->problem_group, problem != NULL);
}

static AdwToast *
toast_new (const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  return adw_toast_new (markup);
}

static gboolean
finish_job (RvModelsPage *self, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AdwToast) toast = NULL;

  if (rv_model_store_run_finish (self->store, result, &error))
    return TRUE;

  toast = toast_new (error->message);
  g_signal_emit (self, toast_signal, 0, toast);
  return FALSE;
}

static void
on_job_done (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (RvModelsPage) self = data;

  finish_job (self, result);
}

static void
on_undo_clicked (RvModelsPage *self)
{
  rv_model_store_run (self->store, RV_MODEL_JOB_RESTORE, NULL, NULL, on_job_done,
                      g_object_ref (self));
}

static void
on_toast_dismissed (RvModelsPage *self, AdwToast *toast)
{
  if (self->undo_toast == toast)
    g_clear_object (&self->undo_toast);
}

static void
dismiss_undo (RvModelsPage *self)
{
  g_autoptr (AdwToast) toast = g_steal_pointer (&self->undo_toast);

  if (toast != NULL)
    adw_toast_dismiss (toast);
}

static void
on_removed (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (RvModelsPage) self = data;

  if (!finish_job (self, result))
    dismiss_undo (self);
}

/* Jobs run in order, so Undo can be offered before the removal has ended. */
static void
remove_model (RvModelsPage *self, const RvModel *model)
{
  g_autofree char *text = g_strdup_printf (_ ("“%s” removed"), model->name);

  rv_model_store_run (self->store, RV_MODEL_JOB_REMOVE, model, NULL, on_removed,
                      g_object_ref (self));

  dismiss_undo (self);
  self->undo_toast = toast_new (text);
  adw_toast_set_button_label (self->undo_toast, _ ("_Undo"));
  adw_toast_set_priority (self->undo_toast, ADW_TOAST_PRIORITY_HIGH);
  g_signal_connect_object (self->undo_toast, "button-clicked", G_CALLBACK (on_undo_clicked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->undo_toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  g_signal_emit (self, toast_signal, 0, self->undo_toast);
}

static void
on_model_action (GtkWidget *widget, const char *action, GVariant *name)
{
  RvModelsPage *self = RV_MODELS_PAGE (widget);
  const RvModel *model = find_model (self, g_variant_get_string (name, NULL));

  if (model == NULL)
    return;

  if (g_str_equal (action, "models.edit"))
    rv_model_editor_present (widget, self->store, model);
  else if (g_str_equal (action, "models.remove"))
    remove_model (self, model);
  else
    rv_model_store_run (self->store,
                        g_str_equal (action, "models.toggle") ? RV_MODEL_JOB_TOGGLE
                                                              : RV_MODEL_JOB_MAKE_DEFAULT,
                        model, NULL, on_job_done, g_object_ref (self));
}

static void
add_model (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_model_editor_present (widget, RV_MODELS_PAGE (widget)->store, NULL);
}

static void
set_up_local (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_local_setup_present (widget, RV_MODELS_PAGE (widget)->store);
}

static void
reload (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_model_store_run (RV_MODELS_PAGE (widget)->store, RV_MODEL_JOB_LOAD, NULL, NULL, NULL, NULL);
}

static void
rv_models_page_finalize (GObject *object)
{
  RvModelsPage *self = RV_MODELS_PAGE (object);

  g_object_unref (self->store);
  g_clear_object (&self->undo_toast);

  G_OBJECT_CLASS (rv_models_page_parent_class)->finalize (object);
}

static void
rv_models_page_class_init (RvModelsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_models_page_finalize;

  toast_signal = g_signal_new ("toast", RV_TYPE_MODELS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, ADW_TYPE_TOAST);

  gtk_widget_class_install_action (widget_class, "models.add", NULL, add_model);
  gtk_widget_class_install_action (widget_class, "models.set-up-local", NULL, set_up_local);
  gtk_widget_class_install_action (widget_class, "models.reload", NULL, reload);
  gtk_widget_class_install_action (widget_class, "models.edit", "s", on_model_action);
  gtk_widget_class_install_action (widget_class, "models.make-default", "s", on_model_action);
  gtk_widget_class_install_action (widget_class, "models.toggle", "s", on_model_action);
  gtk_widget_class_install_action (widget_class, "models.remove", "s", on_model_action);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-models-page.ui");
  gtk_widget_class_bind_template_child (widget_class, RvModelsPage, list_group);
  gtk_widget_class_bind_template_child (widget_class, RvModelsPage, list);
  gtk_widget_class_bind_template_child (widget_class, RvModelsPage, empty_group);
  gtk_widget_class_bind_template_child (widget_class, RvModelsPage, problem_group);
  gtk_widget_class_bind_template_child (widget_class, RvModelsPage, problem_page);
}

static void
rv_models_page_init (RvModelsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rv_configuring_bind (self->list_group, "sensitive");
  rv_configuring_bind (self->empty_group, "sensitive");
}

AdwPreferencesPage *
rv_models_page_new (RvModelStore *store)
{
  RvModelsPage *self = g_object_new (RV_TYPE_MODELS_PAGE, NULL);

  self->store = g_object_ref (store);
  g_signal_connect_object (store, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  reload (GTK_WIDGET (self), NULL, NULL);
  return ADW_PREFERENCES_PAGE (self);
}
