/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-probe.h"

#include "core/rv-json.h"
#include "llm/rv-llm-private.h"
#include "llm/rv-own-server.h"

#include <glib/gi18n.h>

/* Room for a model that thinks first. */
#define OUTPUT_TOKENS 1024

/* A small model that can call tools still fails to now and then. */
#define TOOL_TRIES 2

#define PICTURED_NUMBER "4729"

/* That number, black on white, as a PNG. Some servers accept an image and drop it, so only reading
 * it out proves anything. */
static const char picture[] =
    "iVBORw0KGgoAAAANSUhEUgAAANgAAABYAQAAAAC/6wSYAAAAT0lEQVR42u3VSQ4AIAgDwP7/03WJFGLiA2zggCZz"
    "AlzAd6DtE5sZK/ZCZRcDoliUbGPIDtDQ1IE8sWfOJqZdvaw+FvXe5Gh6gWhl/W/+agNNKZDSGGz6jAAAAABJRU5E"
    "rkJggg==";

#define TAKES(name, details)                                                                       \
  "{\"type\": \"object\", \"properties\": {\"" name "\": {\"type\": \"string\"" details "}},"      \
  " \"required\": [\"" name "\"], \"additionalProperties\": false}"
#define TOOL(name, description, parameter)                                                         \
  "{\"name\": \"" name "\", \"description\": \"" description                                       \
  "\", \"parameters\": " TAKES (parameter, "") "}"

/* A review in small: the model must choose both the tool and the value. */
#define TOTAL "119.00"
#define PAGE                                                                                       \
  "The total of an invoice was extracted as 118.00. Its page shows:\n> Net 100.00\n> Total " TOTAL \
  "\n> Paid 19.00\n"

/* clang-format off */
static const char tools_json[] =
    "[" TOOL ("report_total", "Reports the true total, if it was extracted wrongly.", "total")
    "," TOOL ("accept", "Accepts an invoice that was extracted correctly.", "comment")
    "," TOOL ("reject", "Rejects an invoice whose page shows no total.", "comment") "]";
/* clang-format on */

static const char schema_json[] =
    TAKES ("total", ", \"enum\": [\"100.00\", \"" TOTAL "\", \"19.00\"]");

static RvReply *
ask (RvLlm *llm, const char *question, GBytes *png, RvRequest request, GCancellable *cancellable,
     GError **error)
{
  g_autoptr (JsonArray) messages = json_array_new ();

  request.messages = messages;
  request.max_output_tokens = OUTPUT_TOKENS;
  request.wants_reasoning = TRUE;
  if (png != NULL)
    rv_messages_add_image (messages, question, png);
  else
    rv_messages_add_user (messages, question);
  return rv_llm_ask (llm, &request, cancellable, error);
}

static gboolean
has_total (JsonObject *answer)
{
  g_autofree char *total = rv_json_node_text (rv_json_member (answer, "total"));

  return total != NULL && g_ascii_strtod (total, NULL) == g_ascii_strtod (TOTAL, NULL);
}

static gboolean
is_right (const RvReply *reply)
{
  const RvCall *call = reply->calls->len > 0 ? reply->calls->pdata[0] : NULL;

  return call != NULL && g_str_equal (call->name, "report_total") && has_total (call->arguments);
}

static gboolean
answers_closed_question (RvLlm *llm, GCancellable *cancellable)
{
  g_autoptr (JsonObject) schema = rv_json_parse_object (schema_json, -1, NULL);
  g_autoptr (RvReply) reply = ask (llm, PAGE "Which total does the page show?", NULL,
                                   (RvRequest){ .schema = schema }, cancellable, NULL);
  g_autoptr (JsonObject) answer =
      reply != NULL && reply->text != NULL ? rv_json_parse_object (reply->text, -1, NULL) : NULL;

  return rv_json_string (answer, "total") != NULL;
}

static gboolean
probe_tools (RvLlm *llm, RvModel *found, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonNode) tools = rv_json_parse (tools_json, -1, NULL);
  gboolean declined = FALSE;

  for (int i = 0; i < TOOL_TRIES && !found->calls_tools && !declined; i++)
    {
      g_autoptr (GError) cause = NULL;
      g_autoptr (RvReply) reply =
          ask (llm, PAGE "Call the tool that fits.", NULL,
               (RvRequest){ .tools = json_node_get_array (tools) }, cancellable, &cause);

      /* A question without tools tells whether the model only lacks tools, or does not work at
       * all. */
      declined = rv_llm_error_is_refusal (cause);
      if (declined)
        {
          g_clear_error (&cause);
          reply =
              ask (llm, "Answer with the word OK.", NULL, (RvRequest){ 0 }, cancellable, &cause);
        }
      if (reply == NULL)
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }

      found->calls_tools = reply->calls->len > 0;
      found->guided = !is_right (reply);
      found->gives_reasoning |= reply->reasoning != NULL;
    }
  return TRUE;
}

static gboolean
probe_images (RvLlm *llm, RvModel *found, GCancellable *cancellable, GError **error)
{
  gsize size;
  guchar *data = g_base64_decode (picture, &size);
  g_autoptr (GBytes) png = g_bytes_new_take (data, size);
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvReply) reply = ask (
      llm,
      "Which number is in this image? Answer with its digits alone, or with 0 if you see none.",
      png, (RvRequest){ 0 }, cancellable, &cause);

  /* The server answered a moment ago, so even a 500 is now about the image. */
  if (reply == NULL && !rv_llm_error_is_refusal (cause) &&
      !g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  found->gives_reasoning |= reply != NULL && reply->reasoning != NULL;
  found->reads_images =
      reply != NULL && reply->text != NULL && strstr (reply->text, PICTURED_NUMBER) != NULL;
  return TRUE;
}

static JsonObject *
find_entry (JsonArray *entries, const char *member, const char *id)
{
  g_autofree char *tagged = g_strconcat (id, ":latest", NULL);

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);
      const char *name = rv_json_string (entry, member);

      if (g_strcmp0 (name, id) == 0 || g_strcmp0 (name, tagged) == 0)
        return entry;
    }
  return NULL;
}

static gint64
read_llama_server (JsonObject *page, const char *id)
{
  return rv_json_int (rv_json_object (page, "default_generation_settings"), "n_ctx", 0);
}

static gint64
read_ollama (JsonObject *page, const char *id)
{
  return rv_json_int (find_entry (rv_json_array (page, "models"), "name", id), "context_length", 0);
}

static gint64
read_lm_studio (JsonObject *page, const char *id)
{
  JsonObject *entry = find_entry (rv_json_array (page, "models"), "key", id);
  JsonObject *loaded = rv_json_object_at (rv_json_array (entry, "loaded_instances"), 0);

  return rv_json_int (rv_json_object (loaded, "config"), "context_length", 0);
}

static gint64
read_model_list (JsonObject *page, const char *id)
{
  /* The names that vLLM, OpenRouter, Anthropic and Mistral have for the context size. */
  static const char *const names[] = { "max_model_len", "context_length", "max_input_tokens",
                                       "max_context_length" };
  JsonObject *entry = find_entry (rv_json_array (page, "data"), "id", id);
  gint64 size = 0;

  for (guint i = 0; i < G_N_ELEMENTS (names) && size <= 0; i++)
    size = rv_json_int (entry, names[i], 0);
  return size;
}

/* No API has a standard way to ask for the context size, so each kind of server reports it in a
 * different place. */
static gint64
probe_context_size (RvLlm *llm, const char *id, GCancellable *cancellable)
{
  static const struct
  {
    const char *path;
    gint64 (*read) (JsonObject *page, const char *id);
  } places[] = {
    { "models", read_model_list },
    { "../props", read_llama_server },
    { "../api/ps", read_ollama },
    { "../api/v1/models", read_lm_studio },
  };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (JsonObject) page = rv_llm_fetch (llm, places[i].path, cancellable);
      gint64 size = places[i].read (page, id);

      if (size > 0)
        return size;
    }
  return 0;
}

static void
ignore_phase (const char *phase, gpointer user_data)
{
}

gboolean
rv_model_probe (RvModel *model, RvPhaseFunc begin_phase, gpointer user_data,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (RvModel) untested = NULL;
  g_autoptr (RvLlm) llm = NULL;
  RvModel found = { 0 };

  g_return_val_if_fail (model != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  untested = rv_model_copy (model);
  if (begin_phase == NULL)
    begin_phase = ignore_phase;
  if (model->file != NULL)
    begin_phase (_ ("Starting the server and loading the model"), user_data);

  /* Earlier results are ignored, since a model that is known not to read images would be sent
   * none. */
  untested->tested = FALSE;
  llm = rv_llm_new (untested, cancellable, error);
  if (llm == NULL)
    return FALSE;

  begin_phase (_ ("Testing whether it calls tools"), user_data);
  if (!probe_tools (llm, &found, cancellable, error))
    return FALSE;

  begin_phase (_ ("Testing whether it reads images"), user_data);
  if (!probe_images (llm, &found, cancellable, error))
    return FALSE;

  if (found.guided)
    {
      begin_phase (_ ("Testing whether it answers closed questions"), user_data);
      found.guided = answers_closed_question (llm, cancellable);
    }

  /* Last, because Ollama knows the size only of a model that it has loaded. */
  found.context_size =
      probe_context_size (llm, model->file != NULL ? RV_OWN_SERVER_MODEL : model->id, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  model->tested = TRUE;
  model->calls_tools = found.calls_tools;
  model->reads_images = found.reads_images;
  model->gives_reasoning = found.gives_reasoning;
  model->context_size = found.context_size;
  model->guided = found.guided;
  return TRUE;
}
