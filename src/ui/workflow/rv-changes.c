/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-changes.h"

#include "core/rv-json.h"
#include "ui/rv-widgets.h"
#include "workflow/rv-settings-diff.h"

#include <glib/gi18n.h>

struct _RvChanges
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkWidget *icon;
  GtkWidget *label;
  GtkWidget *list;

  RvDraftStore *store;
  JsonArray *changes;
};

G_DEFINE_FINAL_TYPE (RvChanges, rv_changes, ADW_TYPE_BIN)

static void
add_entry (RvChanges *self, const char *path, const char *title, const char *text,
           gboolean is_problem)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
  GtkWidget *label = rv_wrapping_label_new (text, is_problem ? "body error" : "body");
  g_autofree char *name = g_strdup_printf (_ ("%s: %s"), title, text);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 48);
  gtk_box_append (GTK_BOX (box), rv_ellipsizing_label_new (title, "caption-heading dim-label"));
  gtk_box_append (GTK_BOX (box), label);
  rv_widget_set_label (button, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "draft.show");
  g_signal_connect_object (button, "clicked", G_CALLBACK (gtk_menu_button_popdown), self->button,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_box_append (GTK_BOX (self->list), button);
}

static void
fill_list (GtkMenuButton *button, gpointer data)
{
  RvChanges *self = data;
  JsonObject *settings = rv_draft_store_get_draft (self->store)->settings;
  JsonObject *problems = rv_draft_store_get_problems (self->store);
  g_autoptr (GList) paths = json_object_get_members (problems);

  rv_widget_remove_children (self->list);
  for (GList *l = paths; l != NULL; l = l->next)
    add_entry (self, l->data,
               strchr (l->data, '.') != NULL ? rv_path_get_title (settings, l->data)
                                             : _ ("Project"),
               rv_json_string (problems, l->data), TRUE);

  for (guint i = 0; i < rv_json_length (self->changes); i++)
    {
      JsonObject *change = rv_json_object_at (self->changes, i);

      add_entry (self, rv_json_string (change, "path"), rv_json_string (change, "title"),
                 rv_json_string (change, "text"), FALSE);
    }
}

static char *
describe (RvChanges *self, guint n_problems)
{
  guint n_changes = rv_changes_count (self);

  if (rv_draft_store_has_pending_edits (self->store))
    return g_strdup_printf (
        ngettext ("Not Saved: %u Problem", "Not Saved: %u Problems", n_problems), n_problems);
  if (n_problems > 0)
    return g_strdup_printf (ngettext ("%u Problem", "%u Problems", n_problems), n_problems);
  if (n_changes > 0)
    return g_strdup_printf (ngettext ("%u Change", "%u Changes", n_changes), n_changes);
  return g_strdup (_ ("All Published"));
}

void
rv_changes_update (RvChanges *self, RvDraftStore *store)
{
  guint n_problems = json_object_get_size (rv_draft_store_get_problems (store));
  g_autofree char *text = NULL;

  g_return_if_fail (RV_IS_CHANGES (self));

  g_set_object (&self->store, store);
  g_clear_pointer (&self->changes, json_array_unref);
  self->changes = rv_settings_diff_list (rv_draft_store_get_published (store)->settings,
                                         rv_draft_store_get_draft (store)->settings);

  text = describe (self, n_problems);
  rv_label_show_text (self->label, text);
  rv_widget_set_label (GTK_WIDGET (self->button), text);
  gtk_widget_set_visible (self->icon, n_problems > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->button), n_problems + rv_changes_count (self) > 0);
}

guint
rv_changes_count (RvChanges *self)
{
  g_return_val_if_fail (RV_IS_CHANGES (self), 0);

  return rv_json_length (self->changes);
}

static void
rv_changes_finalize (GObject *object)
{
  g_clear_object (&RV_CHANGES (object)->store);
  g_clear_pointer (&RV_CHANGES (object)->changes, json_array_unref);

  G_OBJECT_CLASS (rv_changes_parent_class)->finalize (object);
}

static void
rv_changes_class_init (RvChangesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_changes_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/workflow/rv-changes.ui");
  gtk_widget_class_bind_template_child (widget_class, RvChanges, button);
  gtk_widget_class_bind_template_child (widget_class, RvChanges, icon);
  gtk_widget_class_bind_template_child (widget_class, RvChanges, label);
  gtk_widget_class_bind_template_child (widget_class, RvChanges, list);
}

static void
rv_changes_init (RvChanges *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, fill_list, self, NULL);
}
