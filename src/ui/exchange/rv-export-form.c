/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-export-form.h"

#include "core/rv-json.h"
#include "ui/preferences/rv-setting-row.h"
#include "ui/rv-compat.h"

#include <glib/gi18n.h>

#define STYLE_KEY "export-style"

struct _RvExportForm
{
  AdwBin parent_instance;

  AdwPreferencesGroup *group;
  GtkWidget *save_button;

  GtkWidget *owner; /* outlives the dialog */
  GtkWidget *dialog;
  GSettings *settings;
  RvSettingValues *values;
  RvExportStyleChosen callback;
};

G_DEFINE_FINAL_TYPE (RvExportForm, rv_export_form, ADW_TYPE_BIN)

/* Returns the stored export format, which has the same settings as an Export step. */
static JsonObject *
load_settings (GSettings *settings)
{
  g_autofree char *json = g_settings_get_string (settings, STYLE_KEY);
  g_autoptr (JsonObject) stored = rv_json_parse_object (json, -1, NULL);
  JsonObject *fresh;

  if (stored != NULL && rv_settings_complete (stored, RV_GROUP_EXPORT_STEP, NULL))
    return g_steal_pointer (&stored);

  fresh = json_object_new ();
  json_object_set_string_member (fresh, "type", "export");
  rv_settings_complete (fresh, RV_GROUP_EXPORT_STEP, NULL);
  return fresh;
}

RvExportStyle
rv_export_form_read_style (GSettings *settings)
{
  g_autoptr (JsonObject) stored = load_settings (settings);

  return rv_export_style_read (stored);
}

static void
on_edited (RvExportForm *self, const char *key, JsonNode *value)
{
  g_autoptr (JsonObject) root = json_object_ref (rv_setting_values_get_root (self->values));
  g_autofree char *json = NULL;

  rv_json_assign (root, key, json_node_copy (value));
  rv_setting_values_update (self->values, root, NULL);
  json = rv_json_print_object (root, FALSE);
  g_settings_set_string (self->settings, STYLE_KEY, json);
}

static void
on_save_clicked (RvExportForm *self)
{
  RvExportStyleChosen callback = self->callback;
  GtkWidget *owner = self->owner;

  rv_compat_close_dialog (self->dialog);
  callback (owner);
}

static void
rv_export_form_finalize (GObject *object)
{
  g_object_unref (RV_EXPORT_FORM (object)->settings);
  g_object_unref (RV_EXPORT_FORM (object)->values);

  G_OBJECT_CLASS (rv_export_form_parent_class)->finalize (object);
}

static void
rv_export_form_class_init (RvExportFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_export_form_finalize;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/exchange/rv-export-form.ui");
  gtk_widget_class_bind_template_child (widget_class, RvExportForm, group);
  gtk_widget_class_bind_template_child (widget_class, RvExportForm, save_button);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
}

static void
rv_export_form_init (RvExportForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->values = rv_setting_values_new ();
  g_signal_connect_object (self->values, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
}

void
rv_export_form_present (GtkWidget *owner, GSettings *settings, RvExportStyleChosen callback)
{
  static const char *const keys[] = { "format", "csv.rows", "csv.separator", "csv.decimal_mark" };
  RvExportForm *self = g_object_new (RV_TYPE_EXPORT_FORM, NULL);
  g_autoptr (JsonObject) root = load_settings (settings);

  self->owner = owner;
  self->settings = g_object_ref (settings);
  self->callback = callback;
  rv_setting_values_update (self->values, root, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    adw_preferences_group_add (
        self->group, rv_setting_row_new (
                         self->values, rv_settings_find (RV_GROUP_EXPORT_STEP, keys[i]), "", NULL));

  self->dialog = rv_compat_show_sheet (owner, _ ("Export"), GTK_WIDGET (self));
  gtk_widget_grab_focus (self->save_button);
}
