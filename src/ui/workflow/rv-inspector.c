/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-inspector.h"

#include "core/rv-expr.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/exchange/rv-webhook-key-group.h"
#include "ui/preferences/rv-setting-groups.h"
#include "ui/rv-widgets.h"
#include "ui/workflow/rv-trial-group.h"
#include "workflow/rv-outline.h"

#include <glib/gi18n.h>

struct _RvInspector
{
  AdwBin parent_instance;

  GtkWidget *header;
  GtkWidget *title;
  GtkWidget *subtitle;
  GtkWidget *delete_button;
  GtkWidget *problem;
  GtkWidget *problem_label;
  GtkScrolledWindow *scroller;
  GtkWidget *groups;

  GtkWidget *routes;   /* nullable: explains where the step's exits lead */
  RvTrialGroup *trial; /* nullable */
  gint64 tried;
  char *path;
  char *shape;
};

G_DEFINE_FINAL_TYPE (RvInspector, rv_inspector, ADW_TYPE_BIN)

static GtkWidget *
routes_group_new (RvInspector *self)
{
  GtkWidget *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("What happens next"), NULL);

  self->routes = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_set_css_classes (self->routes, (const char *[]){ "card", "explanation", NULL });
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), self->routes);
  return group;
}

static GtkWidget *
lessons_group_new (const char *step)
{
  GtkWidget *group = adw_preferences_group_new ();
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Open lessons"), "activatable", TRUE, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                           NULL));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", step);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-lessons");
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
  return group;
}

static void
show_routes (RvInspector *self, JsonObject *settings)
{
  g_autoptr (JsonArray) routes = rv_outline_explain (settings, rv_path_get_name (self->path));

  rv_widget_remove_children (self->routes);
  for (guint i = 0; i < json_array_get_length (routes); i++)
    {
      JsonObject *route = rv_json_object_at (routes, i);
      GtkWidget *title = rv_wrapping_label_new (rv_json_string (route, "title"), "heading");

      gtk_widget_set_margin_top (title, i > 0 ? 8 : 0);
      gtk_box_append (GTK_BOX (self->routes), title);
      gtk_box_append (GTK_BOX (self->routes),
                      rv_wrapping_label_new (rv_json_string (route, "text"), NULL));
    }
}

static void
rebuild (RvInspector *self, RvDraftStore *store, RvGroup group)
{
  g_autoptr (GPtrArray) groups = NULL;

  if (self->trial != NULL)
    self->tried = rv_trial_group_get_chosen (self->trial);
  self->routes = NULL;
  self->trial = NULL;
  rv_widget_remove_children (self->groups);

  groups = rv_setting_groups_build (rv_draft_store_get_values (store), group, self->path);
  if (group & RV_GROUP_STEP)
    g_ptr_array_insert (groups, 1, routes_group_new (self));
  if (group == RV_GROUP_AGENT_STEP)
    g_ptr_array_insert (groups, 2, lessons_group_new (rv_path_get_name (self->path)));
  if (group == RV_GROUP_EXPORT_STEP)
    g_ptr_array_insert (groups, 3,
                        rv_webhook_key_group_new (rv_draft_store_get_values (store), self->path));
  if (group & (RV_GROUP_RULE | RV_GROUP_IF_STEP))
    {
      self->trial = RV_TRIAL_GROUP (rv_trial_group_new (store, self->path, self->tried));
      g_ptr_array_insert (groups, 1, self->trial);
    }

  for (guint i = 0; i < groups->len; i++)
    gtk_box_append (GTK_BOX (self->groups), groups->pdata[i]);
}

static char *
describe (JsonObject *settings, const char *path, RvGroup group)
{
  g_autoptr (JsonObject) kinds =
      rv_setting_list_options (rv_settings_find (RV_GROUP_STEP, "type"), settings, "");
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);

  if (group & RV_GROUP_STEP)
    {
      const char *kind =
          rv_json_string (kinds, rv_json_string (rv_path_find (settings, path), "type"));

      return g_str_has_prefix (rv_path_get_title (settings, path), kind) ? NULL : g_strdup (kind);
    }
  if (group == RV_GROUP_FIELD && g_str_equal (parts[2], "tables"))
    /* Translators: the names of a table and of its column */
    return g_strdup_printf (_ ("In rules: %s.%s"), parts[3], rv_path_get_name (path));
  if (group & (RV_GROUP_CLASS | RV_GROUP_TABLE | RV_GROUP_FIELD))
    return g_strdup_printf (_ ("In rules: %s"), rv_path_get_name (path));
  return group == RV_GROUP_REVIEWER_CARD ? g_strdup (_ ("Reviewer card")) : NULL;
}

/* Returns the problem to show above the settings at @path. For a field that is its class's problem.
 * An error in an expression is left out, because the expression's row shows it. */
static const char *
find_problem (RvSettingValues *values, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);
  g_autofree char *owner =
      *path != '\0' ? g_strjoin (".", parts[0], parts[1], NULL) : g_strdup ("start");
  const char *problem = rv_setting_values_get_problem (values, owner);

  return rv_expr_read_fault_position (problem) == 0 ? problem : NULL;
}

void
rv_inspector_update (RvInspector *self, RvDraftStore *store, const char *path)
{
  RvSettingValues *values = rv_draft_store_get_values (store);
  JsonObject *settings = rv_setting_values_get_root (values);
  RvGroup group = rv_path_get_group (settings, path);
  g_autofree char *shape = rv_setting_groups_get_shape (values, group, path);
  g_autofree char *subtitle = describe (settings, path, group);
  const char *problem = find_problem (values, path);

  g_return_if_fail (RV_IS_INSPECTOR (self));

  gtk_widget_set_visible (self->header, group != 0 && group != RV_GROUP_PROJECT);
  rv_label_show_text (self->title, rv_path_get_title (settings, path));
  rv_label_show_text (self->subtitle, subtitle);
  rv_label_show_text (self->problem_label, problem);
  gtk_widget_set_visible (self->problem, problem != NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->delete_button), "s", path);

  if (g_strcmp0 (path, self->path) != 0)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  rv_text_replace (&self->path, path);

  /* A row that is removed may submit one last edit, which replaces the settings, so they are
   * fetched again below. */
  if (g_strcmp0 (shape, self->shape) != 0)
    rebuild (self, store, group);
  rv_text_replace (&self->shape, shape);
  if (self->routes != NULL)
    show_routes (self, rv_setting_values_get_root (values));
}

static void
rv_inspector_finalize (GObject *object)
{
  g_free (RV_INSPECTOR (object)->path);
  g_free (RV_INSPECTOR (object)->shape);

  G_OBJECT_CLASS (rv_inspector_parent_class)->finalize (object);
}

static void
rv_inspector_class_init (RvInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_inspector_finalize;

  gtk_widget_class_set_css_name (widget_class, "inspector");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/workflow/rv-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, RvInspector, header);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, title);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, subtitle);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, delete_button);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, problem);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, problem_label);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, scroller);
  gtk_widget_class_bind_template_child (widget_class, RvInspector, groups);
}

static void
rv_inspector_init (RvInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
