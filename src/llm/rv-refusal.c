/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-refusal.h"

#include "core/rv-json.h"
#include "llm/rv-reply.h"

#include <glib/gi18n.h>

#define MAX_QUOTED_CHARACTERS 300
#define STATUS_TOO_MANY_REQUESTS 429

/* Servers disagree on status codes, so their messages are matched first. The first pattern that
 * matches counts. The one for a tool call that could not be parsed comes first, because that
 * message quotes the model, which may have said anything. */
static const struct
{
  RvRefusalKind kind;
  const char *pattern;
} phrases[] = {
  { RV_REFUSAL_BROKEN_CALL, "(failed to parse|error parsing) (input|tool call)|tool_use_failed|"
                            "xml syntax error|does not match the expected .*format" },
  { RV_REFUSAL_OVER_RATE_LIMIT, "request too large for .* per (min|day)" },
  { RV_REFUSAL_NO_CREDIT, "insufficient[ _](quota|credit|balance|funds)|credit balance|"
                          "(out of|no|not enough) credit|spend(ing)?[ _]limit|billing_hard_limit|"
                          "billing_error|specified .*usage limits" },
  /* Gemini describes its limit per minute in the words that OpenAI uses for an empty account. */
  { RV_REFUSAL_BUSY, "rate[ _]limit|retry in \\d" },
  { RV_REFUSAL_NO_CREDIT, "exceeded your current quota" },
  { RV_REFUSAL_CONTEXT, "context[ _](length|size|window|limit)|prompt is too long|"
                        "token count.* exceeds|maximum model length|request_too_large" },
  { RV_REFUSAL_KEY,
    "(invalid|incorrect|valid)[ _]api[ _]key|api[ _]key.(not valid|invalid|expired)|"
    "authentication_error" },
  { RV_REFUSAL_UNABLE, "does not support (tools|thinking|chat|image|vision)|"
                       "image input is not supported|--jinja|jinja exception|"
                       "--enable-auto-tool-choice|no endpoints found|permission_error" },
  { RV_REFUSAL_NOT_FOUND, "model_not_found|deploymentnotfound|(unknown|invalid|not a valid) model|"
                          "model \\S+ (not found|does not exist)|not_found_error" },
  /* Servers that run Mistral's models may report this as an internal server error. */
  { RV_REFUSAL_OTHER, "unexpected role|roles must alternate" },
};

/* Gemini wraps its errors in an array, and Responses in an event about the response. */
static JsonObject *
get_root (JsonNode *body)
{
  JsonObject *response = rv_json_object (rv_json_node_object (body), "response");

  if (body != NULL && JSON_NODE_HOLDS_ARRAY (body))
    return rv_json_object_at (json_node_get_array (body), 0);
  return response != NULL ? response : rv_json_node_object (body);
}

static JsonNode *
find_error (JsonObject *root)
{
  JsonObject *holders[] = { root, rv_json_object_at (rv_json_array (root, "choices"), 0) };

  for (guint i = 0; i < G_N_ELEMENTS (holders); i++)
    {
      const char *text = rv_json_string (holders[i], "error");

      if (rv_json_object (holders[i], "error") != NULL || (text != NULL && *text != '\0'))
        return rv_json_member (holders[i], "error");
    }
  return NULL;
}

/* Whether a body or an event that came with status 200 is an error all the same. */
gboolean
rv_refusal_is_in (JsonNode *body)
{
  JsonObject *root = get_root (body);

  return find_error (root) != NULL || g_strcmp0 (rv_json_string (root, "object"), "error") == 0 ||
         g_strcmp0 (rv_json_string (root, "type"), "error") == 0;
}

static const char *
find_words (JsonObject *root, JsonObject *details)
{
  const char *places[] = {
    rv_json_string (details, "message"),
    rv_json_string (root, "message"),
    rv_json_node_string (find_error (root)),
    rv_json_string (root, "detail"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (places[i] != NULL)
      return places[i];
  return NULL;
}

/* As in "body.stream_options: Extra inputs are not permitted". */
static void
append_violation (GString *text, JsonObject *violation)
{
  JsonArray *path = rv_json_array (violation, "loc");

  if (rv_json_string (violation, "msg") == NULL)
    return;

  if (text->len > 0)
    g_string_append (text, "; ");
  for (guint i = 0; i < rv_json_length (path); i++)
    {
      g_autofree char *part = rv_json_node_text (json_array_get_element (path, i));

      g_string_append_printf (text, "%s%s", part != NULL ? part : "",
                              i + 1 < rv_json_length (path) ? "." : ": ");
    }
  g_string_append (text, rv_json_string (violation, "msg"));
}

/* Mistral and other servers that validate with Pydantic list what is wrong, and where. */
static char *
describe_violations (JsonObject *details)
{
  JsonArray *places[] = {
    rv_json_array (rv_json_object (details, "message"), "detail"),
    rv_json_array (details, "detail"),
    rv_json_array (details, "message"),
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (places) && text->len == 0; i++)
    for (guint j = 0; j < rv_json_length (places[i]); j++)
      append_violation (text, rv_json_object_at (places[i], j));
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

/* Only these members are read, since others may echo the request and so the invoice. */
static char *
gather_clues (const char *words, JsonObject *details)
{
  g_autoptr (GString) clues = g_string_new (words);
  const char *codes[] = {
    rv_json_string (details, "code"),
    rv_json_string (details, "type"),
    rv_json_string (details, "param"),
    rv_json_string (rv_json_object (details, "details"), "error_code"),
    rv_json_string (rv_json_object (details, "metadata"), "raw"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (codes); i++)
    if (codes[i] != NULL)
      g_string_append_printf (clues, "\n%s", codes[i]);
  return g_ascii_strdown (clues->str, -1);
}

static double
parse_number (const char *text)
{
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : -1;

  return end != text && *end == '\0' && number >= 0 ? number : -1;
}

static double
read_delay (SoupMessageHeaders *headers)
{
  const char *after = soup_message_headers_get_one (headers, "Retry-After");
  double milliseconds = parse_number (soup_message_headers_get_one (headers, "Retry-After-Ms"));
  g_autoptr (GDateTime) date = NULL;

  if (milliseconds >= 0)
    return milliseconds / 1000;
  if (after == NULL || (date = soup_date_time_new_from_http_string (after)) == NULL)
    return parse_number (after);
  return MAX (0, g_date_time_to_unix (date) - (double) g_get_real_time () / G_USEC_PER_SEC);
}

static RvRefusalKind
classify (const RvRefusal *self, gint64 status)
{
  if (SOUP_STATUS_IS_REDIRECTION (status))
    return RV_REFUSAL_REDIRECT;
  if (status == SOUP_STATUS_UNAUTHORIZED)
    return RV_REFUSAL_KEY;
  if (status == SOUP_STATUS_PAYMENT_REQUIRED)
    return self->delay >= 0 ? RV_REFUSAL_BUSY : RV_REFUSAL_NO_CREDIT;

  for (guint i = 0; i < G_N_ELEMENTS (phrases); i++)
    if (g_regex_match_simple (phrases[i].pattern, self->clues, 0, 0))
      return phrases[i].kind;

  switch (status)
    {
    case SOUP_STATUS_FORBIDDEN:
      return RV_REFUSAL_KEY;
    case SOUP_STATUS_NOT_FOUND:
      return RV_REFUSAL_NOT_FOUND;
    case SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE:
      return RV_REFUSAL_CONTEXT;
    case SOUP_STATUS_NOT_IMPLEMENTED:
      return RV_REFUSAL_UNABLE;
    case SOUP_STATUS_REQUEST_TIMEOUT:
    case SOUP_STATUS_CONFLICT:
    case STATUS_TOO_MANY_REQUESTS:
      return RV_REFUSAL_BUSY;
    default:
      return SOUP_STATUS_IS_CLIENT_ERROR (status) || strstr (self->clues, "invalid_")
                 ? RV_REFUSAL_OTHER
                 : RV_REFUSAL_BUSY;
    }
}

RvRefusal *
rv_refusal_new (guint status, SoupMessageHeaders *headers, const char *body)
{
  RvRefusal *self = g_new0 (RvRefusal, 1);
  g_autoptr (JsonNode) node = rv_parse_server_json (body, -1);
  JsonObject *root = get_root (node);
  JsonObject *error = rv_json_node_object (find_error (root));
  JsonObject *details = error != NULL ? error : root;
  const char *words = root != NULL ? find_words (root, details) : rv_json_node_string (node);
  g_autofree char *violations = describe_violations (details);
  gint64 code = rv_json_int (details, "code", 0);

  /* Plain text is worth quoting; a gateway's web page is not. */
  if (node == NULL && strchr ("<{[", body[strspn (body, " \t\r\n")]) == NULL)
    words = body;

  if (violations != NULL)
    self->words = g_steal_pointer (&violations);
  else if (words != NULL)
    self->words = g_utf8_make_valid (words, -1);
  else if (status != SOUP_STATUS_OK)
    self->words = g_strdup_printf ("HTTP %u", status);
  else
    self->words = g_strdup ("");

  self->clues = gather_clues (self->words, details);
  self->delay = read_delay (headers);
  self->kind = classify (self, status == SOUP_STATUS_OK && code >= 400 ? code : status);

  if (self->kind == RV_REFUSAL_BUSY &&
      g_strcmp0 (soup_message_headers_get_one (headers, "X-Should-Retry"), "false") == 0)
    self->delay = G_MAXDOUBLE;
  return self;
}

void
rv_refusal_free (RvRefusal *self)
{
  g_free (self->words);
  g_free (self->clues);
  g_free (self);
}

/* Whether the server might accept the same request with a lower output cap. */
gboolean
rv_refusal_may_be_of_cap (const RvRefusal *self)
{
  return self->kind == RV_REFUSAL_CONTEXT || self->kind == RV_REFUSAL_OVER_RATE_LIMIT ||
         (self->kind == RV_REFUSAL_OTHER &&
          g_regex_match_simple ("max_?(completion_|output_?)?tokens.*"
                                "(too large|at most|less than|exceed|maximum|range)",
                                self->clues, 0, 0));
}

static GError *
explain_key (const RvModel *model)
{
  if (model->key_env != NULL)
    return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                        _ ("The server of the model “%s” refused the key in the variable %s."),
                        model->name, model->key_env);
  if (model->has_key)
    return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                        _ ("The server of the model “%s” refused the key in the keyring."),
                        model->name);
  return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_KEY,
                      _ ("The server of the model “%s” wants a key, and none is set."),
                      model->name);
}

static GError *
explain (RvRefusalKind kind, const RvModel *model)
{
  switch (kind)
    {
    case RV_REFUSAL_BUSY:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
                          _ ("The model “%s” is busy or out of order."), model->name);
    case RV_REFUSAL_NO_CREDIT:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_NO_CREDIT,
                          _ ("The account for the model “%s” is out of credit."), model->name);
    case RV_REFUSAL_KEY:
      return explain_key (model);
    case RV_REFUSAL_CONTEXT:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT,
                          _ ("The conversation is too long for the context of the model “%s”."),
                          model->name);
    case RV_REFUSAL_OVER_RATE_LIMIT:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT,
                          _ ("The conversation is larger than the rate limit of the model “%s” "
                             "allows. Have the limit raised, or choose another model."),
                          model->name);
    case RV_REFUSAL_UNABLE:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_MODEL,
                          _ ("The model “%s” cannot do what was asked of it."), model->name);
    case RV_REFUSAL_NOT_FOUND:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_MODEL,
                          _ ("The server at %s has no model “%s”. Check the address, the API and "
                             "the ID of “%s”."),
                          model->url, model->id, model->name);
    case RV_REFUSAL_REDIRECT:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                          _ ("The server of the model “%s” redirects to another address, where "
                             "nothing is sent. Check the model’s address."),
                          model->name);
    default:
      return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                          _ ("The server of the model “%s” refused the request."), model->name);
    }
}

GError *
rv_refusal_to_error (const RvRefusal *self, const RvModel *model, const char *key)
{
  g_autoptr (GError) error = explain (self->kind, model);
  g_autoptr (GString) words = g_string_new (self->words);

  /* The key is masked before the text is shortened, since shortening could leave a part of the key
   * that no longer matches. */
  if (key != NULL && *key != '\0')
    g_string_replace (words, key, "•••", 0);

  if (g_utf8_strlen (words->str, -1) > MAX_QUOTED_CHARACTERS)
    {
      g_string_truncate (words,
                         g_utf8_offset_to_pointer (words->str, MAX_QUOTED_CHARACTERS) - words->str);
      g_string_append (words, "…");
    }
  for (char *c = words->str; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';

  if (*g_strstrip (words->str) == '\0')
    return g_steal_pointer (&error);

  /* Translators: a sentence that explains an error, then the server's own words. */
  return g_error_new (error->domain, error->code, _ ("%s The server said: “%s”"), error->message,
                      words->str);
}
