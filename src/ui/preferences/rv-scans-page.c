/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-scans-page.h"

#include "llm/rv-downloads.h"
#include "store/rv-app-settings.h"
#include "ui/preferences/rv-setting-row.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvScansPage
{
  AdwPreferencesPage parent_instance;

  AdwActionRow *status_row;
  GtkWidget *download_row;
  GtkWidget *download_button;
  GtkWidget *cancel_button;
  GtkProgressBar *progress_bar;
  GtkWidget *problem_label;
  AdwPreferencesGroup *folder_group;
  GtkWidget *folder_row; /* NULL until the settings are read */

  RvOcrSetup *setup;
  RvSettingValues *values;
};

G_DEFINE_FINAL_TYPE (RvScansPage, rv_scans_page, ADW_TYPE_PREFERENCES_PAGE)

static const char *
explain (const RvOcrStatus *status)
{
  if (status->state == RV_OCR_STATE_NO_RUNTIME)
    return _ ("Install it and build Reviewer again, or use the Flatpak.");
  return status->cause;
}

static void
show_folder (RvScansPage *self, JsonObject *settings)
{
  rv_setting_values_update (self->values, settings, NULL);
  if (self->folder_row != NULL)
    return;

  self->folder_row =
      rv_setting_row_new (self->values, rv_settings_find (RV_GROUP_OCR, "models"), "ocr", NULL);
  adw_preferences_group_add (self->folder_group, self->folder_row);
}

static void
update (RvScansPage *self)
{
  const RvOcrStatus *status = rv_ocr_setup_get_status (self->setup);
  JsonObject *settings = rv_ocr_setup_get_settings (self->setup);
  double progress = rv_ocr_setup_get_progress (self->setup);

  if (status == NULL)
    return;

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->status_row),
                                 rv_ocr_status_describe (status));
  adw_action_row_set_subtitle (self->status_row, explain (status) != NULL ? explain (status) : "");
  rv_label_show_text (self->problem_label, rv_ocr_setup_get_failure (self->setup));

  gtk_widget_set_visible (self->download_row,
                          progress >= 0 || rv_ocr_status_wants_download (status));
  gtk_widget_set_visible (self->download_button, progress < 0);
  gtk_widget_set_visible (self->cancel_button, progress >= 0);
  gtk_widget_set_visible (GTK_WIDGET (self->progress_bar), progress >= 0);
  gtk_progress_bar_set_fraction (self->progress_bar, MAX (progress, 0));

  if (settings != NULL && settings != rv_setting_values_get_root (self->values))
    show_folder (self, settings);
}

static void
download (RvScansPage *self)
{
  rv_ocr_setup_download (self->setup);
  gtk_widget_grab_focus (self->cancel_button);
}

static void
cancel (RvScansPage *self)
{
  rv_ocr_setup_stop_download (self->setup);
}

static void
rv_scans_page_finalize (GObject *object)
{
  g_object_unref (RV_SCANS_PAGE (object)->setup);
  g_object_unref (RV_SCANS_PAGE (object)->values);

  G_OBJECT_CLASS (rv_scans_page_parent_class)->finalize (object);
}

static void
rv_scans_page_class_init (RvScansPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_scans_page_finalize;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-scans-page.ui");
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, status_row);
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, download_row);
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, download_button);
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, problem_label);
  gtk_widget_class_bind_template_child (widget_class, RvScansPage, folder_group);
  gtk_widget_class_bind_template_callback (widget_class, download);
  gtk_widget_class_bind_template_callback (widget_class, cancel);
}

static void
rv_scans_page_init (RvScansPage *self)
{
  const RvDownload *models = rv_downloads_get_ocr ();
  g_autofree char *size = g_format_size (rv_download_get_pinned_size (models));
  /* Translators: a size, a licence, and the name of a publisher */
  g_autofree char *source = g_strdup_printf (_ ("%s, licence %s, from %s on Hugging Face"), size,
                                             models->licence, models->repository);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->values = rv_setting_values_new ();
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->download_row), source);
  rv_configuring_bind (self->download_button, "sensitive");
  rv_configuring_bind (self->folder_group, "sensitive");
}

AdwPreferencesPage *
rv_scans_page_new (RvOcrSetup *setup)
{
  RvScansPage *self = g_object_new (RV_TYPE_SCANS_PAGE, NULL);

  self->setup = g_object_ref (setup);
  g_signal_connect_object (setup, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->values, "edited", G_CALLBACK (rv_ocr_setup_set), setup,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "map", G_CALLBACK (rv_ocr_setup_check), setup, G_CONNECT_SWAPPED);
  update (self);
  return ADW_PREFERENCES_PAGE (self);
}
