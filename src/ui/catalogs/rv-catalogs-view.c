/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/catalogs/rv-catalogs-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "exchange/rv-catalog-import.h"
#include "store/rv-app-settings.h"
#include "ui/catalogs/rv-catalog-table.h"
#include "ui/catalogs/rv-vendor-list-form.h"
#include "ui/rv-compat.h"
#include "ui/rv-item.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

/* This many rows are measured to choose the initial widths of the columns. */
#define SAMPLE_ROWS 30

struct _RvCatalogsView
{
  AdwBin parent_instance;

  GtkWidget *tools;
  GtkEditable *search;
  GtkWidget *progress;
  GtkStack *pages;
  GtkListView *list;
  GtkWidget *name;
  GtkWidget *origin;
  GtkWidget *checks_bar;
  GtkWidget *checks;
  GtkButton *use_button;
  RvCatalogTable *table;

  RvProjectTasks *tasks;
  GListStore *catalogs;
  GtkSingleSelection *selection;
  char *printed;
  char *wanted; /* the catalog to select once it is listed */
  GCancellable *cancellable;
  guint n_imports;
};

typedef struct
{
  GWeakRef view;
  char *name;
  GFile *file;
} Import;

G_DEFINE_FINAL_TYPE (RvCatalogsView, rv_catalogs_view, ADW_TYPE_BIN)

static void
add_columns (JsonObject *object, RvProject *project, const RvCatalog *catalog)
{
  g_autoptr (JsonArray) sample = rv_catalogs_browse (project, catalog->name, 0, SAMPLE_ROWS, NULL);
  JsonArray *columns = rv_json_add_array (object, "columns");
  JsonArray *titles = rv_json_add_array (object, "titles");
  JsonArray *lengths = rv_json_add_array (object, "lengths");

  for (guint i = 0; catalog->columns != NULL && catalog->columns[i] != NULL; i++)
    {
      glong length = g_utf8_strlen (catalog->titles[i], -1);

      for (guint j = 0; j < rv_json_length (sample); j++)
        {
          JsonObject *values = rv_json_object (rv_json_object_at (sample, j), "values");

          length = MAX (length, g_utf8_strlen (rv_json_string (values, catalog->columns[i]), -1));
        }
      json_array_add_string_element (columns, catalog->columns[i]);
      json_array_add_string_element (titles, catalog->titles[i]);
      json_array_add_int_element (lengths, length);
    }
}

static void
describe (JsonObject *object, const RvCatalog *catalog)
{
  guint n = (guint) catalog->n_rows;
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (catalog->imported_at);
  g_autofree char *date = g_date_time_format (time, _ ("%-d %b %Y, %H:%M"));
  g_autofree char *caption = g_strdup_printf (ngettext ("%'u row", "%'u rows", n), n);
  /* Translators: the name of a file, and a date */
  g_autofree char *origin = g_strdup_printf (_ ("From %s, %s"), catalog->source, date);

  json_object_set_string_member (object, "id", catalog->name);
  json_object_set_string_member (object, "name", catalog->name);
  json_object_set_string_member (object, "caption", caption);
  json_object_set_string_member (object, "origin", origin);
  json_object_set_int_member (object, "n_rows", n);
  json_object_set_int_member (object, "imported_at", catalog->imported_at);
}

/* The titles of the rules that name the catalog. */
static char *
list_rules (const RvConfig *config, const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *call = g_strdup_printf ("_catalog\\s*\\(\\s*[\"']%s[\"']", escaped);
  GString *titles = g_string_new (NULL);

  for (guint i = 0; i < config->rules->len; i++)
    {
      const RvRule *rule = config->rules->pdata[i];
      JsonObject *settings =
          rv_json_object (rv_json_object (config->settings, "rules"), rule->name);

      if (g_regex_match_simple (call, rv_json_string (settings, "expression"), G_REGEX_CASELESS, 0))
        g_string_append_printf (titles, "%s%s", titles->len > 0 ? " · " : "", rule->title);
    }
  return g_string_free (titles, FALSE);
}

static void
describe_checks (JsonObject *object, const RvCatalog *catalog, const RvConfig *config)
{
  const RvCatalogUse *name = rv_catalog_uses_find (catalog->uses, "name");
  const RvCatalogUse *iban = rv_catalog_uses_find (catalog->uses, "iban");
  g_autofree char *rules = list_rules (config, catalog->name);
  g_autofree char *text = NULL;

  if (name != NULL && name->columns->len == 0)
    text = g_strdup (_ ("Nothing is checked until the column with the vendor’s name is chosen."));
  else if (iban != NULL && iban->columns->len == 0)
    text = g_strdup (_ ("Vendors are checked against it. IBANs are not, since no column is known "
                        "to hold them."));
  else if (*rules == '\0')
    text = g_strdup (_ ("No check uses this catalog."));
  else
    /* Translators: the titles of rules */
    text = g_strdup_printf (_ ("Checks that use it: %s"), rules);
  json_object_set_string_member (object, "checks", text);
}

static gboolean
read_catalogs (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, error);
  g_autoptr (GPtrArray) catalogs = config != NULL ? rv_catalogs_list (project, error) : NULL;
  JsonArray *list = rv_json_add_array (data, "catalogs");

  for (guint i = 0; catalogs != NULL && i < catalogs->len; i++)
    {
      JsonObject *object = rv_json_append_object (list);

      describe (object, catalogs->pdata[i]);
      add_columns (object, project, catalogs->pdata[i]);
      describe_checks (object, catalogs->pdata[i], config);
      rv_vendor_list_form_describe (object, catalogs->pdata[i]);
    }
  return catalogs != NULL;
}

static JsonObject *
get_selected (RvCatalogsView *self)
{
  return rv_item_get_json (gtk_single_selection_get_selected_item (self->selection));
}

static void
show_selected (RvCatalogsView *self)
{
  JsonObject *catalog = get_selected (self);

  gtk_stack_set_visible_child_name (self->pages, catalog != NULL ? "catalogs" : "empty");
  gtk_widget_set_sensitive (GTK_WIDGET (self->search), catalog != NULL);
  rv_label_show_text (self->name, rv_json_string (catalog, "name"));
  rv_label_show_text (self->origin, rv_json_string (catalog, "origin"));
  rv_label_show_text (self->checks, rv_json_string (catalog, "checks"));
  rv_widget_set_class (self->checks_bar, "trouble",
                       rv_json_boolean (catalog, "needs_choice", FALSE));
  gtk_button_set_label (self->use_button, rv_json_boolean (catalog, "is_vendor_list", FALSE)
                                              ? _ ("Choose Columns…")
                                              : _ ("Use as Vendor List…"));
  rv_catalog_table_show (self->table, self->tasks, catalog, gtk_editable_get_text (self->search));
}

static guint
find_catalog (RvCatalogsView *self, const char *name)
{
  g_autofree char *wanted = g_utf8_casefold (name, -1);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->catalogs)); i++)
    {
      g_autoptr (RvItem) item = g_list_model_get_item (G_LIST_MODEL (self->catalogs), i);
      g_autofree char *key = g_utf8_casefold (rv_json_string (rv_item_get_json (item), "name"), -1);

      if (g_str_equal (key, wanted))
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

static void
on_used (gpointer owner, JsonObject *data, const GError *error)
{
  if (error != NULL)
    rv_widget_show_toast (owner, error->message);
  else
    rv_text_replace (&RV_CATALOGS_VIEW (owner)->wanted, RV_VENDOR_LIST);
}

static void
ask_for_columns (RvCatalogsView *self)
{
  JsonObject *catalog = get_selected (self);

  rv_vendor_list_form_show (GTK_WIDGET (self), self->tasks, catalog,
                            !rv_json_boolean (catalog, "is_vendor_list", FALSE) &&
                                find_catalog (self, RV_VENDOR_LIST) != GTK_INVALID_LIST_POSITION,
                            on_used);
}

static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvCatalogsView *self = owner;
  g_autofree char *printed = rv_json_print_object (data, FALSE);

  if (error != NULL)
    {
      rv_widget_show_toast (owner, error->message);
      return;
    }

  if (g_strcmp0 (printed, self->printed) != 0)
    rv_items_update (self->catalogs, rv_json_array (data, "catalogs"));
  rv_text_replace (&self->printed, printed);
  if (self->wanted != NULL && find_catalog (self, self->wanted) != GTK_INVALID_LIST_POSITION)
    {
      gtk_single_selection_set_selected (self->selection, find_catalog (self, self->wanted));
      g_clear_pointer (&self->wanted, g_free);
      if (rv_json_boolean (get_selected (self), "needs_choice", FALSE))
        ask_for_columns (self);
    }
  show_selected (self);
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_CATALOGS_VIEW (widget)->tasks, widget, read_catalogs, NULL, on_read);
}

static void
import_free (gpointer data)
{
  Import *import = data;

  g_weak_ref_clear (&import->view);
  g_free (import->name);
  g_object_unref (import->file);
  g_free (import);
}

static gboolean
import_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  const Import *import = data;
  g_autoptr (RvCatalog) catalog =
      rv_configuring_check (error)
          ? rv_catalog_import (project, import->name, import->file, cancellable, error)
          : NULL;

  return catalog != NULL;
}

static void
finish_import (RvCatalogsView *self, const char *name, const GError *error)
{
  g_autofree char *text =
      g_strdup_printf (error == NULL ? _ ("Imported “%s”") : _ ("Could Not Import “%s”"), name);

  gtk_widget_set_visible (self->progress, --self->n_imports > 0);
  if (error == NULL)
    {
      /* The table is emptied because the rows may have changed even if the catalog's name, size and
       * columns have not. */
      rv_catalog_table_show (self->table, self->tasks, NULL, "");
      rv_text_replace (&self->wanted, name);
      rv_widget_show_toast (GTK_WIDGET (self), text);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_compat_alert (GTK_WIDGET (self), text, error->message);
  reload (GTK_WIDGET (self));
}

static void
on_imported (GObject *source, GAsyncResult *result, gpointer data)
{
  Import *import = g_task_get_task_data (G_TASK (result));
  g_autoptr (RvCatalogsView) self = g_weak_ref_get (&import->view);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (self != NULL && gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    finish_import (self, import->name, error);
}

static void
start_import (RvCatalogsView *self, const char *name, GFile *file)
{
  Import *import = g_new0 (Import, 1);
  RvWorkspace *workspace = rv_project_tasks_get_workspace (self->tasks);
  g_autoptr (GTask) task = g_task_new (workspace, self->cancellable, on_imported, NULL);

  g_weak_ref_init (&import->view, self);
  import->name = g_strdup (name);
  import->file = g_object_ref (file);

  self->n_imports++;
  gtk_widget_set_visible (self->progress, TRUE);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, import, import_free);
  rv_worker_run_alone (rv_workspace_get_dir (workspace), task, import_in_thread);
}

static char *
name_after (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base != NULL ? base : "");
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return rv_text_tidy (name);
}

static void
import_uri (GtkWidget *widget, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *name = name_after (file);

  start_import (RV_CATALOGS_VIEW (widget), name, file);
}

void
rv_catalogs_view_import (RvCatalogsView *self, GFile *file)
{
  g_autofree char *name = name_after (file);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *heading = g_strdup_printf (_ ("Replace “%s”?"), name);

  g_return_if_fail (RV_IS_CATALOGS_VIEW (self));

  if (find_catalog (self, name) == GTK_INVALID_LIST_POSITION)
    start_import (self, name, file);
  else
    rv_compat_confirm (GTK_WIDGET (self), heading,
                       _ ("The rows of this file will take the place of all its rows."),
                       _ ("_Replace"), uri, import_uri);
}

static void
on_files_chosen (GtkWidget *widget, GListModel *files)
{
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      rv_catalogs_view_import (RV_CATALOGS_VIEW (widget), file);
    }
}

static void
on_replacement_chosen (GtkWidget *widget, GListModel *files)
{
  RvCatalogsView *self = RV_CATALOGS_VIEW (widget);
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  if (g_list_model_get_n_items (files) != 1)
    rv_widget_show_toast (widget, _ ("Choose a single file."));
  else if (get_selected (self) != NULL)
    start_import (self, rv_json_string (get_selected (self), "name"), file);
}

static void
choose_files (GtkWidget *widget, const char *title, RvFilesChosen callback)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("CSV files"));
  gtk_file_filter_add_suffix (filter, "csv");
  gtk_file_filter_add_suffix (filter, "tsv");
  gtk_file_filter_add_suffix (filter, "txt");
  rv_compat_open_files (widget, title, filter, callback);
}

static void
import (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_files (self, _ ("Import a Catalog"), on_files_chosen);
}

static void
replace (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose_files (self, _ ("Replace the Catalog"), on_replacement_chosen);
}

static void
use (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_for_columns (self);
}

static gboolean
remove_catalog (RvProject *project, JsonObject *data, GError **error)
{
  return rv_configuring_check (error) &&
         rv_catalogs_remove (project, rv_json_string (data, "name"), error);
}

static void
on_removal_confirmed (GtkWidget *widget, const char *name)
{
  JsonObject *data = json_object_new ();

  json_object_set_string_member (data, "name", name);
  rv_project_tasks_write (RV_CATALOGS_VIEW (widget)->tasks, widget, remove_catalog, data, NULL);
}

static void
ask_to_remove (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = rv_json_string (get_selected (self), "name");
  g_autofree char *heading = g_strdup_printf (_ ("Remove “%s”?"), name);

  rv_compat_confirm (self, heading,
                     _ ("Rules and agents that use this catalog will no longer find it."),
                     _ ("_Remove"), name, on_removal_confirmed);
}

static void
cancel_imports (RvCatalogsView *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  self->cancellable = g_cancellable_new ();
}

static void
rv_catalogs_view_dispose (GObject *object)
{
  RvCatalogsView *self = RV_CATALOGS_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_CATALOGS_VIEW);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->tasks);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->printed, g_free);
  g_clear_pointer (&self->wanted, g_free);

  G_OBJECT_CLASS (rv_catalogs_view_parent_class)->dispose (object);
}

static void
rv_catalogs_view_class_init (RvCatalogsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_catalogs_view_dispose;

  g_type_ensure (RV_TYPE_CATALOG_TABLE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/catalogs/rv-catalogs-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, tools);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, search);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, progress);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, pages);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, list);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, name);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, origin);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, checks_bar);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, checks);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, use_button);
  gtk_widget_class_bind_template_child (widget_class, RvCatalogsView, table);
  gtk_widget_class_bind_template_callback (widget_class, cancel_imports);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
}

static void
rv_catalogs_view_init (RvCatalogsView *self)
{
  static const GActionEntry actions[] = {
    { "import", import },
    { "remove", ask_to_remove },
    { "replace", replace },
    { "use", use },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  GActionMap *map = G_ACTION_MAP (group);

  gtk_widget_init_template (GTK_WIDGET (self));

  g_action_map_add_action_entries (map, actions, G_N_ELEMENTS (actions), self);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    rv_configuring_bind (g_action_map_lookup_action (map, actions[i].name), "enabled");
  gtk_widget_insert_action_group (GTK_WIDGET (self), "catalogs", G_ACTION_GROUP (group));
  gtk_widget_insert_action_group (self->tools, "catalogs", G_ACTION_GROUP (group));

  self->cancellable = g_cancellable_new ();
  self->catalogs = g_list_store_new (RV_TYPE_ITEM);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->catalogs));
  rv_sidebar_set_up (self->list, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_swapped (self->selection, "notify::selected-item", G_CALLBACK (show_selected),
                            self);
}

GtkWidget *
rv_catalogs_view_new (RvProjectTasks *tasks)
{
  RvCatalogsView *self = g_object_new (RV_TYPE_CATALOGS_VIEW, NULL);

  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return GTK_WIDGET (self);
}

GtkWidget *
rv_catalogs_view_get_tools (RvCatalogsView *self)
{
  g_return_val_if_fail (RV_IS_CATALOGS_VIEW (self), NULL);

  return self->tools;
}
