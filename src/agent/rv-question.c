/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-question.h"

#include "core/rv-json.h"
#include "llm/rv-reply.h"

/* Without bounds, a small model writes on until it is cut off. */
#define MAX_TEXT_LENGTH 160
#define MAX_ITEMS 2

#define MAX_ANSWER_TOKENS 1024 /* with room to think first */
#define MAX_CALL_TOKENS 8192   /* a page of rows */

static RvQuestion *
question_new (const char *key, const char *text, const char *schema)
{
  RvQuestion *self = g_new0 (RvQuestion, 1);

  self->key = g_strdup (key);
  self->text = g_string_new (text);
  self->schema = rv_json_parse_object (schema, -1, NULL);
  self->calls = json_object_new ();
  self->images = json_array_new ();
  json_object_set_boolean_member (self->schema, "additionalProperties", FALSE);
  return self;
}

RvQuestion *
rv_question_new (const char *key, const char *title)
{
  RvQuestion *self =
      question_new (key, NULL,
                    "{\"type\": \"object\", \"required\": [\"answer\"], "
                    "\"properties\": {\"answer\": {\"type\": \"string\", \"enum\": []}}}");

  self->title = g_strdup (title);
  return self;
}

/* Every number that a checker gives is a score. */
static void
narrow (JsonObject *property, const char *type)
{
  if (g_str_equal (type, "number"))
    {
      JsonArray *scores = rv_json_add_array (property, "enum");

      json_array_add_int_element (scores, 1);
      json_array_add_double_element (scores, 0.5);
      json_array_add_int_element (scores, 0);
    }
  else if (g_str_equal (type, "array"))
    json_object_set_int_member (property, "maxItems", MAX_ITEMS);
  else if (rv_json_array (property, "enum") == NULL)
    json_object_set_int_member (property, "maxLength", MAX_TEXT_LENGTH);
}

RvQuestion *
rv_question_new_for_tool (JsonObject *tool, const char *brief)
{
  g_autofree char *schema = rv_json_print_object (rv_json_object (tool, "parameters"), FALSE);
  RvQuestion *self = question_new (rv_json_string (tool, "name"), brief, schema);
  JsonObject *properties = rv_json_object (self->schema, "properties");
  g_autoptr (GList) names = json_object_get_members (properties);

  self->tool = g_strdup (self->key);
  g_string_append_printf (self->text, "\n# Your answer\n%s You have no tools. Write JSON with:\n",
                          rv_json_string (tool, "description"));
  for (const GList *l = names; l != NULL; l = l->next)
    {
      JsonObject *property = rv_json_object (properties, l->data);
      g_auto (GStrv) choices = rv_json_strings (property, "enum");
      g_autofree char *list = g_strjoinv (" or ", choices);

      g_string_append_printf (
          self->text, "%s: %s\n", (char *) l->data,
          json_object_get_string_member_with_default (property, "description", list));
      narrow (property, rv_json_string (property, "type"));
    }
  return self;
}

RvQuestion *
rv_question_new_as_call (const char *key, const char *title, const char *tool, JsonObject *given)
{
  RvQuestion *self = question_new (key, NULL, "{}");

  self->title = g_strdup (title);
  self->tool = g_strdup (tool);
  self->given = given;
  return self;
}

RvQuestion *
rv_question_new_form (const char *key, const char *title, const char *tool, const char *argument)
{
  RvQuestion *self =
      question_new (key, NULL, "{\"type\": \"object\", \"properties\": {}, \"required\": []}");

  self->title = g_strdup (title);
  self->tool = g_strdup (tool);
  self->argument = g_strdup (argument);
  return self;
}

void
rv_question_add_member (RvQuestion *self, const char *name, const char *const *choices)
{
  JsonObject *member = rv_json_add_object (rv_json_object (self->schema, "properties"), name);
  JsonArray *list;

  json_array_add_string_element (rv_json_array (self->schema, "required"), name);
  json_object_set_string_member (member, "type", "string");
  if (choices == NULL)
    {
      json_object_set_int_member (member, "maxLength", MAX_TEXT_LENGTH);
      return;
    }

  list = rv_json_add_array (member, "enum");
  for (guint i = 0; choices[i] != NULL; i++)
    json_array_add_string_element (list, choices[i]);
}

void
rv_question_free (RvQuestion *self)
{
  g_free (self->key);
  g_free (self->title);
  g_string_free (self->text, TRUE);
  json_object_unref (self->schema);
  json_object_unref (self->calls);
  g_free (self->tool);
  g_clear_pointer (&self->given, json_object_unref);
  g_free (self->argument);
  json_array_unref (self->images);
  g_free (self);
}

void
rv_question_add_choice (RvQuestion *self, const char *choice, const char *meaning, const char *tool,
                        JsonObject *arguments)
{
  JsonObject *call = rv_json_add_object (self->calls, choice);

  json_object_set_string_member (call, "name", tool);
  json_object_set_object_member (call, "arguments", arguments);
  if (self->given == NULL)
    json_array_add_string_element (
        json_node_get_array (rv_json_lookup (self->schema, "properties.answer.enum")), choice);
  g_string_append_printf (self->text, "- \"%s\": %s\n", choice, meaning);
}

static void
add_call (RvReply *reply, const char *name, JsonObject *arguments)
{
  g_autofree char *json = rv_json_print_object (arguments, FALSE);

  rv_reply_add_call (reply, NULL, name, json);
}

static void
choose (const RvQuestion *self, RvReply *reply, const char *choice)
{
  JsonObject *call = rv_json_object (self->calls, choice);

  if (call != NULL)
    add_call (reply, rv_json_string (call, "name"), rv_json_object (call, "arguments"));
}

RvReply *
rv_question_answer_alone (const RvQuestion *self)
{
  g_autoptr (GList) choices = json_object_get_members (self->calls);
  RvReply *reply = g_list_length (choices) == 1 ? rv_reply_new () : NULL;

  if (reply != NULL)
    choose (self, reply, choices->data);
  return reply;
}

void
rv_question_put (const RvQuestion *self, RvRequest *request, JsonArray *offered,
                 JsonArray *messages, JsonArray *tools)
{
  rv_question_add_to (self, messages);
  for (guint i = 0; i < rv_json_length (self->images); i++)
    json_array_add_element (messages, json_array_dup_element (self->images, i));
  request->messages = messages;

  if (self->given == NULL)
    {
      request->tools = NULL;
      request->schema = self->schema;
      request->max_output_tokens = MAX_ANSWER_TOKENS;
      return;
    }

  for (guint i = 0; i < rv_json_length (offered); i++)
    if (g_str_equal (rv_json_string (rv_json_object_at (offered, i), "name"), self->tool))
      json_array_add_object_element (tools, rv_json_copy_object (rv_json_object_at (offered, i)));
  json_object_set_object_member (rv_json_object_at (tools, 0), "parameters",
                                 json_object_ref (self->schema));
  request->tools = tools;
  request->max_output_tokens = MAX_CALL_TOKENS;
}

/* Only the first call of the tool on offer counts. */
static void
complete_call (const RvQuestion *self, RvReply *reply)
{
  g_autoptr (GList) names = json_object_get_members (self->given);

  for (guint i = reply->calls->len; i-- > 0;)
    if (!g_str_equal (((RvCall *) reply->calls->pdata[i])->name, self->tool))
      g_ptr_array_remove_index (reply->calls, i);
  if (reply->calls->len == 0)
    return;

  g_ptr_array_set_size (reply->calls, 1);
  for (const GList *l = names; l != NULL; l = l->next)
    json_object_set_member (((RvCall *) reply->calls->pdata[0])->arguments, l->data,
                            json_object_dup_member (self->given, l->data));
}

static void
read_text (const RvQuestion *self, RvReply *reply)
{
  g_autofree char *text = g_steal_pointer (&reply->text);
  g_autoptr (JsonObject) answer = text != NULL && reply->fault == RV_REPLY_FAULT_NONE
                                      ? rv_json_parse_object (text, -1, NULL)
                                      : NULL;

  /* No tool was offered, so a call of the model's own is no answer. */
  g_ptr_array_set_size (reply->calls, 0);
  if (answer != NULL && self->argument != NULL)
    {
      g_autoptr (JsonObject) arguments = json_object_new ();

      json_object_set_object_member (arguments, self->argument, g_steal_pointer (&answer));
      add_call (reply, self->tool, arguments);
    }
  else if (answer != NULL && self->tool != NULL)
    add_call (reply, self->tool, answer);
  else
    choose (self, reply, rv_json_string (answer, "answer"));
}

void
rv_question_read_answer (const RvQuestion *self, RvReply *reply)
{
  if (self->given != NULL)
    complete_call (self, reply);
  else
    read_text (self, reply);
}

JsonObject *
rv_question_ask (const RvQuestion *self, RvLlm *llm, const char *prompt, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (JsonArray) messages = json_array_new ();
  RvRequest request = { .system = rv_prompt_get (prompt) };
  g_autoptr (RvReply) reply = NULL;

  g_return_val_if_fail (self != NULL && self->argument != NULL, NULL);

  rv_question_put (self, &request, NULL, messages, NULL);
  reply = rv_llm_ask (llm, &request, cancellable, error);
  if (reply == NULL)
    return NULL;

  read_text (self, reply);
  if (reply->calls->len == 0)
    return json_object_new ();
  return json_object_ref (
      rv_json_object (((RvCall *) reply->calls->pdata[0])->arguments, self->argument));
}

/* The data of a resource that is compiled in lasts as long as the program. */
const char *
rv_prompt_get (const char *name)
{
  g_autofree char *path = g_strdup_printf ("/org/example/Reviewer/prompts/%s.txt", name);
  g_autoptr (GBytes) prompt = g_resources_lookup_data (path, 0, NULL);

  return g_bytes_get_data (prompt, NULL);
}

void
rv_question_add_to (const RvQuestion *self, JsonArray *messages)
{
  rv_messages_add_user (messages, self->text->str);
  json_object_set_string_member (rv_json_object_at (messages, rv_json_length (messages) - 1),
                                 "question", self->key);
}

/* A @key of NULL stands for any. */
gboolean
rv_question_is_in (JsonArray *messages, const char *key)
{
  for (guint i = 0; i < rv_json_length (messages); i++)
    {
      const char *asked = rv_json_string (rv_json_object_at (messages, i), "question");

      if (asked != NULL && (key == NULL || g_str_equal (asked, key)))
        return TRUE;
    }
  return FALSE;
}
