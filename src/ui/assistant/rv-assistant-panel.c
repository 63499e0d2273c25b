/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/assistant/rv-assistant-panel.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-llm.h"
#include "store/rv-app-settings.h"
#include "ui/assistant/rv-assistant-chat.h"
#include "ui/assistant/rv-proposal.h"
#include "ui/record/rv-record-pieces.h"
#include "ui/rv-widgets.h"
#include "ui/rv-word-diff.h"

#include <glib/gi18n.h>

struct _RvAssistantPanel
{
  AdwBin parent_instance;

  GtkWidget *model_name;
  GtkWidget *clear_button;
  GtkStack *pages;
  GtkWidget *suggestions;
  GtkAdjustment *scroll;
  GtkWidget *conversation;
  GtkWidget *live;
  GtkWidget *live_text;
  GtkWidget *lock_note;
  GtkWidget *composer;
  GtkEditable *entry;
  GtkWidget *ask_button;
  GtkWidget *stop_button;

  RvProjectTasks *tasks;
  RvAssistantChat *chat;
  char *question; /* the last one that was asked */
  gboolean lacks_model;
  gboolean follows; /* the end of the conversation stays in view */
  guint follow_source;
};

G_DEFINE_FINAL_TYPE (RvAssistantPanel, rv_assistant_panel, ADW_TYPE_BIN)

static void
update (RvAssistantPanel *self)
{
  gboolean is_busy = rv_assistant_chat_is_busy (self->chat);
  gboolean has_begun = gtk_widget_get_first_child (self->conversation) != NULL;

  gtk_stack_set_visible_child_name (self->pages, self->lacks_model ? "no-model"
                                                 : has_begun       ? "conversation"
                                                                   : "start");
  gtk_widget_set_visible (self->composer, !self->lacks_model);
  gtk_widget_set_visible (self->live, is_busy);
  gtk_widget_set_visible (self->stop_button, is_busy);
  gtk_widget_set_visible (self->ask_button, !is_busy);
  gtk_widget_set_sensitive (self->ask_button,
                            !rv_text_is_blank (gtk_editable_get_text (self->entry)));
  gtk_widget_set_sensitive (self->clear_button, has_begun);
}

/* Scrolls to the end while an answer is being written, and then back to its question, so that the
 * answer can be read from its start. */
static gboolean
follow (gpointer user_data)
{
  RvAssistantPanel *self = user_data;
  GtkWidget *question = gtk_widget_get_last_child (self->conversation);
  double value = gtk_adjustment_get_upper (self->scroll);
  graphene_rect_t bounds;

  while (question != NULL && !gtk_widget_has_css_class (question, "question"))
    question = gtk_widget_get_prev_sibling (question);
  if (question != NULL && !rv_assistant_chat_is_busy (self->chat) &&
      gtk_widget_compute_bounds (question, self->conversation, &bounds))
    value = bounds.origin.y;

  self->follow_source = 0;
  gtk_adjustment_set_value (self->scroll, value);
  return G_SOURCE_REMOVE;
}

/* A viewport ignores scrolling while it is being laid out. */
static void
on_grown (RvAssistantPanel *self)
{
  if (self->follows && self->follow_source == 0)
    self->follow_source = g_idle_add (follow, self);
}

static void
on_scrolled (RvAssistantPanel *self, GtkAdjustment *scroll)
{
  self->follows = gtk_adjustment_get_value (scroll) + gtk_adjustment_get_page_size (scroll) >=
                  gtk_adjustment_get_upper (scroll) - 1;
}

static void
add_calls (GtkWidget *column, JsonArray *turns)
{
  for (guint i = 0; i < rv_json_length (turns); i++)
    {
      JsonArray *calls = rv_json_array (rv_json_object_at (turns, i), "actions");

      for (guint j = 0; j < rv_json_length (calls); j++)
        if (!rv_json_boolean (rv_json_object_at (calls, j), "refused", FALSE))
          rv_piece_add_text (column, rv_json_string (rv_json_object_at (calls, j), "sentence"),
                             "caption dim-label");
    }
}

static void
add_answer (RvAssistantPanel *self, JsonObject *answer)
{
  JsonArray *proposals = rv_json_array (answer, "proposals");
  GtkWidget *words = rv_piece_column (3);

  add_calls (words, rv_json_array (answer, "turns"));
  rv_piece_add_prose (words, rv_json_string (answer, "text"), NULL);
  gtk_box_append (GTK_BOX (self->conversation), words);

  for (guint i = 0; i < rv_json_length (proposals); i++)
    gtk_box_append (GTK_BOX (self->conversation),
                    rv_proposal_card_new (self->tasks, rv_json_object_at (proposals, i)));
  if (rv_json_length (proposals) > 0)
    gtk_box_append (GTK_BOX (self->conversation), rv_word_diff_legend_new ());
}

static void
on_answered (RvAssistantPanel *self, JsonObject *answer, const GError *error)
{
  if (answer != NULL)
    add_answer (self, answer);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_piece_add_text (self->conversation, _ ("Stopped."), "dim-label");
  else
    rv_piece_add_prose (rv_piece_add_bullet (self->conversation, "dialog-error-symbolic", "error"),
                        error->message, NULL);

  /* A question that got no answer goes back into the entry, so that it can be asked again. */
  if (answer == NULL && *gtk_editable_get_text (self->entry) == '\0')
    gtk_editable_set_text (self->entry, self->question);
  update (self);
}

void
rv_assistant_panel_ask (RvAssistantPanel *self, const char *question)
{
  g_return_if_fail (RV_IS_ASSISTANT_PANEL (self));

  rv_text_replace (&self->question, question);
  if (rv_assistant_chat_is_busy (self->chat) || self->lacks_model)
    {
      gtk_editable_set_text (self->entry, self->question);
      return;
    }

  self->follows = TRUE;
  rv_piece_add_prose (self->conversation, self->question, "question");
  rv_label_show_text (self->live_text, NULL);
  rv_assistant_chat_ask (self->chat, self->question);
  update (self);
}

static void
ask_entered (RvAssistantPanel *self)
{
  g_autofree char *question = g_strdup (gtk_editable_get_text (self->entry));

  if (rv_text_is_blank (question) || rv_assistant_chat_is_busy (self->chat))
    return;

  gtk_editable_set_text (self->entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  rv_assistant_panel_ask (self, question);
}

static void
ask_about_lessons (RvAssistantPanel *self)
{
  rv_assistant_panel_ask (self, _ ("Which changes to the configuration do the lessons suggest?"));
}

static void
stop (RvAssistantPanel *self)
{
  rv_assistant_chat_stop (self->chat);
}

static void
end_chat (RvAssistantPanel *self)
{
  if (self->chat == NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->chat, self);
  rv_assistant_chat_stop (self->chat);
  g_clear_object (&self->chat);
}

static void
on_writing (RvAssistantPanel *self, const char *text)
{
  rv_label_show_text (self->live_text, text);
}

static void
start_anew (RvAssistantPanel *self)
{
  end_chat (self);
  self->chat = rv_assistant_chat_new (rv_project_tasks_get_workspace (self->tasks));
  g_signal_connect_swapped (self->chat, "writing", G_CALLBACK (on_writing), self);
  g_signal_connect_swapped (self->chat, "answered", G_CALLBACK (on_answered), self);
  rv_widget_remove_children (self->conversation);
  update (self);
}

static gboolean
find_model (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (RvModel) model = rv_models_find (NULL, error);

  rv_json_put_string (data, "model", model != NULL ? model->name : NULL);
  return model != NULL;
}

static void
on_model_found (gpointer owner, JsonObject *data, const GError *error)
{
  RvAssistantPanel *self = owner;

  self->lacks_model = g_error_matches (error, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL);
  rv_label_show_text (self->model_name, rv_json_string (data, "model"));
  update (self);
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_ASSISTANT_PANEL (widget)->tasks, widget, find_model, NULL,
                         on_model_found);
}

static gboolean
rv_assistant_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (RV_ASSISTANT_PANEL (widget)->entry));
}

static void
rv_assistant_panel_dispose (GObject *object)
{
  RvAssistantPanel *self = RV_ASSISTANT_PANEL (object);

  end_chat (self);
  if (self->scroll != NULL)
    g_signal_handlers_disconnect_by_data (self->scroll, self);
  g_clear_handle_id (&self->follow_source, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), RV_TYPE_ASSISTANT_PANEL);
  g_clear_object (&self->tasks);
  g_clear_pointer (&self->question, g_free);

  G_OBJECT_CLASS (rv_assistant_panel_parent_class)->dispose (object);
}

static void
rv_assistant_panel_class_init (RvAssistantPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_assistant_panel_dispose;
  widget_class->grab_focus = rv_assistant_panel_grab_focus;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/assistant/rv-assistant-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, model_name);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, clear_button);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, pages);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, suggestions);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, scroll);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, conversation);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, live);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, live_text);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, lock_note);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, composer);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, entry);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, ask_button);
  gtk_widget_class_bind_template_child (widget_class, RvAssistantPanel, stop_button);
  gtk_widget_class_bind_template_callback (widget_class, ask_about_lessons);
  gtk_widget_class_bind_template_callback (widget_class, ask_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_grown);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_bind_template_callback (widget_class, start_anew);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
rv_assistant_panel_init (RvAssistantPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  rv_configuring_bind (self->composer, "sensitive");
  rv_configuring_bind (self->suggestions, "sensitive");
  g_object_bind_property (self->composer, "sensitive", self->lock_note, "visible",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
}

GtkWidget *
rv_assistant_panel_new (RvProjectTasks *tasks)
{
  RvAssistantPanel *self = g_object_new (RV_TYPE_ASSISTANT_PANEL, NULL);

  self->tasks = g_object_ref (tasks);
  start_anew (self);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return GTK_WIDGET (self);
}
