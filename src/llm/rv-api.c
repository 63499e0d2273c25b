/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-debug.h"
#include "core/rv-json.h"
#include "llm/rv-schema.h"

/* Without a cap, a small model that loses its way writes until its context is full. */
#define DEFAULT_OUTPUT_TOKENS 4096

const RvApi *
rv_api_find (const char *name)
{
  const RvApi *const apis[] = { &rv_chat_api, &rv_responses_api, &rv_anthropic_api };

  for (guint i = 0; i < G_N_ELEMENTS (apis); i++)
    if (g_str_equal (apis[i]->name, name))
      return apis[i];
  g_return_val_if_reached (&rv_chat_api);
}

GBytes *
rv_api_write_request (const RvApi *self, const RvModel *model, const RvRequest *request,
                      RvQuirks quirks)
{
  g_autoptr (GArray) turns = rv_messages_get_turns (request->messages, model);
  g_autoptr (JsonObject) body = json_object_new ();
  char *text;

  json_object_set_string_member (body, "model", model->id);
  self->write (body, model, request, turns, quirks);

  text = rv_json_print_object (body, FALSE);
  return g_bytes_new_take (text, strlen (text));
}

/* Returns whether the refusal names something that the next request can do differently. */
gboolean
rv_api_learn_quirk (const RvApi *self, RvQuirks *quirks, const RvRefusal *refusal)
{
  if (refusal->kind != RV_REFUSAL_OTHER && refusal->kind != RV_REFUSAL_UNABLE &&
      refusal->kind != RV_REFUSAL_NOT_FOUND)
    return FALSE;

  for (const RvWorkaround *workaround = self->workarounds; workaround->pattern != NULL;
       workaround++)
    if (!(*quirks & workaround->quirk) &&
        g_regex_match_simple (workaround->pattern, refusal->clues, 0, 0))
      {
        rv_debug (RV_LOG_MODEL, "Working around a refusal that matches “%s”", workaround->pattern);
        *quirks |= workaround->quirk;
        return TRUE;
      }
  return FALSE;
}

int
rv_api_get_output_cap (const RvRequest *request)
{
  return request->max_output_tokens > 0 ? request->max_output_tokens : DEFAULT_OUTPUT_TOKENS;
}

JsonObject *
rv_api_add_part (JsonArray *parts, const char *type)
{
  JsonObject *part = rv_json_append_object (parts);

  json_object_set_string_member (part, "type", type);
  return part;
}

gboolean
rv_api_has_type (JsonObject *part, const char *type)
{
  return g_strcmp0 (rv_json_string (part, "type"), type) == 0;
}

void
rv_api_copy_member (JsonObject *to, const char *name, JsonObject *from, const char *member)
{
  if (rv_json_member (from, member) != NULL)
    json_object_set_member (to, name, json_object_dup_member (from, member));
}

void
rv_api_add_schema (JsonObject *format, const RvModel *model, const RvRequest *request)
{
  /* A small model needs the schema's length limits, but a hosted service may refuse them. */
  JsonObject *schema = rv_schema_make_strict (request->schema, rv_model_is_local (model));

  json_object_set_string_member (format, "name", "answer");
  json_object_set_object_member (format, "schema", schema);
  json_object_set_boolean_member (format, "strict", TRUE);
}

char *
rv_api_write_image_url (const char *png)
{
  return g_strconcat ("data:image/png;base64,", png, NULL);
}
