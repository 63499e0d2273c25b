/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/lessons/rv-lessons-view.h"

#include "agent/rv-assistant.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "store/rv-lessons.h"
#include "ui/lessons/rv-lesson-form.h"
#include "ui/lessons/rv-lesson-pages.h"
#include "ui/lessons/rv-lesson-table.h"
#include "ui/lessons/rv-lesson-tasks.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-item.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

struct _RvLessonsView
{
  AdwBin parent_instance;

  GtkWidget *tools;
  GtkEditable *search;
  GMenu *column_menu;
  GtkStack *pages;
  AdwStatusPage *trouble;
  GtkDropDown *step_chooser;
  GtkStringList *step_titles;
  GtkWidget *lock_note;
  GtkWidget *mode_note;
  GtkWidget *overview;
  GtkWidget *overview_restore;
  GtkWidget *overview_opener;
  GtkStack *results;
  GtkColumnView *table;
  GtkWidget *back_button;
  GtkWidget *lesson_title;
  GtkWidget *lesson_buttons;
  GtkButton *pin_button;
  GtkWidget *delete_holder;
  GtkWidget *lesson_column;
  GtkWidget *deleted_column;
  GtkWidget *form_title;
  GtkWidget *form_error;
  RvLessonForm *form;

  RvProjectTasks *tasks;
  GListStore *store;
  char *step;
  JsonObject *data; /* from rv_lesson_task_read() */
  char *printed;    /* @data as text, to tell whether a later result differs */
  gint64 opened;    /* the id of the lesson on the "lesson" page; 0 for the overview */
  gboolean edits_opened;
  gboolean saving;
  gboolean syncing;
};

G_DEFINE_FINAL_TYPE (RvLessonsView, rv_lessons_view, ADW_TYPE_BIN)

static gboolean
is_on (RvLessonsView *self, const char *page)
{
  return g_str_equal (gtk_stack_get_visible_child_name (self->pages), page);
}

static void
go_to (RvLessonsView *self, const char *page)
{
  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_widget_set_visible (gtk_widget_get_first_child (self->tools),
                          !is_on (self, "form") && !is_on (self, "trouble"));
}

static JsonObject *
find_opened (RvLessonsView *self)
{
  JsonArray *lessons = rv_json_array (self->data, "lessons");

  for (guint i = 0; i < rv_json_length (lessons); i++)
    if (rv_json_int (rv_json_object_at (lessons, i), "id", 0) == self->opened)
      return rv_json_object_at (lessons, i);
  return self->opened == 0 ? rv_json_object (self->data, "overview") : NULL;
}

static void
show_opened (RvLessonsView *self)
{
  JsonObject *lesson = find_opened (self);
  gboolean pinned = rv_json_boolean (lesson, "pinned", FALSE);

  go_to (self, lesson != NULL ? "lesson" : "list");
  if (lesson == NULL)
    return;

  rv_label_show_text (self->lesson_title,
                      self->opened != 0 ? rv_json_string (lesson, "name") : _ ("Overview"));
  gtk_widget_set_visible (self->lesson_buttons, self->opened != 0);
  gtk_button_set_label (self->pin_button, pinned ? _ ("Unpin") : _ ("Pin"));
  gtk_widget_set_sensitive (self->delete_holder, !pinned);
  gtk_widget_set_tooltip_text (self->delete_holder, pinned ? _ ("Unpin It First") : NULL);
  rv_lesson_page_fill (self->lesson_column, lesson);
}

static void
update_results (RvLessonsView *self)
{
  GListModel *found = G_LIST_MODEL (gtk_column_view_get_model (self->table));

  gtk_stack_set_visible_child_name (
      self->results, g_list_model_get_n_items (found) > 0                        ? "table"
                     : g_list_model_get_n_items (G_LIST_MODEL (self->store)) > 0 ? "no-results"
                                                                                 : "empty");
}

static void
on_search_changed (RvLessonsView *self)
{
  if (is_on (self, "lesson") || is_on (self, "deleted"))
    go_to (self, "list");
  update_results (self);
}

static const char *
describe_mode (JsonObject *step)
{
  if (rv_piece_is (step, "mode", "off"))
    return _ ("Lessons are off for this step: its agent neither reads nor writes them.");
  if (rv_piece_is (step, "mode", "use"))
    return _ ("This step’s agent reads its lessons, but learns no new ones.");
  return NULL;
}

static void
show_steps (RvLessonsView *self, JsonArray *steps)
{
  self->syncing = TRUE;
  gtk_string_list_splice (self->step_titles, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->step_titles)), NULL);
  for (guint i = 0; i < rv_json_length (steps); i++)
    {
      JsonObject *step = rv_json_object_at (steps, i);

      gtk_string_list_append (self->step_titles, rv_json_string (step, "title"));
      if (rv_piece_is (step, "id", self->step))
        {
          gtk_drop_down_set_selected (self->step_chooser, i);
          rv_label_show_text (self->mode_note, describe_mode (step));
        }
    }
  gtk_widget_set_visible (GTK_WIDGET (self->step_chooser), rv_json_length (steps) > 1);
  self->syncing = FALSE;
}

static void
show_overview (RvLessonsView *self, JsonObject *overview)
{
  g_autofree char *text = rv_text_tidy (rv_json_string (overview, "text"));

  rv_label_show_text (self->overview,
                      *text != '\0' ? text : _ ("The agent writes the overview as it learns."));
  rv_widget_set_class (self->overview, "dim-label", *text == '\0');
  gtk_widget_set_visible (self->overview_opener, *text != '\0');
  gtk_widget_set_visible (self->overview_restore, rv_json_object (overview, "previous") != NULL);
}

static void
show_trouble (RvLessonsView *self, const GError *error)
{
  g_autofree char *markup = g_markup_escape_text (
      error != NULL ? error->message
                    : _ ("Lessons belong to an Agent Review step of the workflow."),
      -1);

  g_object_set (self->trouble, "title",
                error != NULL ? _ ("Could Not Read the Lessons") : _ ("No Agent Review"),
                "description", markup, NULL);
  g_clear_pointer (&self->printed, g_free);
  go_to (self, "trouble");
}

/* A result is ignored while the form is open, so that the step and lesson that the form saves to
 * stay the same. */
static void
on_read (gpointer owner, JsonObject *data, const GError *error)
{
  RvLessonsView *self = owner;
  g_autofree char *printed = rv_json_print_object (data, FALSE);

  if (is_on (self, "form") || g_strcmp0 (rv_json_string (data, "asked"), self->step) != 0 ||
      g_strcmp0 (printed, self->printed) == 0)
    return;
  if (error != NULL || rv_json_length (rv_json_array (data, "steps")) == 0)
    {
      show_trouble (self, error);
      return;
    }

  rv_text_replace (&self->printed, printed);
  rv_text_replace (&self->step, rv_json_string (data, "step"));
  g_clear_pointer (&self->data, json_object_unref);
  self->data = json_object_ref (data);

  show_steps (self, rv_json_array (data, "steps"));
  show_overview (self, rv_json_object (data, "overview"));
  rv_lesson_table_fill (self->store, rv_json_array (data, "lessons"));
  rv_lesson_page_fill_deleted (self->deleted_column, rv_json_array (data, "deleted"));
  update_results (self);
  if (is_on (self, "lesson"))
    show_opened (self);
  else if (is_on (self, "trouble"))
    go_to (self, "list");
}

static JsonObject *
data_new (RvLessonsView *self, const char *name)
{
  JsonObject *data = json_object_new ();

  rv_json_put_string (data, "step", self->step);
  rv_json_put_string (data, "name", name);
  return data;
}

static void
reload (GtkWidget *widget)
{
  RvLessonsView *self = RV_LESSONS_VIEW (widget);
  JsonObject *data = data_new (self, NULL);

  rv_json_put_string (data, "asked", self->step);
  rv_project_tasks_read (self->tasks, self, rv_lesson_task_read, data, on_read);
}

void
rv_lessons_view_show_step (RvLessonsView *self, const char *step)
{
  g_return_if_fail (RV_IS_LESSONS_VIEW (self));

  /* The step does not change until the lesson that is being written is saved or cancelled. */
  if (is_on (self, "form"))
    return;

  rv_text_replace (&self->step, step);
  go_to (self, "list");
  reload (GTK_WIDGET (self));
}

gboolean
rv_lessons_view_has_unsaved (RvLessonsView *self)
{
  g_autoptr (JsonObject) data = json_object_new ();

  g_return_val_if_fail (RV_IS_LESSONS_VIEW (self), FALSE);

  return is_on (self, "form") && !self->saving && rv_lesson_form_read (self->form, data) &&
         !rv_lesson_form_is_blank (self->form);
}

const char *
rv_lessons_view_get_step (RvLessonsView *self)
{
  g_return_val_if_fail (RV_IS_LESSONS_VIEW (self), NULL);

  return self->step;
}

static void
on_step_chosen (RvLessonsView *self)
{
  JsonObject *step = rv_json_object_at (rv_json_array (self->data, "steps"),
                                        gtk_drop_down_get_selected (self->step_chooser));

  if (!self->syncing && step != NULL)
    rv_lessons_view_show_step (self, rv_json_string (step, "id"));
}

static void
open_lesson (RvLessonsView *self, gint64 id)
{
  self->opened = id;
  show_opened (self);
  gtk_widget_grab_focus (self->back_button);
}

static void
on_row_activated (RvLessonsView *self, guint position)
{
  g_autoptr (RvItem) item =
      g_list_model_get_item (G_LIST_MODEL (gtk_column_view_get_model (self->table)), position);

  open_lesson (self, rv_json_int (rv_item_get_json (item), "id", 0));
}

static void
open_overview (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  open_lesson (self, 0);
}

static void
show_deleted (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  go_to (self, "deleted");
}

static void
go_back (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvLessonsView *self = user_data;

  if (is_on (self, "form") && self->edits_opened)
    show_opened (self);
  else
    go_to (self, "list");
  reload (GTK_WIDGET (self));
}

static void
start_form (RvLessonsView *self, JsonObject *lesson, const char *title)
{
  if (self->data == NULL)
    return;

  self->edits_opened = lesson != NULL && is_on (self, "lesson");
  rv_label_show_text (self->form_title, title);
  rv_label_show_text (self->form_error, NULL);
  go_to (self, "form");
  rv_lesson_form_start (self->form, lesson);
}

static void
add (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_form (self, NULL, _ ("New Lesson"));
}

/* Edits the opened lesson or, if the list is shown, the overview. */
static void
edit (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvLessonsView *self = user_data;

  if (!is_on (self, "lesson"))
    self->opened = 0;
  start_form (self, find_opened (self),
              self->opened != 0 ? rv_json_string (find_opened (self), "name") : _ ("Overview"));
}

static void
on_saved (gpointer owner, JsonObject *data, const GError *error)
{
  RvLessonsView *self = owner;

  self->saving = FALSE;
  if (!is_on (self, "form"))
    return;
  if (error != NULL)
    rv_label_show_text (self->form_error, error->message);
  else
    go_back (NULL, NULL, self);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvLessonsView *self = user_data;
  g_autoptr (JsonObject) data = data_new (self, NULL);

  if (self->saving)
    return;
  if (!rv_lesson_form_read (self->form, data))
    {
      go_back (NULL, NULL, self);
      return;
    }

  self->saving = TRUE;
  rv_project_tasks_write (self->tasks, self, rv_lesson_task_save, g_steal_pointer (&data),
                          on_saved);
}

static void
write_opened (RvLessonsView *self, RvProjectTaskFunc func, RvProjectTaskDone done)
{
  rv_project_tasks_write (self->tasks, self, func,
                          data_new (self, rv_json_string (find_opened (self), "name")), done);
}

static void
pin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean pinned = rv_json_boolean (find_opened (self), "pinned", FALSE);

  write_opened (self, pinned ? rv_lesson_task_unpin : rv_lesson_task_pin, NULL);
}

static void
restore (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvLessonsView *self = user_data;
  JsonObject *data = json_object_new ();

  json_object_set_int_member (data, "id", g_variant_get_int64 (parameter));
  rv_project_tasks_write (self->tasks, self, rv_lesson_task_restore, data, NULL);
}

static void
on_undo (RvLessonsView *self, GObject *toast)
{
  restore (NULL, g_object_get_data (toast, "lesson"), self);
}

static void
on_deleted (gpointer owner, JsonObject *data, const GError *error)
{
  g_autofree char *text = g_strdup_printf (_ ("Deleted “%s”"), rv_json_string (data, "name"));
  AdwToast *toast = rv_widget_show_toast (owner, error != NULL ? error->message : text);

  if (error != NULL)
    return;

  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_object_set_data_full (G_OBJECT (toast), "lesson",
                          g_variant_ref_sink (g_variant_new_int64 (rv_json_int (data, "id", 0))),
                          (GDestroyNotify) g_variant_unref);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (on_undo), owner, G_CONNECT_SWAPPED);
}

static void
delete_opened (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  write_opened (self, rv_lesson_task_delete, on_deleted);
}

static void
restore_previous (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RvLessonsView *self = user_data;

  rv_project_tasks_write (self->tasks, self, rv_lesson_task_restore_previous,
                          data_new (self, g_variant_get_string (parameter, NULL)), NULL);
}

static void
ask (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *question = rv_assistant_write_question (find_opened (self));

  gtk_widget_activate_action (self, "win.ask", "s", question);
}

static void
add_actions (RvLessonsView *self)
{
  static const GActionEntry read_actions[] = {
    { "back", go_back },
    { "open-overview", open_overview },
    { "show-deleted", show_deleted },
  };
  static const GActionEntry configuring[] = {
    { "add", add },
    { "ask", ask },
    { "delete", delete_opened },
    { "edit", edit },
    { "pin", pin },
    { "restore", restore, "x" },
    { "restore-previous", restore_previous, "s" },
    { "save", save },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  GActionMap *map = G_ACTION_MAP (group);

  g_action_map_add_action_entries (map, read_actions, G_N_ELEMENTS (read_actions), self);
  g_action_map_add_action_entries (map, configuring, G_N_ELEMENTS (configuring), self);
  for (gsize i = 0; i < G_N_ELEMENTS (configuring); i++)
    rv_configuring_bind (g_action_map_lookup_action (map, configuring[i].name), "enabled");
  g_object_bind_property (g_action_map_lookup_action (map, "edit"), "enabled", self->lock_note,
                          "visible", G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);

  gtk_widget_insert_action_group (GTK_WIDGET (self), "lessons", G_ACTION_GROUP (group));
  gtk_widget_insert_action_group (self->tools, "lessons", G_ACTION_GROUP (group));
}

static void
rv_lessons_view_dispose (GObject *object)
{
  RvLessonsView *self = RV_LESSONS_VIEW (object);

  self->syncing = TRUE;
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_LESSONS_VIEW);
  g_clear_object (&self->tasks);
  g_clear_object (&self->store);
  g_clear_pointer (&self->step, g_free);
  g_clear_pointer (&self->data, json_object_unref);
  g_clear_pointer (&self->printed, g_free);

  G_OBJECT_CLASS (rv_lessons_view_parent_class)->dispose (object);
}

static void
rv_lessons_view_class_init (RvLessonsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_lessons_view_dispose;

  g_type_ensure (RV_TYPE_LESSON_FORM);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/lessons/rv-lessons-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, tools);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, search);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, column_menu);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, pages);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, trouble);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, step_chooser);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, step_titles);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, lock_note);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, mode_note);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, overview);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, overview_restore);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, overview_opener);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, results);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, table);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, back_button);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, lesson_title);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, lesson_buttons);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, pin_button);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, delete_holder);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, lesson_column);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, deleted_column);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, form_title);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, form_error);
  gtk_widget_class_bind_template_child (widget_class, RvLessonsView, form);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_step_chosen);
}

static void
rv_lessons_view_init (RvLessonsView *self)
{
  self->store = g_list_store_new (RV_TYPE_ITEM);
  gtk_widget_init_template (GTK_WIDGET (self));
  add_actions (self);
}

GtkWidget *
rv_lessons_view_new (RvProjectTasks *tasks, GSettings *settings)
{
  RvLessonsView *self = g_object_new (RV_TYPE_LESSONS_VIEW, NULL);
  GActionGroup *columns =
      rv_lesson_table_set_up (self->table, self->store, self->search, settings, self->column_menu);

  self->tasks = g_object_ref (tasks);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "columns", columns);
  gtk_widget_insert_action_group (self->tools, "columns", columns);
  g_object_unref (columns);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return GTK_WIDGET (self);
}

GtkWidget *
rv_lessons_view_get_tools (RvLessonsView *self)
{
  g_return_val_if_fail (RV_IS_LESSONS_VIEW (self), NULL);

  return self->tools;
}
