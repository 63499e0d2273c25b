/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-workflow-view.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"
#include "ui/workflow/rv-changes.h"
#include "ui/workflow/rv-diagram.h"
#include "ui/workflow/rv-inspector.h"
#include "ui/workflow/rv-part-list.h"
#include "workflow/rv-draft.h"
#include "workflow/rv-outline.h"

#include <glib/gi18n.h>

#define MARGIN 6

typedef enum
{
  PAGE_STEPS,
  PAGE_CLASSES,
  PAGE_RULES,
  PAGE_PROJECT,
  N_PAGES,
} Page;

/* Each name but the last is also the key of the map whose members the page shows. */
static const char *const page_names[] = { "steps", "classes", "rules", "project" };

struct _RvWorkflowView
{
  AdwBin parent_instance;

  GtkStack *stack;
  RvDiagram *diagram;
  GtkListBox *class_list;
  GtkListBox *rule_list;
  RvInspector *step_inspector;
  RvInspector *class_inspector;
  RvInspector *rule_inspector;
  RvInspector *project_inspector;
  GtkMenuButton *add_button;
  GtkWidget *draft_buttons; /* insensitive while configuring is locked */
  RvChanges *changes;

  RvDraftStore *store;
  char *selected[N_PAGES];
  JsonObject *before; /* what Undo brings back */
  AdwToast *undo_toast;
};

G_DEFINE_FINAL_TYPE (RvWorkflowView, rv_workflow_view, ADW_TYPE_BIN)

static Page
find_page (const char *path)
{
  Page page = PAGE_STEPS;

  while (page < PAGE_PROJECT && !g_str_has_prefix (path, page_names[page]))
    page++;
  return page;
}

/* If the selected item no longer exists, this selects the item that contained it, or else the first
 * item of the page. */
static void
settle_selection (RvWorkflowView *self, Page page, JsonObject *settings)
{
  const RvGroup shown = RV_GROUP_STEP | RV_GROUP_REVIEWER_CARD | RV_GROUP_CLASS | RV_GROUP_TABLE |
                        RV_GROUP_FIELD | RV_GROUP_RULE;
  g_autoptr (GList) names = json_object_get_members (rv_json_object (settings, page_names[page]));
  char *path = self->selected[page];

  for (; path != NULL && strchr (path, '.') != NULL; *strrchr (path, '.') = '\0')
    if ((rv_path_get_group (settings, path) & shown) &&
        rv_json_string (rv_path_find (settings, path), "title") != NULL)
      return;

  g_free (path);
  self->selected[page] = rv_path_join (page_names[page], names != NULL ? names->data : "");
}

static void
update_actions (RvWorkflowView *self)
{
  static const char *const edits[] = { "draft.add", "draft.add-step", "draft.connect",
                                       "draft.remove" };
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean can_edit = gtk_widget_get_sensitive (self->draft_buttons) && self->store != NULL &&
                      rv_draft_store_get_draft (self->store) != NULL;
  gboolean differs = can_edit && rv_changes_count (self->changes) > 0;

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    gtk_widget_action_set_enabled (widget, edits[i], can_edit);
  gtk_widget_action_set_enabled (widget, "draft.discard", differs);
  gtk_widget_action_set_enabled (
      widget, "draft.publish",
      differs && json_object_get_size (rv_draft_store_get_problems (self->store)) == 0);
}

static void
update (RvWorkflowView *self)
{
  RvInspector *inspectors[] = { self->step_inspector, self->class_inspector, self->rule_inspector,
                                self->project_inspector };
  RvSettingValues *values;
  Page page;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || rv_draft_store_get_draft (self->store) == NULL)
    return;

  values = rv_draft_store_get_values (self->store);
  page = find_page (gtk_stack_get_visible_child_name (self->stack));
  if (page != PAGE_PROJECT)
    settle_selection (self, page, rv_setting_values_get_root (values));

  if (page == PAGE_STEPS)
    rv_diagram_update (self->diagram, self->store, self->selected[page]);
  else if (page != PAGE_PROJECT)
    rv_part_list_update (page == PAGE_CLASSES ? self->class_list : self->rule_list, values,
                         page_names[page], self->selected[page]);

  rv_inspector_update (inspectors[page], self->store,
                       page != PAGE_PROJECT ? self->selected[page] : "");
  rv_changes_update (self->changes, self->store);
  gtk_widget_set_visible (GTK_WIDGET (self->add_button), page == PAGE_STEPS);
  update_actions (self);
}

/* The workspace emits "listed" once the project is open and after each write to it, which calls
 * this. */
static void
reload (RvWorkflowView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      rv_workspace_is_open (rv_draft_store_get_workspace (self->store)))
    rv_draft_store_load (self->store);
  update (self);
}

static void
toast (RvWorkflowView *self, const char *text)
{
  rv_widget_show_toast (GTK_WIDGET (self->stack), text);
}

static void
on_published (RvWorkflowView *self)
{
  toast (self, _ ("Published. Transactions follow it from their next step."));
  rv_workspace_wake (rv_draft_store_get_workspace (self->store));
}

/* A later edit removes the offer to undo, because Undo would take that edit back too. */
static void
withdraw_undo (RvWorkflowView *self)
{
  g_autoptr (AdwToast) offer = g_steal_pointer (&self->undo_toast);

  g_clear_pointer (&self->before, json_object_unref);
  if (offer != NULL)
    adw_toast_dismiss (offer);
}

static void
on_undo_dismissed (RvWorkflowView *self, AdwToast *offer)
{
  if (self->undo_toast == offer)
    g_clear_object (&self->undo_toast);
}

static void
undo (RvWorkflowView *self)
{
  g_autoptr (JsonObject) before = g_steal_pointer (&self->before);

  g_clear_object (&self->undo_toast);
  if (before != NULL)
    rv_draft_store_replace (self->store, before);
}

static void
offer_undo (RvWorkflowView *self, const char *text, JsonObject *before)
{
  self->undo_toast = g_object_ref (rv_widget_show_toast (GTK_WIDGET (self->stack), text));
  self->before = json_object_ref (before);
  adw_toast_set_button_label (self->undo_toast, _ ("_Undo"));
  g_signal_connect_object (self->undo_toast, "button-clicked", G_CALLBACK (undo), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->undo_toast, "dismissed", G_CALLBACK (on_undo_dismissed), self,
                           G_CONNECT_SWAPPED);
}

static void
show (GtkWidget *widget, const char *action, GVariant *path)
{
  rv_workflow_view_show (RV_WORKFLOW_VIEW (widget), g_variant_get_string (path, NULL));
}

static void
add_step (GtkWidget *widget, const char *action, GVariant *type)
{
  RvWorkflowView *self = RV_WORKFLOW_VIEW (widget);
  g_autoptr (JsonObject) settings = rv_draft_store_copy (self->store);
  g_auto (GStrv) parts = g_strsplit (self->selected[PAGE_STEPS], ".", -1);
  g_autofree char *path =
      rv_draft_add_step (settings, g_variant_get_string (type, NULL),
                         rv_outline_find_step (settings, parts[1]) != NULL ? parts[1] : NULL);

  rv_draft_store_replace (self->store, settings);
  rv_workflow_view_show (self, path);
}

static void
on_titled (GtkWidget *widget, const char *title, const char *map)
{
  RvWorkflowView *self = RV_WORKFLOW_VIEW (widget);
  g_autoptr (JsonObject) settings = rv_draft_store_copy (self->store);
  g_autofree char *path =
      rv_path_find (settings, map) != NULL ? rv_draft_add (settings, map, title) : NULL;

  if (path == NULL)
    return;

  rv_draft_store_replace (self->store, settings);
  if (find_page (path) != PAGE_STEPS)
    rv_workflow_view_show (self, path);
}

static void
add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *map = g_variant_get_string (parameter, NULL);
  const RvSetting *setting = rv_path_find_setting (
      rv_draft_store_get_draft (RV_WORKFLOW_VIEW (widget)->store)->settings, map);
  g_autofree char *heading = g_strdup_printf (_ ("Add to “%s”"), _ (setting->label));

  rv_compat_ask_text (widget, heading, "",
                      setting->type == RV_SETTING_MAP ? _ ("Title") : _ ("Name"), _ ("_Add"), map,
                      on_titled);
}

static void
connect_exit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (JsonNode) value = NULL;
  const char *key;
  const char *target;

  g_variant_get (parameter, "(&s&s)", &key, &target);
  value = *target != '\0' ? json_node_init_string (json_node_alloc (), target)
                          : json_node_new (JSON_NODE_NULL);
  rv_setting_values_edit (rv_draft_store_get_values (RV_WORKFLOW_VIEW (widget)->store), key, value);
}

static void
remove_part (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWorkflowView *self = RV_WORKFLOW_VIEW (widget);
  g_autofree char *path = g_variant_dup_string (parameter, NULL);
  g_autoptr (JsonObject) before = rv_draft_store_copy (self->store);
  g_autoptr (JsonObject) settings = rv_draft_store_copy (self->store);
  g_autofree char *text = g_strdup_printf (_ ("“%s” deleted"), rv_path_get_title (settings, path));

  if (rv_json_lookup (settings, path) == NULL)
    return;

  rv_draft_remove (settings, path);
  rv_draft_store_replace (self->store, settings);
  offer_undo (self, text, before);

  update (self);
  if (find_page (path) == PAGE_STEPS && gtk_root_get_focus (gtk_widget_get_root (widget)) == NULL)
    rv_diagram_focus_selected (self->diagram);
}

static void
publish (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_draft_store_publish (RV_WORKFLOW_VIEW (widget)->store);
}

static void
discard (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWorkflowView *self = RV_WORKFLOW_VIEW (widget);
  g_autoptr (JsonObject) before = rv_draft_store_copy (self->store);

  rv_draft_store_discard (self->store);
  offer_undo (self, _ ("Draft discarded"), before);
}

static void
rv_workflow_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (rv_workflow_view_parent_class)->map (widget);
  reload (RV_WORKFLOW_VIEW (widget));
}

static void
rv_workflow_view_dispose (GObject *object)
{
  RvWorkflowView *self = RV_WORKFLOW_VIEW (object);

  g_clear_object (&self->store);
  g_clear_object (&self->undo_toast);
  g_clear_pointer (&self->before, json_object_unref);
  for (gsize i = 0; i < N_PAGES; i++)
    g_clear_pointer (&self->selected[i], g_free);

  G_OBJECT_CLASS (rv_workflow_view_parent_class)->dispose (object);
}

static void
rv_workflow_view_class_init (RvWorkflowViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_workflow_view_dispose;
  widget_class->map = rv_workflow_view_map;

  gtk_widget_class_install_action (widget_class, "draft.show", "s", show);
  gtk_widget_class_install_action (widget_class, "draft.add", "s", add);
  gtk_widget_class_install_action (widget_class, "draft.add-step", "s", add_step);
  gtk_widget_class_install_action (widget_class, "draft.connect", "(ss)", connect_exit);
  gtk_widget_class_install_action (widget_class, "draft.remove", "s", remove_part);
  gtk_widget_class_install_action (widget_class, "draft.publish", NULL, publish);
  gtk_widget_class_install_action (widget_class, "draft.discard", NULL, discard);

  g_type_ensure (RV_TYPE_CHANGES);
  g_type_ensure (RV_TYPE_DIAGRAM);
  g_type_ensure (RV_TYPE_INSPECTOR);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/workflow/rv-workflow-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, stack);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, diagram);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, class_list);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, rule_list);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, step_inspector);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, class_inspector);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, rule_inspector);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, project_inspector);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, add_button);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, draft_buttons);
  gtk_widget_class_bind_template_child (widget_class, RvWorkflowView, changes);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
}

static void
rv_workflow_view_init (RvWorkflowView *self)
{
  g_autoptr (JsonObject) kinds =
      rv_setting_list_options (rv_settings_find (RV_GROUP_STEP, "type"), NULL, "");
  g_autoptr (GList) ids = json_object_get_members (kinds);
  g_autoptr (GMenu) section = g_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (GList *l = ids; l != NULL; l = l->next)
    {
      g_autofree char *action = g_strconcat ("draft.add-step::", l->data, NULL);

      g_menu_append (section, rv_json_string (kinds, l->data), action);
    }
  g_menu_append_section (menu, _ ("After the Selected Step"), G_MENU_MODEL (section));
  gtk_menu_button_set_menu_model (self->add_button, G_MENU_MODEL (menu));

  rv_configuring_bind (self->add_button, "sensitive");
  rv_configuring_bind (self->draft_buttons, "sensitive");
  update_actions (self);
}

void
rv_workflow_view_set_workspace (RvWorkflowView *self, RvWorkspace *workspace)
{
  g_return_if_fail (RV_IS_WORKFLOW_VIEW (self) && self->store == NULL);

  self->store = rv_draft_store_new (workspace);
  self->selected[PAGE_STEPS] = g_strdup ("steps.agent");
  g_signal_connect_object (workspace, "listed", G_CALLBACK (reload), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rv_draft_store_get_values (self->store), "changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->store, "message", G_CALLBACK (toast), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->store, "published", G_CALLBACK (on_published), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->store, "edited", G_CALLBACK (withdraw_undo), self,
                           G_CONNECT_SWAPPED);
}

/* An item that was just added has no position to scroll to until it has been laid out. */
static gboolean
reveal (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport));
  graphene_rect_t bounds;

  if (gtk_widget_get_height (widget) == 0)
    return gtk_widget_get_mapped (widget);

  if (gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &bounds))
    rv_adjustment_reveal (adjustment, bounds.origin.y - MARGIN, bounds.size.height + 2 * MARGIN);
  return G_SOURCE_REMOVE;
}

void
rv_workflow_view_show (RvWorkflowView *self, const char *path)
{
  Page page = find_page (path);
  GtkWidget *selected = NULL;

  g_return_if_fail (RV_IS_WORKFLOW_VIEW (self));

  rv_text_replace (&self->selected[page], path);
  gtk_stack_set_visible_child_name (self->stack, page_names[page]);
  update (self);

  if (page == PAGE_STEPS)
    selected = rv_diagram_focus_selected (self->diagram);
  else if (page != PAGE_PROJECT)
    selected = GTK_WIDGET (
        gtk_list_box_get_selected_row (page == PAGE_CLASSES ? self->class_list : self->rule_list));
  if (selected != NULL)
    gtk_widget_add_tick_callback (selected, reveal, NULL, NULL);
}

gboolean
rv_workflow_view_has_unsaved (RvWorkflowView *self)
{
  g_return_val_if_fail (RV_IS_WORKFLOW_VIEW (self), FALSE);

  return rv_draft_store_has_failed (self->store);
}

const char *
rv_workflow_view_get_step (RvWorkflowView *self)
{
  const char *path;
  JsonObject *settings;

  g_return_val_if_fail (RV_IS_WORKFLOW_VIEW (self), NULL);

  path = self->selected[PAGE_STEPS];
  settings = rv_setting_values_get_root (rv_draft_store_get_values (self->store));

  return path != NULL && rv_path_get_group (settings, path) == RV_GROUP_AGENT_STEP
             ? rv_path_get_name (path)
             : NULL;
}
