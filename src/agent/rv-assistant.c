/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-assistant.h"

#include <glib/gi18n.h>

#include "agent/rv-conversation.h"
#include "agent/rv-guided-assistant.h"
#include "agent/rv-lesson-digest.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-lessons.h"

#define MAX_TURNS 20
#define MAX_SECONDS 900

struct _RvAssistant
{
  JsonArray *messages; /* of a model that calls tools */
  char *last_exchange; /* nullable: all that a guided model gets of the conversation */
};

RvAssistant *
rv_assistant_new (void)
{
  RvAssistant *self = g_new0 (RvAssistant, 1);

  self->messages = json_array_new ();
  return self;
}

void
rv_assistant_free (RvAssistant *self)
{
  json_array_unref (self->messages);
  g_free (self->last_exchange);
  g_free (self);
}

static gboolean
write_step (GString *text, RvProject *project, const RvStep *step, const char *remark,
            GError **error)
{
  g_autoptr (JsonArray) lessons = rv_lessons_list (project, step->id, error);
  g_autoptr (JsonObject) overview =
      lessons != NULL ? rv_lessons_get (project, step->id, RV_LESSON_OVERVIEW, error) : NULL;

  if (overview == NULL)
    return FALSE;

  g_string_append_printf (text, "steps.%s: %s (%s)%s\n", step->id, step->title,
                          rv_step_get_string (step, "type"), remark);
  if (!rv_text_is_blank (rv_json_string (overview, "text")))
    g_string_append_printf (text, "Overview of its lessons: %s\n",
                            rv_json_string (overview, "text"));
  rv_lesson_digest_write_lines (text, lessons);
  return TRUE;
}

static void
write_fields (GString *text, GPtrArray *fields)
{
  for (guint i = 0; i < fields->len; i++)
    g_string_append_printf (text, " %s", ((RvField *) fields->pdata[i])->name);
  g_string_append_c (text, '\n');
}

static void
write_classes (GString *text, const RvConfig *draft)
{
  for (guint i = 0; i < draft->classes->len; i++)
    {
      const RvClass *klass = draft->classes->pdata[i];

      g_string_append_printf (text, "classes.%s.fields:", klass->name);
      write_fields (text, klass->fields);
      for (guint j = 0; j < klass->tables->len; j++)
        {
          const RvTable *table = klass->tables->pdata[j];

          g_string_append_printf (text, "classes.%s.tables.%s.columns:", klass->name, table->name);
          write_fields (text, table->columns);
        }
    }

  for (guint i = 0; i < draft->rules->len; i++)
    g_string_append_printf (text, "rules.%s: %s\n", ((RvRule *) draft->rules->pdata[i])->name,
                            ((RvRule *) draft->rules->pdata[i])->title);
}

static char *
write_outline (RvProject *project, const RvConfig *draft, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_autoptr (GString) text = g_string_new ("# Steps and their lessons\n");

  if (published == NULL)
    return NULL;

  for (guint i = 0; i < draft->steps->len; i++)
    if (!write_step (text, project, draft->steps->pdata[i], "", error))
      return NULL;
  for (guint i = 0; i < published->steps->len; i++)
    if (rv_config_find_step (draft, ((RvStep *) published->steps->pdata[i])->id) == NULL &&
        !write_step (text, project, published->steps->pdata[i],
                     ", published but no longer in the draft", error))
      return NULL;

  write_classes (g_string_append (text, "\n# Fields and rules\n"), draft);
  g_string_append (text, "\n# Question\n");
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static gboolean
ask_freely (RvAssistant *self, RvConversation conversation, const RvConfig *draft,
            const char *question, GCancellable *cancellable, GError **error)
{
  g_autofree char *outline = write_outline (conversation.context->project, draft, error);
  g_autofree char *opening = g_strconcat (outline, question, NULL);
  guint n_earlier = json_array_get_length (self->messages);

  if (outline == NULL)
    return FALSE;

  conversation.prompt = "assistant";
  conversation.ends_with_text = TRUE;
  conversation.run = &(RvRun){ .messages = self->messages };
  rv_messages_add_user (self->messages, n_earlier == 0 ? opening : question);
  if (rv_conversation_run (&conversation, cancellable, error))
    return TRUE;

  while (json_array_get_length (self->messages) > n_earlier)
    json_array_remove_element (self->messages, n_earlier);
  return FALSE;
}

static gboolean
ask_guided (RvAssistant *self, RvConversation conversation, const RvConfig *draft,
            const char *question, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonArray) lessons = rv_lessons_list (conversation.context->project, NULL, error);
  g_autoptr (JsonArray) messages = json_array_new ();

  conversation.prompt = "assistant-guided";
  conversation.guide = rv_guided_assistant_next_question;
  conversation.guide_data = &(RvAssistantTask){ question, self->last_exchange, draft, lessons };
  conversation.run = &(RvRun){ .messages = messages };
  return lessons != NULL && rv_conversation_run (&conversation, cancellable, error);
}

static JsonObject *
converse (RvAssistant *self, RvProject *project, const char *question, const RvObserver *observer,
          GCancellable *cancellable, GError **error)
{
  g_autoptr (RvModel) model = rv_models_find (NULL, error);
  g_autoptr (RvConfig) draft = model != NULL ? rv_project_get_draft (project, error) : NULL;
  g_autoptr (JsonObject) answer = json_object_new ();
  JsonArray *turns = rv_json_add_array (answer, "turns");
  RvToolContext context = { .project = project, .role = RV_TOOL_ROLE_ASSISTANT, .answer = answer };
  RvConversation conversation = {
    .model = model,
    .purpose = "assistant",
    .max_turns = MAX_TURNS,
    .max_input_tokens = G_MAXINT,
    .max_seconds = MAX_SECONDS,
    .context = &context,
    .observer = observer,
    .transcript = turns,
  };
  const char *text;

  rv_json_add_array (answer, "proposals");
  if (draft == NULL || !(model->guided ? ask_guided : ask_freely) (self, conversation, draft,
                                                                   question, cancellable, error))
    return NULL;

  text = rv_json_string (rv_json_object_at (turns, rv_json_length (turns) - 1), "text");
  json_object_set_string_member (answer, "text", text);
  g_free (self->last_exchange);
  self->last_exchange = g_strdup_printf ("Request: %s\nYour answer: %s\n", question, text);
  return g_steal_pointer (&answer);
}

JsonObject *
rv_assistant_ask (RvAssistant *self, RvProject *project, const char *question,
                  const RvObserver *observer, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self != NULL && project != NULL && question != NULL, NULL);

  return converse (self, project, question, observer, cancellable, error);
}

char *
rv_assistant_write_question (JsonObject *lesson)
{
  g_return_val_if_fail (lesson != NULL, NULL);

  return g_strdup_printf (
      _ ("Read the lesson “%s” of the step “%s”. What change to the configuration would make it unnecessary?"),
      rv_json_string (lesson, "name"), rv_json_string (lesson, "step"));
}

static gboolean
apply_one (RvProject *project, JsonObject *proposal, GError **error)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (project, error);
  const char *key = rv_json_string (proposal, "key");
  JsonNode *present = draft != NULL ? rv_json_lookup (draft->settings, key) : NULL;
  JsonNode *old = rv_json_member (proposal, "old");
  g_autofree char *json = rv_json_print (rv_json_member (proposal, "new"), FALSE);

  if (draft == NULL)
    return FALSE;
  if (present == NULL || old == NULL ? present != old : !json_node_equal (present, old))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” has been changed since this was proposed."),
                    rv_json_string (proposal, "title"));
  return rv_project_set_draft (project, key, json, error);
}

gboolean
rv_assistant_apply (RvProject *project, JsonArray *proposals, GError **error)
{
  g_autoptr (RvBatch) batch = NULL;

  g_return_val_if_fail (project != NULL, FALSE);

  batch = rv_project_begin (project, error);
  for (guint i = 0; batch != NULL && i < rv_json_length (proposals); i++)
    if (!apply_one (project, rv_json_object_at (proposals, i), error))
      return FALSE;
  return batch != NULL && rv_batch_commit (batch, error);
}
