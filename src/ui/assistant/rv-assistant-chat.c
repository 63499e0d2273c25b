/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/assistant/rv-assistant-chat.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "ui/rv-worker.h"

#define WRITING_MILLISECONDS 80

struct _RvAssistantChat
{
  GObject parent_instance;

  RvWorkspace *workspace; /* kept alive until the running task has ended */
  GCancellable *cancellable;
  guint timeout;

  /* Only the running task uses these, while there is one. */
  RvAssistant *assistant;
  char *question;
  JsonObject *answer;

  GMutex mutex;
  char *text; /* what the model has written that is not yet shown */
};

enum
{
  WRITING,
  ANSWERED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvAssistantChat, rv_assistant_chat, G_TYPE_OBJECT)

static void
on_writing (gint64 id, const char *text, const char *reasoning, gpointer user_data)
{
  RvAssistantChat *self = user_data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  rv_text_replace (&self->text, text);
}

static gboolean
tell_writing (gpointer user_data)
{
  RvAssistantChat *self = user_data;
  g_autofree char *text = NULL;

  g_mutex_lock (&self->mutex);
  text = g_steal_pointer (&self->text);
  g_mutex_unlock (&self->mutex);

  if (text != NULL)
    g_signal_emit (self, signals[WRITING], 0, text);
  return G_SOURCE_CONTINUE;
}

static gboolean
ask_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  RvAssistantChat *self = data;
  RvObserver observer = { .writing = on_writing, .user_data = self };
  g_autoptr (JsonObject) answer = rv_configuring_check (error)
                                      ? rv_assistant_ask (self->assistant, project, self->question,
                                                          &observer, cancellable, error)
                                      : NULL;

  /* The answer is copied because it shares JSON with the conversation, which the next task will
   * use. */
  self->answer = answer != NULL ? rv_json_copy_object (answer) : NULL;
  return answer != NULL;
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvAssistantChat *self = RV_ASSISTANT_CHAT (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) answer = g_steal_pointer (&self->answer);

  g_task_propagate_boolean (G_TASK (result), &error);
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->text, g_free);
  g_signal_emit (self, signals[ANSWERED], 0, answer, error);
}

void
rv_assistant_chat_ask (RvAssistantChat *self, const char *question)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (RV_IS_ASSISTANT_CHAT (self));
  g_return_if_fail (!rv_assistant_chat_is_busy (self));

  rv_text_replace (&self->question, question);
  self->cancellable = g_cancellable_new ();
  self->timeout = g_timeout_add (WRITING_MILLISECONDS, tell_writing, self);

  task = g_task_new (self, self->cancellable, on_answered, NULL);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, self, NULL);
  rv_worker_run_alone (rv_workspace_get_dir (self->workspace), task, ask_in_thread);
}

gboolean
rv_assistant_chat_is_busy (RvAssistantChat *self)
{
  g_return_val_if_fail (RV_IS_ASSISTANT_CHAT (self), FALSE);

  return self->cancellable != NULL;
}

void
rv_assistant_chat_stop (RvAssistantChat *self)
{
  g_return_if_fail (RV_IS_ASSISTANT_CHAT (self));

  g_cancellable_cancel (self->cancellable);
}

static void
rv_assistant_chat_finalize (GObject *object)
{
  RvAssistantChat *self = RV_ASSISTANT_CHAT (object);

  rv_assistant_free (self->assistant);
  g_object_unref (self->workspace);
  g_free (self->question);
  g_mutex_clear (&self->mutex);

  G_OBJECT_CLASS (rv_assistant_chat_parent_class)->finalize (object);
}

static void
rv_assistant_chat_class_init (RvAssistantChatClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_assistant_chat_finalize;

  signals[WRITING] = g_signal_new ("writing", RV_TYPE_ASSISTANT_CHAT, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[ANSWERED] = g_signal_new ("answered", RV_TYPE_ASSISTANT_CHAT, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, JSON_TYPE_OBJECT, G_TYPE_ERROR);
}

static void
rv_assistant_chat_init (RvAssistantChat *self)
{
  self->assistant = rv_assistant_new ();
  g_mutex_init (&self->mutex);
}

RvAssistantChat *
rv_assistant_chat_new (RvWorkspace *workspace)
{
  RvAssistantChat *self = g_object_new (RV_TYPE_ASSISTANT_CHAT, NULL);

  self->workspace = g_object_ref (workspace);
  return self;
}
