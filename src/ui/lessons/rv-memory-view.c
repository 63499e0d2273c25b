/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/lessons/rv-memory-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-memory-words.h"
#include "store/rv-memory.h"
#include "ui/lessons/rv-lesson-pages.h"
#include "ui/lessons/rv-lesson-tasks.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-item.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvMemoryView
{
  AdwBin parent_instance;

  GtkWidget *tools;
  GtkEditable *search;
  GtkStack *pages;
  GtkListView *list;
  GtkWidget *vendor_name;
  GtkListBox *entries;

  RvProjectTasks *tasks;
  GListStore *vendors;
  GtkSingleSelection *selection;
  char *checksum;
};

G_DEFINE_FINAL_TYPE (RvMemoryView, rv_memory_view, ADW_TYPE_BIN)

static void
describe_vendor (JsonArray *vendors, guint index, JsonNode *node, gpointer user_data)
{
  JsonObject *vendor = json_node_get_object (node);
  JsonArray *entries = rv_json_array (vendor, "entries");
  guint n = rv_json_length (entries);
  g_autofree char *caption = g_strdup_printf (ngettext ("%u entry", "%u entries", n), n);
  g_autoptr (GString) words = g_string_new (rv_json_string (vendor, "name"));

  for (guint i = 0; i < n; i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);

      g_string_append (words, rv_json_string (entry, "title"));
      if (rv_json_string (entry, "label") != NULL)
        g_string_append (words, rv_json_string (entry, "label"));
    }
  json_object_set_string_member (vendor, "caption", caption);
  json_object_set_string_member (vendor, "words", words->str);
}

static JsonObject *
find_link (JsonObject *vendor, JsonObject *entry)
{
  JsonArray *links = rv_json_array (vendor, "links");

  for (guint i = 0; i < rv_json_length (links); i++)
    if (rv_json_int (rv_json_object_at (links, i), "id", 0) ==
        rv_json_int (entry, "transaction", 0))
      return rv_json_object_at (links, i);
  return NULL;
}

/* Groups Memory's entries by vendor. It relies on the entries of one vendor being listed
 * consecutively. */
static gboolean
read_vendors (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (JsonArray) entries = rv_memory_list (project, error);
  JsonArray *vendors = rv_json_add_array (data, "vendors");
  JsonObject *vendor = NULL;
  g_autofree char *printed = NULL;
  g_autofree char *checksum = NULL;

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);
      g_autofree char *key = rv_text_fold (rv_json_string (entry, "vendor"), RV_FOLD_ACCENTS);

      if (!rv_piece_is (vendor, "id", key))
        {
          vendor = rv_json_append_object (vendors);
          json_object_set_string_member (vendor, "id", key);
          json_object_set_string_member (vendor, "name", rv_memory_words_name_vendor (entry));
          rv_json_add_array (vendor, "entries");
          rv_json_add_array (vendor, "links");
        }
      if (find_link (vendor, entry) == NULL)
        rv_transaction_link_write (rv_json_append_object (rv_json_array (vendor, "links")), project,
                                   rv_json_int (entry, "transaction", 0));
      json_array_add_object_element (rv_json_array (vendor, "entries"), json_object_ref (entry));
    }

  json_array_foreach_element (vendors, describe_vendor, NULL);
  printed = rv_json_print_array (vendors, FALSE);
  checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA1, printed, -1);
  json_object_set_string_member (data, "checksum", checksum);
  return entries != NULL;
}

/* The "target" of @vendor says what to forget or remember: the id of one entry, or 0 for all
 * entries. */
static gboolean
is_target (JsonObject *vendor, JsonObject *entry)
{
  gint64 target = rv_json_int (vendor, "target", 0);

  return target == 0 || target == rv_json_int (entry, "id", 0);
}

static gboolean
forget (RvProject *project, JsonObject *vendor, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  JsonArray *entries = rv_json_array (vendor, "entries");

  for (guint i = 0; batch != NULL && i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);

      if (is_target (vendor, entry) &&
          !rv_memory_forget (project, rv_json_int (entry, "id", 0), error))
        return FALSE;
    }
  return batch != NULL && rv_batch_commit (batch, error);
}

/* Stores all entries with the class and field of @member, because rv_memory_keep() takes a field's
 * entries in one call. */
static gboolean
keep_field (RvProject *project, JsonArray *entries, JsonObject *member, GError **error)
{
  g_autoptr (JsonArray) field = json_array_new ();

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);

      if (rv_piece_is (entry, "class", rv_json_string (member, "class")) &&
          rv_piece_is (entry, "field", rv_json_string (member, "field")))
        json_array_add_object_element (field, json_object_ref (entry));
    }
  return rv_memory_keep (project, field, error);
}

static gboolean
remember (RvProject *project, JsonObject *vendor, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  JsonArray *entries = rv_json_array (vendor, "entries");

  for (guint i = 0; batch != NULL && i < rv_json_length (entries); i++)
    if (is_target (vendor, rv_json_object_at (entries, i)) &&
        !keep_field (project, entries, rv_json_object_at (entries, i), error))
      return FALSE;
  return batch != NULL && rv_batch_commit (batch, error);
}

static JsonObject *
get_vendor (RvMemoryView *self)
{
  return rv_item_get_json (gtk_single_selection_get_selected_item (self->selection));
}

static void
on_undo (RvMemoryView *self, GObject *toast)
{
  rv_project_tasks_write (self->tasks, self, remember,
                          rv_json_copy_object (g_object_get_data (toast, "vendor")), NULL);
}

static void
on_forgotten (gpointer owner, JsonObject *vendor, const GError *error)
{
  g_autofree char *text = g_strdup_printf (
      /* Translators: a vendor */
      rv_json_int (vendor, "target", 0) != 0 ? _ ("Forgot an entry of %s") : _ ("Forgot %s"),
      rv_json_string (vendor, "name"));
  AdwToast *toast = rv_widget_show_toast (owner, error != NULL ? error->message : text);

  if (error != NULL)
    return;

  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_object_set_data_full (G_OBJECT (toast), "vendor", json_object_ref (vendor),
                          (GDestroyNotify) json_object_unref);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (on_undo), owner, G_CONNECT_SWAPPED);
}

static void
forget_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvMemoryView *self = RV_MEMORY_VIEW (widget);
  JsonObject *vendor;

  if (get_vendor (self) == NULL)
    return;

  vendor = rv_json_copy_object (get_vendor (self));
  json_object_set_int_member (vendor, "target", g_variant_get_int64 (parameter));
  rv_project_tasks_write (self->tasks, self, forget, vendor, on_forgotten);
}

static GtkWidget *
entry_row_new (JsonObject *vendor, JsonObject *entry)
{
  const char *title = rv_json_string (entry, "title");
  g_autofree char *place = rv_memory_words_describe (entry);
  g_autofree char *verb = g_strdup_printf (_ ("Forget %s"), title);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *what = rv_piece_column (0);
  GtkWidget *who = rv_piece_column (0);
  GtkWidget *link = rv_transaction_link_new (find_link (vendor, entry));
  GtkWidget *teacher = rv_ellipsizing_label_new (rv_piece_is (entry, "source", "agent")
                                                     ? _ ("Taught by an agent on")
                                                     : _ ("Taught by a person on"),
                                                 "caption dim-label");
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text", verb, "has-frame", FALSE,
      "valign", GTK_ALIGN_CENTER, "action-target",
      g_variant_new_int64 (rv_json_int (entry, "id", 0)), "action-name", "memory.forget", NULL);

  rv_piece_add_text (what, title, "heading");
  rv_piece_add_text (what, place, NULL);
  gtk_widget_set_halign (teacher, GTK_ALIGN_END);
  gtk_widget_set_halign (link, GTK_ALIGN_END);
  gtk_widget_set_valign (who, GTK_ALIGN_CENTER);
  gtk_widget_set_size_request (what, 170, -1);
  gtk_box_append (GTK_BOX (who), teacher);
  gtk_box_append (GTK_BOX (who), link);
  rv_widget_set_label (button, verb);

  gtk_box_append (GTK_BOX (row), what);
  gtk_box_append (GTK_BOX (row), who);
  gtk_box_append (GTK_BOX (row), button);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", row, "activatable", FALSE, "focusable",
                       FALSE, NULL);
}

static void
show_vendor (RvMemoryView *self)
{
  JsonObject *vendor = get_vendor (self);
  JsonArray *entries = rv_json_array (vendor, "entries");
  gboolean is_empty = g_list_model_get_n_items (G_LIST_MODEL (self->vendors)) == 0;
  GtkListBoxRow *row;

  gtk_stack_set_visible_child_name (self->pages, vendor != NULL ? "vendors"
                                                 : is_empty     ? "empty"
                                                                : "no-results");
  rv_label_show_text (self->vendor_name, rv_json_string (vendor, "name"));
  while ((row = gtk_list_box_get_row_at_index (self->entries, 0)) != NULL)
    gtk_list_box_remove (self->entries, GTK_WIDGET (row));
  for (guint i = 0; i < rv_json_length (entries); i++)
    gtk_list_box_append (self->entries, entry_row_new (vendor, rv_json_object_at (entries, i)));
}

static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvMemoryView *self = owner;

  if (error != NULL)
    rv_widget_show_toast (owner, error->message);
  if (error != NULL || rv_piece_is (data, "checksum", self->checksum))
    return;

  rv_text_replace (&self->checksum, rv_json_string (data, "checksum"));
  rv_items_update (self->vendors, rv_json_array (data, "vendors"));
  show_vendor (self);
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_MEMORY_VIEW (widget)->tasks, widget, read_vendors, NULL, on_read);
}

static void
rv_memory_view_dispose (GObject *object)
{
  RvMemoryView *self = RV_MEMORY_VIEW (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_MEMORY_VIEW);
  g_clear_object (&self->tasks);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->checksum, g_free);

  G_OBJECT_CLASS (rv_memory_view_parent_class)->dispose (object);
}

static void
rv_memory_view_class_init (RvMemoryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_memory_view_dispose;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/lessons/rv-memory-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvMemoryView, tools);
  gtk_widget_class_bind_template_child (widget_class, RvMemoryView, search);
  gtk_widget_class_bind_template_child (widget_class, RvMemoryView, pages);
  gtk_widget_class_bind_template_child (widget_class, RvMemoryView, list);
  gtk_widget_class_bind_template_child (widget_class, RvMemoryView, vendor_name);
  gtk_widget_class_bind_template_child (widget_class, RvMemoryView, entries);
  gtk_widget_class_install_action (widget_class, "memory.forget", "x", forget_action);
}

static void
rv_memory_view_init (RvMemoryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->vendors = g_list_store_new (RV_TYPE_ITEM);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (
      gtk_filter_list_model_new (G_LIST_MODEL (self->vendors), rv_item_filter_new (self->search))));
  rv_sidebar_set_up (self->list, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_swapped (self->selection, "notify::selected-item", G_CALLBACK (show_vendor),
                            self);
}

GtkWidget *
rv_memory_view_new (RvProjectTasks *tasks)
{
  RvMemoryView *self = g_object_new (RV_TYPE_MEMORY_VIEW, NULL);

  self->tasks = g_object_ref (tasks);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return GTK_WIDGET (self);
}

GtkWidget *
rv_memory_view_get_tools (RvMemoryView *self)
{
  g_return_val_if_fail (RV_IS_MEMORY_VIEW (self), NULL);

  return self->tools;
}
