/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-question.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-reply.h"

/* Without bounds, a small model writes on until it is cut off. */
#define MAX_TEXT_LENGTH 160

#define MAX_ANSWER_TOKENS 1024 /* with room to think first */
#define MAX_CALL_TOKENS 8192   /* a page of rows */

#define OPEN_CHOICE "" /* the only one of an open question */

static RvQuestion *
question_new (const char *key, const char *text, const char *schema)
{
  RvQuestion *self = g_new0 (RvQuestion, 1);

  self->key = g_strdup (key);
  self->text = g_string_new (text);
  self->schema = rv_json_parse_object (schema, -1, NULL);
  self->calls = json_object_new ();
  self->images = json_array_new ();
  self->preparations = json_array_new ();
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

static JsonObject *
add_string_member (RvQuestion *self, const char *name)
{
  JsonObject *member = rv_json_add_object (rv_json_object (self->schema, "properties"), name);

  json_array_add_string_element (rv_json_array (self->schema, "required"), name);
  json_object_set_string_member (member, "type", "string");
  return member;
}

void
rv_question_add_text (RvQuestion *self, const char *name, int max_length)
{
  json_object_set_int_member (add_string_member (self, name), "maxLength", max_length);
}

void
rv_question_add_member (RvQuestion *self, const char *name, const char *const *choices)
{
  JsonArray *list;

  if (choices == NULL)
    {
      rv_question_add_text (self, name, MAX_TEXT_LENGTH);
      return;
    }

  list = rv_json_add_array (add_string_member (self, name), "enum");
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
  json_array_unref (self->preparations);
  g_clear_pointer (&self->answer, json_object_unref);
  g_free (self);
}

static JsonObject *
put_choice (RvQuestion *self, const char *choice, const char *tool, JsonObject *arguments)
{
  JsonObject *call = rv_json_add_object (self->calls, choice);

  rv_json_put_string (call, "name", tool);
  json_object_set_object_member (call, "arguments",
                                 arguments != NULL ? arguments : json_object_new ());
  return call;
}

RvQuestion *
rv_question_new_open (const char *key, const char *title, const char *tool, JsonObject *arguments)
{
  RvQuestion *self = rv_question_new_form (key, title, NULL, NULL);

  put_choice (self, OPEN_CHOICE, tool, arguments);
  return self;
}

JsonObject *
rv_question_get_call (RvQuestion *self)
{
  return rv_json_object (self->calls, OPEN_CHOICE);
}

static gboolean
take_argument (JsonObject *answer, gpointer argument)
{
  const char *text = rv_json_string (rv_json_object (answer, "written"), argument);

  if (text != NULL)
    json_object_set_string_member (rv_json_object (answer, "arguments"), argument, text);
  else
    json_object_remove_member (answer, "name");
  return TRUE;
}

void
rv_question_ask_for_argument (RvQuestion *self, const char *argument, int max_length)
{
  rv_question_add_text (self, argument, max_length);
  self->finish = take_argument;
  self->finish_data = (gpointer) argument;
}

static int
compare_lots (gconstpointer a, gconstpointer b, gpointer text)
{
  g_autofree char *left = g_compute_hmac_for_string (G_CHECKSUM_SHA256, a, strlen (a), text, -1);
  g_autofree char *right = g_compute_hmac_for_string (G_CHECKSUM_SHA256, b, strlen (b), text, -1);

  return strcmp (left, right);
}

/* Small models favour a place in the list, so the place must say nothing about a choice. */
static void
list_choices (RvQuestion *self)
{
  g_autoptr (GList) choices = json_object_get_members (self->calls);
  JsonObject *member = rv_json_object (rv_json_object (self->schema, "properties"), "answer");
  JsonArray *allowed = member != NULL ? rv_json_add_array (member, "enum") : NULL;

  g_string_truncate (self->text, self->choices_start);
  choices = g_list_sort_with_data (choices, compare_lots, self->text->str);
  for (const GList *l = choices; l != NULL; l = l->next)
    {
      g_string_append_printf (self->text, "- \"%s\": %s\n", (char *) l->data,
                              rv_json_string (rv_json_object (self->calls, l->data), "meaning"));
      if (allowed != NULL)
        json_array_add_string_element (allowed, l->data);
    }
}

JsonObject *
rv_question_add_choice (RvQuestion *self, const char *choice, const char *meaning, const char *tool,
                        JsonObject *arguments)
{
  JsonObject *call;

  if (json_object_get_size (self->calls) == 0)
    self->choices_start = self->text->len;

  call = put_choice (self, choice, tool, arguments);
  json_object_set_string_member (call, "choice", choice);
  json_object_set_string_member (call, "meaning", meaning);
  list_choices (self);
  return call;
}

JsonObject *
rv_question_prepare (RvQuestion *self, JsonObject *choice, const char *tool)
{
  JsonArray *calls = choice != NULL ? rv_json_array (choice, "preparations") : self->preparations;
  JsonObject *call =
      rv_json_append_object (calls != NULL ? calls : rv_json_add_array (choice, "preparations"));

  json_object_set_string_member (call, "name", tool);
  return rv_json_add_object (call, "arguments");
}

static void
add_call (RvReply *reply, const char *name, JsonObject *arguments)
{
  g_autofree char *json = rv_json_print_object (arguments, FALSE);

  rv_reply_add_call (reply, NULL, name, json);
}

static void
add_calls (RvReply *reply, JsonArray *calls)
{
  for (guint i = 0; i < rv_json_length (calls); i++)
    add_call (reply, rv_json_string (rv_json_object_at (calls, i), "name"),
              rv_json_object (rv_json_object_at (calls, i), "arguments"));
}

/* A server need not enforce the schema, so this keeps only what the schema allows. */
static void
keep_written (const RvQuestion *self, JsonObject *reply, JsonObject *written)
{
  JsonObject *properties = rv_json_object (self->schema, "properties");
  g_autoptr (GList) names = json_object_get_members (properties);

  for (const GList *l = names; l != NULL; l = l->next)
    {
      JsonObject *property = rv_json_object (properties, l->data);
      g_auto (GStrv) allowed = rv_json_strings (property, "enum");
      const char *text = rv_json_string (reply, l->data);
      g_autofree char *bounded = NULL;

      if (rv_text_is_blank (text) ||
          (allowed[0] != NULL && !g_strv_contains ((const char *const *) allowed, text)))
        continue;

      bounded = rv_text_shorten (text, (int) rv_json_int (property, "maxLength", G_MAXINT));
      json_object_set_string_member (written, l->data, g_strstrip (bounded));
    }
}

static void
choose (RvQuestion *self, RvReply *reply, const char *choice, JsonObject *members)
{
  JsonObject *taken = rv_json_object (self->calls, choice);
  g_autoptr (JsonObject) answer = taken != NULL ? rv_json_copy_object (taken) : NULL;

  if (answer == NULL)
    return;

  keep_written (self, members, rv_json_add_object (answer, "written"));
  if (self->finish != NULL && !self->finish (answer, self->finish_data))
    return;

  add_calls (reply, self->preparations);
  add_calls (reply, rv_json_array (answer, "preparations"));
  if (rv_json_string (answer, "name") != NULL)
    add_call (reply, rv_json_string (answer, "name"), rv_json_object (answer, "arguments"));
  reply->text = g_strdup (rv_json_string (answer, "text"));
  self->answer = g_steal_pointer (&answer);
}

RvReply *
rv_question_answer_alone (RvQuestion *self)
{
  g_autoptr (GList) choices = json_object_get_members (self->calls);
  gboolean is_settled = g_list_length (choices) == 1 &&
                        rv_json_length (rv_json_array (self->schema, "required")) <= 1 &&
                        !json_object_has_member (self->calls, OPEN_CHOICE);
  RvReply *reply = is_settled ? rv_reply_new () : NULL;

  if (reply != NULL)
    choose (self, reply, choices->data, NULL);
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

/* Empties @reply. No tool was offered, so a call of the model's own is no answer. */
static JsonObject *
take_members (RvReply *reply)
{
  g_autofree char *text = g_steal_pointer (&reply->text);

  g_ptr_array_set_size (reply->calls, 0);
  return text != NULL && reply->fault == RV_REPLY_FAULT_NONE ? rv_json_parse_object (text, -1, NULL)
                                                             : NULL;
}

static void
read_text (RvQuestion *self, RvReply *reply)
{
  g_autoptr (JsonObject) members = take_members (reply);

  if (members != NULL && self->argument != NULL)
    {
      g_autoptr (JsonObject) arguments = json_object_new ();

      json_object_set_object_member (arguments, self->argument, g_steal_pointer (&members));
      add_call (reply, self->tool, arguments);
    }
  else if (json_object_has_member (self->calls, OPEN_CHOICE))
    choose (self, reply, OPEN_CHOICE, members);
  else
    choose (self, reply, rv_json_string (members, "answer"), members);
}

void
rv_question_read_answer (RvQuestion *self, RvReply *reply)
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
  JsonObject *members;

  g_return_val_if_fail (self != NULL && self->argument != NULL, NULL);

  rv_question_put (self, &request, NULL, messages, NULL);
  reply = rv_llm_ask (llm, &request, cancellable, error);
  if (reply == NULL)
    return NULL;

  members = take_members (reply);
  return members != NULL ? members : json_object_new ();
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
  JsonObject *message;

  rv_messages_add_user (messages, self->text->str);
  message = rv_json_object_at (messages, rv_json_length (messages) - 1);
  json_object_set_string_member (message, "question", self->key);
  if (self->answer != NULL)
    json_object_set_object_member (message, "answer", json_object_ref (self->answer));
}

JsonObject *
rv_question_find_answer (JsonArray *messages, const char *key)
{
  for (guint i = rv_json_length (messages); i-- > 0;)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (messages, i), "question"), key) == 0)
      return rv_json_object (rv_json_object_at (messages, i), "answer");
  return NULL;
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
