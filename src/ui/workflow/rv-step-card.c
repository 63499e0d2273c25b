/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-step-card.h"

#include "core/rv-json.h"
#include "store/rv-app-settings.h"
#include "ui/rv-widgets.h"
#include "workflow/rv-outline.h"

#include <glib/gi18n.h>

struct _RvStepCard
{
  AdwBin parent_instance;

  GtkWidget *frame;
  GtkWidget *head;
  GtkImage *icon;
  GtkWidget *title;
  GtkWidget *subtitle;
  GtkWidget *count;
  GtkWidget *problem;
  GtkWidget *problem_label;
  GtkWidget *exits;
  GtkWidget *reviewer;
  GtkWidget *reviewer_title;
  GtkWidget *reviewer_subtitle;

  char *id;
  char *path;
  char *reviewer_path;
  RvSettingValues *values;
};

G_DEFINE_FINAL_TYPE (RvStepCard, rv_step_card, ADW_TYPE_BIN)

/* An exit's button keeps its strings as object data. */
static const char *
get_text (gpointer button, const char *name)
{
  return g_object_get_data (button, name);
}

static void
set_text (gpointer button, const char *name, const char *text)
{
  g_object_set_data_full (button, name, g_strdup (text), g_free);
}

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  RvStepCard *self = data;
  const RvSetting *setting = g_object_get_data (G_OBJECT (button), "setting");
  g_autoptr (JsonObject) options =
      rv_setting_values_list_options (self->values, setting, get_text (button, "path"));
  g_autoptr (GList) ids = json_object_get_members (options);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GList *l = ids; l != NULL; l = l->next)
    {
      g_autoptr (GString) label = g_string_new (rv_json_string (options, l->data));
      g_autoptr (GMenuItem) item = NULL;

      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "draft.connect", "(ss)", get_text (button, "key"),
                                         l->data);
      g_menu_append_item (menu, item);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static GdkContentProvider *
on_drag_prepared (GtkDragSource *source, double x, double y, GtkWidget *button)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (button);

  gtk_drag_source_set_icon (source, picture, (int) x, (int) y);
  return gdk_content_provider_new_typed (GTK_TYPE_MENU_BUTTON, button);
}

static gboolean
on_dropped (RvStepCard *self, const GValue *value)
{
  return gtk_widget_activate_action (GTK_WIDGET (self), "draft.connect", "(ss)",
                                     get_text (g_value_get_object (value), "key"), self->id);
}

static GtkWidget *
exit_button_new (RvStepCard *self)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *target = rv_ellipsizing_label_new ("", "dim-label");
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", row, "has-frame", FALSE, "always-show-arrow",
                    TRUE, "tooltip-text", _ ("Choose Where It Leads, or Drag It to a Step"), NULL);
  GtkDragSource *source = gtk_drag_source_new ();

  gtk_widget_set_halign (gtk_widget_get_parent (row), GTK_ALIGN_FILL);
  g_object_set (target, "hexpand", TRUE, "xalign", 1.0F, NULL);
  gtk_box_append (GTK_BOX (row), rv_ellipsizing_label_new ("", NULL));
  gtk_box_append (GTK_BOX (row), target);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), fill_menu, self, NULL);
  rv_configuring_bind (button, "sensitive");

  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (source), GTK_PHASE_CAPTURE);
  g_signal_connect (source, "prepare", G_CALLBACK (on_drag_prepared), button);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (source));
  return button;
}

static void
show_exit (RvStepCard *self, GtkWidget *button, const RvExit *exit)
{
  GtkWidget *row = gtk_menu_button_get_child (GTK_MENU_BUTTON (button));
  g_autoptr (JsonObject) options =
      rv_setting_values_list_options (self->values, exit->setting, exit->path);
  const char *target = rv_json_string (options, exit->target != NULL ? exit->target : "");
  g_autofree char *key = rv_path_join (exit->path, exit->setting->key);
  g_autofree char *name = g_strdup_printf (_ ("%s: %s"), exit->title, target);

  g_object_set_data (G_OBJECT (button), "setting", (gpointer) exit->setting);
  set_text (button, "path", exit->path);
  set_text (button, "key", key);
  set_text (button, "title", exit->title);
  set_text (button, "target", exit->target);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (row)), exit->title);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (row)), target);
  rv_widget_set_label (button, name);
}

/* Existing buttons are reused, so that the keyboard focus is not lost. */
static void
show_exits (RvStepCard *self)
{
  g_autoptr (GArray) exits =
      rv_outline_list_exits (rv_setting_values_get_root (self->values), self->id, FALSE);

  for (guint i = 0; i < exits->len; i++)
    {
      if (rv_step_card_get_exit (self, i, NULL) == NULL)
        gtk_box_append (GTK_BOX (self->exits), exit_button_new (self));
      show_exit (self, rv_step_card_get_exit (self, i, NULL), &g_array_index (exits, RvExit, i));
    }
  while (rv_step_card_get_exit (self, exits->len, NULL) != NULL)
    gtk_box_remove (GTK_BOX (self->exits), gtk_widget_get_last_child (self->exits));
  gtk_widget_set_visible (self->exits, exits->len > 0);
}

static char *
name_choice (RvStepCard *self, const char *key)
{
  JsonObject *root = rv_setting_values_get_root (self->values);
  const RvSetting *setting = rv_settings_find (rv_path_get_group (root, self->path), key);
  g_autoptr (JsonObject) options =
      setting != NULL ? rv_setting_list_options (setting, root, self->path) : NULL;

  return setting != NULL
             ? g_strdup (rv_json_string (options, rv_json_node_string (rv_json_lookup (
                                                      rv_path_find (root, self->path), key))))
             : NULL;
}

static char *
describe (RvStepCard *self, const char *title, gboolean is_on, const char *remark)
{
  g_autofree char *kind = name_choice (self, "type");
  g_autofree char *runner = name_choice (self, "runner");
  const char *parts[] = { g_str_has_prefix (title, kind) ? NULL : kind,
                          is_on ? runner : _ ("Switched off"), remark };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, text->len > 0 ? " · %s" : "%s", parts[i]);
  return g_string_free (text, FALSE);
}

static const char *
choose_icon (const char *type)
{
  static const char *const icons[][2] = {
    { "extract", "document-open-symbolic" }, { "validate", "object-select-symbolic" },
    { "agent", "system-run-symbolic" },      { "human", "avatar-default-symbolic" },
    { "export", "document-send-symbolic" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (icons); i++)
    if (g_strcmp0 (type, icons[i][0]) == 0)
      return icons[i][1];
  return "dialog-question-symbolic";
}

void
rv_step_card_update (RvStepCard *self, RvSettingValues *values, const char *remark, int n_waiting)
{
  JsonObject *root = rv_setting_values_get_root (values);
  JsonObject *step;
  const char *title;
  const char *problem;
  gboolean is_on;
  g_autofree char *count =
      g_strdup_printf (ngettext ("%d waiting", "%d waiting", n_waiting), n_waiting);
  g_autofree char *subtitle = NULL;
  g_autofree char *when = NULL;
  g_autofree char *description = NULL;

  g_return_if_fail (RV_IS_STEP_CARD (self));

  step = rv_path_find (root, self->path);
  title = rv_path_get_title (root, self->path);
  problem = rv_setting_values_get_problem (values, self->path);
  is_on = rv_json_boolean (step, "enabled", TRUE);

  g_set_object (&self->values, values);
  subtitle = describe (self, title, is_on, remark);
  when = name_choice (self, "second_review.when");
  description = g_strjoin (". ", count, subtitle, problem, NULL);

  gtk_image_set_from_icon_name (self->icon, choose_icon (rv_json_string (step, "type")));
  rv_label_show_text (self->title, title);
  rv_label_show_text (self->subtitle, subtitle);
  rv_label_show_text (self->count, n_waiting > 0 ? count : NULL);
  rv_label_show_text (self->problem_label, problem);
  gtk_widget_set_visible (self->problem, problem != NULL);
  rv_widget_set_class (self->frame, "faulty", problem != NULL);
  rv_widget_set_class (self->frame, "off", !is_on);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->head), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  show_exits (self);

  gtk_widget_set_visible (self->reviewer, rv_path_find (root, self->reviewer_path) != NULL);
  rv_label_show_text (self->reviewer_title, rv_path_get_title (root, self->reviewer_path));
  rv_label_show_text (self->reviewer_subtitle, when);
  rv_widget_set_label (self->reviewer, rv_path_get_title (root, self->reviewer_path));
}

static void
rv_step_card_finalize (GObject *object)
{
  RvStepCard *self = RV_STEP_CARD (object);

  g_free (self->id);
  g_free (self->path);
  g_free (self->reviewer_path);
  g_clear_object (&self->values);

  G_OBJECT_CLASS (rv_step_card_parent_class)->finalize (object);
}

static void
rv_step_card_class_init (RvStepCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_step_card_finalize;

  gtk_widget_class_set_css_name (widget_class, "stepcard");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/workflow/rv-step-card.ui");
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, frame);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, head);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, icon);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, title);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, subtitle);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, count);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, problem);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, problem_label);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, exits);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, reviewer);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, reviewer_title);
  gtk_widget_class_bind_template_child (widget_class, RvStepCard, reviewer_subtitle);
}

static void
rv_step_card_init (RvStepCard *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GTK_TYPE_MENU_BUTTON, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_dropped), self);
  gtk_widget_add_controller (self->frame, GTK_EVENT_CONTROLLER (target));
}

static void
set_up_button (GtkWidget *button, const char *path)
{
  g_autofree char *removal = g_strdup_printf ("draft.remove('%s')", path);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "draft.show");
  rv_widget_add_key (button, "Delete", removal);
}

RvStepCard *
rv_step_card_new (const char *id)
{
  RvStepCard *self = g_object_new (RV_TYPE_STEP_CARD, NULL);

  self->id = g_strdup (id);
  self->path = rv_path_join ("steps", id);
  self->reviewer_path = rv_path_join (self->path, "second_review.card");
  set_up_button (self->head, self->path);
  set_up_button (self->reviewer, self->reviewer_path);
  return self;
}

const char *
rv_step_card_get_id (RvStepCard *self)
{
  g_return_val_if_fail (RV_IS_STEP_CARD (self), NULL);

  return self->id;
}

gboolean
rv_step_card_select (RvStepCard *self, const char *path)
{
  gboolean is_step;
  gboolean is_reviewer;

  g_return_val_if_fail (RV_IS_STEP_CARD (self), FALSE);

  is_step = g_strcmp0 (path, self->path) == 0;
  is_reviewer = g_strcmp0 (path, self->reviewer_path) == 0;

  rv_widget_set_class (self->frame, "chosen", is_step);
  rv_widget_set_class (self->reviewer, "chosen", is_reviewer);
  return is_step || is_reviewer;
}

GtkWidget *
rv_step_card_get_head (RvStepCard *self)
{
  g_return_val_if_fail (RV_IS_STEP_CARD (self), NULL);

  return self->head;
}

GtkWidget *
rv_step_card_get_exit (RvStepCard *self, guint index, const char **target)
{
  GtkWidget *button;

  g_return_val_if_fail (RV_IS_STEP_CARD (self), NULL);

  button = gtk_widget_get_first_child (self->exits);
  while (button != NULL && index-- > 0)
    button = gtk_widget_get_next_sibling (button);
  if (button != NULL && target != NULL)
    *target = get_text (button, "target");
  return button;
}

const char *
rv_step_card_get_exit_title (RvStepCard *self, guint index)
{
  g_return_val_if_fail (RV_IS_STEP_CARD (self), NULL);

  return get_text (rv_step_card_get_exit (self, index, NULL), "title");
}
