/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-local-setup.h"

#include "llm/rv-hub.h"
#include "llm/rv-local.h"
#include "llm/rv-own-server.h"
#include "ui/preferences/rv-local-install.h"
#include "ui/rv-compat.h"

#include <glib/gi18n.h>

#define PROGRESS_MS 150

struct _RvLocalSetup
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwPreferencesGroup *running_group;
  AdwPreferencesGroup *download_group;
  GtkLabel *problem_label;
  GtkLabel *stage_label;
  GtkLabel *detail_label;
  GtkProgressBar *progress_bar;
  GtkWidget *cancel_button;

  RvModelStore *store;
  GtkWidget *dialog;
  GCancellable *looking;
  GCancellable *working;
  RvLocalInstall *install; /* owned by its task */
  guint progress_source;
};

typedef struct
{
  const RvDownload *download;
  goffset size;
} Measurement;

G_DEFINE_FINAL_TYPE (RvLocalSetup, rv_local_setup, ADW_TYPE_BIN)

static gboolean
show_progress (gpointer data)
{
  RvLocalSetup *self = data;
  int done = g_atomic_int_get (&self->install->kilobytes_done);
  int total = g_atomic_int_get (&self->install->kilobytes);
  g_autofree char *done_text = g_format_size ((guint64) done * 1000);
  g_autofree char *total_text = g_format_size ((guint64) total * 1000);
  g_autofree char *stage = NULL;
  g_autofree char *detail = NULL;

  if (done < total)
    {
      stage = g_strdup_printf (_ ("Downloading %s"), self->install->download->title);
      /* Translators: two sizes, as in “1.2 GB of 2.7 GB” */
      detail = g_strdup_printf (_ ("%s of %s. If you cancel, you can resume later."), done_text,
                                total_text);
      gtk_progress_bar_set_fraction (self->progress_bar, (double) done / total);
    }
  else
    gtk_progress_bar_pulse (self->progress_bar);

  gtk_label_set_text (self->stage_label, stage != NULL ? stage : _ ("Preparing the Model"));
  gtk_label_set_text (self->detail_label,
                      detail != NULL ? detail : _ ("Starting and testing it can take minutes."));
  return G_SOURCE_CONTINUE;
}

static void
stop_work (RvLocalSetup *self)
{
  g_cancellable_cancel (self->working);
  g_clear_object (&self->working);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  self->install = NULL;
}

static void
show_choices (RvLocalSetup *self)
{
  stop_work (self);
  gtk_stack_set_visible_child_name (self->stack, "choices");
}

/* The widgets may be gone once the task is cancelled, so each callback checks this first. */
static gboolean
is_cancelled (GAsyncResult *result)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)));
}

static void
on_set_up (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvLocalSetup *self = user_data;
  g_autoptr (GError) error = NULL;

  if (is_cancelled (result))
    return;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      show_choices (self);
      gtk_label_set_text (self->problem_label, error->message);
      gtk_widget_set_visible (GTK_WIDGET (self->problem_label), TRUE);
      return;
    }

  stop_work (self);
  rv_model_store_run (self->store, RV_MODEL_JOB_ANNOUNCE, NULL, NULL, NULL, NULL);
  rv_compat_close_dialog (self->dialog);
}

/* Takes ownership of the members of @install. */
static void
set_up (RvLocalSetup *self, RvLocalInstall install)
{
  g_autoptr (GTask) task = NULL;

  stop_work (self);
  self->working = g_cancellable_new ();
  self->install = g_memdup2 (&install, sizeof install);
  task = g_task_new (NULL, self->working, on_set_up, self);
  g_task_set_task_data (task, self->install, (GDestroyNotify) rv_local_install_free);
  rv_worker_run_alone (NULL, task, rv_local_install_run);
  self->progress_source = g_timeout_add (PROGRESS_MS, show_progress, self);

  show_progress (self);
  gtk_widget_set_visible (GTK_WIDGET (self->problem_label), FALSE);
  gtk_stack_set_visible_child_name (self->stack, "progress");
  gtk_widget_grab_focus (self->cancel_button);
}

static void
on_file_chosen (GtkWidget *owner, GListModel *files)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  if (file != NULL)
    set_up (RV_LOCAL_SETUP (owner),
            (RvLocalInstall){ .path = g_file_is_native (file) ? g_file_get_path (file)
                                                              : g_file_get_uri (file) });
}

static void
choose_file (RvLocalSetup *self)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("GGUF Models"));
  gtk_file_filter_add_suffix (filter, "gguf");
  rv_compat_open_files (GTK_WIDGET (self), _ ("Choose a Model"), filter, on_file_chosen);
}

/* The model or the download that a button stands for is in its object data. */
static void
on_choice_clicked (RvLocalSetup *self, GObject *button)
{
  const RvModel *model = g_object_get_data (button, "model");

  set_up (self, (RvLocalInstall){ .download = g_object_get_data (button, "download"),
                                  .model = model != NULL ? rv_model_copy (model) : NULL });
}

static void
set_subtitle (AdwActionRow *row, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_action_row_set_subtitle (row, markup);
}

/* Returns the row's button. */
static GtkWidget *
add_choice (RvLocalSetup *self, AdwPreferencesGroup *group, const char *title, const char *subtitle,
            const char *verb)
{
  g_autofree char *markup = g_markup_escape_text (title, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", markup, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", verb, "valign", GTK_ALIGN_CENTER, NULL);

  set_subtitle (ADW_ACTION_ROW (row), subtitle);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  title, -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_choice_clicked), self);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  adw_preferences_group_add (group, row);
  return button;
}

static gboolean
list_in_thread (RvProject *project, gpointer running, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) found = rv_local_list_running (cancellable);

  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add (running, rv_model_copy (found->pdata[i]));
  return TRUE;
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvLocalSetup *self = user_data;
  const GPtrArray *running = g_task_get_task_data (G_TASK (result));

  if (is_cancelled (result))
    return;

  adw_preferences_group_set_description (
      self->running_group,
      running->len > 0 ? NULL : _ ("No Ollama, llama-server or LM Studio offers a model"));

  for (guint i = 0; i < running->len; i++)
    {
      const RvModel *model = running->pdata[i];
      GtkWidget *button =
          add_choice (self, self->running_group, model->name, model->url, _ ("Use"));

      g_object_set_data_full (G_OBJECT (button), "model", rv_model_copy (model),
                              (GDestroyNotify) rv_model_free);
    }
}

/* Asks for the size of a download. It also fails if no installed model server could run that
 * model. */
static gboolean
measure_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Measurement *measurement = data;
  g_autofree char *program =
      rv_own_server_find_program (measurement->download->gguf != NULL, error);

  if (program == NULL)
    return FALSE;

  measurement->size = rv_hub_measure (measurement->download, cancellable, error);
  return measurement->size >= 0;
}

static void
on_measured (GObject *source, GAsyncResult *result, gpointer button)
{
  const Measurement *measurement = g_task_get_task_data (G_TASK (result));
  const RvDownload *download = measurement->download;
  g_autofree char *size = g_format_size (MAX (measurement->size, 0));
  /* Translators: what a model is good for, its size, and the name of its licence */
  g_autofree char *facts =
      g_strdup_printf (_ ("%s\n%s, licence %s"), _ (download->summary), size, download->licence);
  g_autoptr (GError) error = NULL;

  if (is_cancelled (result))
    return;

  g_task_propagate_boolean (G_TASK (result), &error);
  set_subtitle (ADW_ACTION_ROW (gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW)),
                error != NULL ? error->message : facts);
  gtk_widget_set_sensitive (button, error == NULL);
}

static void
measure (RvLocalSetup *self, const RvDownload *download, GtkWidget *button)
{
  g_autoptr (GTask) task = g_task_new (NULL, self->looking, on_measured, button);

  g_task_set_task_data (task, g_memdup2 (&(Measurement){ download }, sizeof (Measurement)), g_free);
  rv_worker_run_alone (NULL, task, measure_in_thread);
}

static void
list_choices (RvLocalSetup *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, self->looking, on_listed, self);
  guint n_downloads;
  const RvDownload *downloads = rv_downloads_list (&n_downloads);

  g_task_set_task_data (task, g_ptr_array_new_with_free_func ((GDestroyNotify) rv_model_free),
                        (GDestroyNotify) g_ptr_array_unref);
  rv_worker_run_alone (NULL, task, list_in_thread);

  for (guint i = 0; i < n_downloads; i++)
    {
      GtkWidget *button = add_choice (self, self->download_group, downloads[i].title,
                                      _ ("Asking for its size…"), _ ("Download"));

      g_object_set_data (G_OBJECT (button), "download", (gpointer) &downloads[i]);
      gtk_widget_set_sensitive (button, FALSE);
      if (i == 0)
        gtk_widget_add_css_class (button, "suggested-action");
      measure (self, &downloads[i], button);
    }
}

static void
rv_local_setup_unroot (GtkWidget *widget)
{
  RvLocalSetup *self = RV_LOCAL_SETUP (widget);

  g_cancellable_cancel (self->looking);
  stop_work (self);

  GTK_WIDGET_CLASS (rv_local_setup_parent_class)->unroot (widget);
}

static void
rv_local_setup_finalize (GObject *object)
{
  RvLocalSetup *self = RV_LOCAL_SETUP (object);

  stop_work (self);
  g_object_unref (self->looking);
  g_object_unref (self->store);

  G_OBJECT_CLASS (rv_local_setup_parent_class)->finalize (object);
}

static void
rv_local_setup_class_init (RvLocalSetupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_local_setup_finalize;
  widget_class->unroot = rv_local_setup_unroot;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-local-setup.ui");
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, stack);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, running_group);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, download_group);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, problem_label);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, stage_label);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, detail_label);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, RvLocalSetup, cancel_button);
  gtk_widget_class_bind_template_callback (widget_class, choose_file);
  gtk_widget_class_bind_template_callback (widget_class, show_choices);
}

static void
rv_local_setup_init (RvLocalSetup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->looking = g_cancellable_new ();
}

void
rv_local_setup_present (GtkWidget *parent, RvModelStore *store)
{
  RvLocalSetup *self = g_object_new (RV_TYPE_LOCAL_SETUP, NULL);

  self->store = g_object_ref (store);
  self->dialog = rv_compat_show_sheet (parent, _ ("Set Up a Local Model"), GTK_WIDGET (self));
  list_choices (self);
}
