/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/catalogs/rv-vendor-list-form.h"

#include "core/rv-json.h"
#include "exchange/rv-catalog-import.h"
#include "store/rv-app-settings.h"
#include "ui/rv-compat.h"

#include <glib/gi18n.h>

#define RV_TYPE_VENDOR_LIST_FORM (rv_vendor_list_form_get_type ())
G_DECLARE_FINAL_TYPE (RvVendorListForm, rv_vendor_list_form, RV, VENDOR_LIST_FORM, AdwBin)

struct _RvVendorListForm
{
  AdwBin parent_instance;

  AdwComboRow *name_row;
  GtkStringList *titles; /* the columns' titles, after a placeholder item */
  AdwPreferencesGroup *iban_group;
  GtkWidget *replacement;
  GtkWidget *use_button;

  GPtrArray *iban_checks;
  char *name;
  GStrv columns;
  GtkWidget *owner;
  GtkWidget *dialog;
  RvProjectTasks *tasks;
  RvProjectTaskDone done;
};

G_DEFINE_FINAL_TYPE (RvVendorListForm, rv_vendor_list_form, ADW_TYPE_BIN)

void
rv_vendor_list_form_describe (JsonObject *object, const RvCatalog *catalog)
{
  gboolean is_vendor_list = catalog->uses != NULL;
  GPtrArray *uses = is_vendor_list ? catalog->uses : catalog->likely_uses;
  const RvCatalogUse *name = rv_catalog_uses_find (uses, "name");
  const RvCatalogUse *iban = rv_catalog_uses_find (uses, "iban");
  JsonArray *has_iban = rv_json_add_array (object, "has_iban");

  for (int i = 0; catalog->columns[i] != NULL; i++)
    json_array_add_boolean_element (has_iban, rv_catalog_use_has_column (iban, i));
  if (name->columns->len > 0)
    json_object_set_int_member (object, "name_column", g_array_index (name->columns, int, 0));

  rv_json_put_flag (object, "is_vendor_list", is_vendor_list);
  rv_json_put_flag (object, "needs_choice",
                    is_vendor_list
                        ? !rv_catalog_use_is_matched (name) || !rv_catalog_use_is_matched (iban)
                        : rv_catalog_looks_like_vendors (catalog->name, uses));
}

static gboolean
use_catalog (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (RvCatalog) catalog =
      rv_configuring_check (error)
          ? rv_catalog_use_for_vendors (project, rv_json_string (data, "name"),
                                        rv_json_string (data, "choices"), error)
          : NULL;

  return catalog != NULL;
}

static void
on_use_clicked (RvVendorListForm *self)
{
  g_autoptr (GString) choices = g_string_new (NULL);
  JsonObject *data = json_object_new ();

  g_string_printf (choices,
                   "name=%s,iban=", self->columns[adw_combo_row_get_selected (self->name_row) - 1]);
  for (guint i = 0; i < self->iban_checks->len; i++)
    if (gtk_check_button_get_active (self->iban_checks->pdata[i]))
      g_string_append_printf (choices, ",iban=%s", self->columns[i]);

  json_object_set_string_member (data, "name", self->name);
  json_object_set_string_member (data, "choices", choices->str);
  rv_project_tasks_write (self->tasks, self->owner, use_catalog, data, self->done);
  rv_compat_close_dialog (self->dialog);
}

static void
on_name_chosen (RvVendorListForm *self)
{
  gtk_widget_set_sensitive (self->use_button, adw_combo_row_get_selected (self->name_row) > 0);
}

static void
add_column (RvVendorListForm *self, const char *title, gboolean has_iban)
{
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "active", has_iban, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), check);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), check);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  adw_preferences_group_add (self->iban_group, row);
  g_ptr_array_add (self->iban_checks, check);
  gtk_string_list_append (self->titles, title);
}

static void
rv_vendor_list_form_dispose (GObject *object)
{
  RvVendorListForm *self = RV_VENDOR_LIST_FORM (object);

  if (self->name_row != NULL)
    g_signal_handlers_disconnect_by_data (self->name_row, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_VENDOR_LIST_FORM);
  g_clear_pointer (&self->iban_checks, g_ptr_array_unref);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->columns, g_strfreev);
  g_clear_object (&self->tasks);

  G_OBJECT_CLASS (rv_vendor_list_form_parent_class)->dispose (object);
}

static void
rv_vendor_list_form_class_init (RvVendorListFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_vendor_list_form_dispose;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/catalogs/rv-vendor-list-form.ui");
  gtk_widget_class_bind_template_child (widget_class, RvVendorListForm, name_row);
  gtk_widget_class_bind_template_child (widget_class, RvVendorListForm, titles);
  gtk_widget_class_bind_template_child (widget_class, RvVendorListForm, iban_group);
  gtk_widget_class_bind_template_child (widget_class, RvVendorListForm, replacement);
  gtk_widget_class_bind_template_child (widget_class, RvVendorListForm, use_button);
  gtk_widget_class_bind_template_callback (widget_class, on_use_clicked);
}

static void
rv_vendor_list_form_init (RvVendorListForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->iban_checks = g_ptr_array_new ();
  g_signal_connect_swapped (self->name_row, "notify::selected", G_CALLBACK (on_name_chosen), self);
}

void
rv_vendor_list_form_show (GtkWidget *owner, RvProjectTasks *tasks, JsonObject *catalog,
                          gboolean replaces, RvProjectTaskDone done)
{
  RvVendorListForm *self = g_object_new (RV_TYPE_VENDOR_LIST_FORM, NULL);
  g_auto (GStrv) titles = rv_json_strings (catalog, "titles");
  /* Translators: the title of a dialog, with the name of a catalog */
  g_autofree char *heading =
      g_strdup_printf (_ ("Check Vendors Against “%s”"), rv_json_string (catalog, "name"));

  self->name = g_strdup (rv_json_string (catalog, "name"));
  self->columns = rv_json_strings (catalog, "columns");
  self->owner = owner;
  self->tasks = g_object_ref (tasks);
  self->done = done;

  for (guint i = 0; titles[i] != NULL; i++)
    add_column (self, titles[i],
                json_array_get_boolean_element (rv_json_array (catalog, "has_iban"), i));
  adw_combo_row_set_selected (self->name_row, rv_json_int (catalog, "name_column", -1) + 1);
  gtk_widget_set_visible (self->replacement, replaces);
  self->dialog = rv_compat_show_sized_sheet (owner, heading, GTK_WIDGET (self), 520, 600);
}
