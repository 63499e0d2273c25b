/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-model-private.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-llm.h"
#include "llm/rv-presets.h"
#include "llm/rv-weights.h"

#include <glib/gi18n.h>

#define HOSTED_RUNS 8

RvModel *
rv_model_new (const char *name, const char *url, const char *id)
{
  RvModel *self = g_new0 (RvModel, 1);

  self->name = g_strdup (name);
  self->url = g_strdup (url);
  self->id = g_strdup (id);
  self->api = g_strdup ("chat");
  self->calls_tools = TRUE;
  self->enabled = TRUE;
  self->max_runs = rv_model_get_default_max_runs (self);
  return self;
}

RvModel *
rv_model_copy (const RvModel *self)
{
  RvModel *copy = g_memdup2 (self, sizeof *self);

  copy->name = g_strdup (self->name);
  copy->url = g_strdup (self->url);
  copy->id = g_strdup (self->id);
  copy->file = g_strdup (self->file);
  copy->api = g_strdup (self->api);
  copy->key_env = g_strdup (self->key_env);
  return copy;
}

void
rv_model_free (RvModel *self)
{
  if (self == NULL)
    return;

  g_free (self->name);
  g_free (self->url);
  g_free (self->id);
  g_free (self->file);
  g_free (self->api);
  g_free (self->key_env);
  g_free (self);
}

gboolean
rv_url_is_local (const char *text)
{
  g_autoptr (GInetAddress) address = NULL;
  g_autofree char *url = g_strdup (text != NULL ? text : "");
  g_autofree char *host = NULL;

  if (!g_uri_split_network (g_strstrip (url), G_URI_FLAGS_NONE, NULL, &host, NULL, NULL))
    return FALSE;

  address = g_inet_address_new_from_string (host);
  if (address == NULL)
    return g_ascii_strcasecmp (host, "localhost") == 0;

  /* Servers that listen everywhere print 0.0.0.0 as their address, and people paste it. */
  return g_inet_address_get_is_loopback (address) || g_inet_address_get_is_any (address);
}

gboolean
rv_model_is_local (const RvModel *self)
{
  return self->file != NULL || rv_url_is_local (self->url);
}

/* On this computer, a second run would only slow down the first. */
int
rv_model_get_default_max_runs (const RvModel *self)
{
  return rv_model_is_local (self) ? 1 : HOSTED_RUNS;
}

gboolean
rv_model_is_same (const RvModel *self, const RvModel *other)
{
  return g_str_equal (self->url, other->url) && g_str_equal (self->id, other->id) &&
         g_str_equal (self->api, other->api) && g_strcmp0 (self->file, other->file) == 0;
}

/* Servers put a publisher or a folder before a model's id, and a tag, a date or its precision after
 * it. */
static char *
strip_id (const char *id)
{
  static GRegex *affixes;
  g_autofree char *bare = g_regex_replace_literal (
      rv_text_regex (&affixes, "^.*/|[:-]latest$|[-@]\\d{4}-?\\d\\d-?\\d\\d$"), id, -1, 0, "", 0,
      NULL);

  return rv_weights_reduce_name (bare);
}

gboolean
rv_model_has_id (const RvModel *self, const char *id)
{
  g_autofree char *own = strip_id (self->id);
  g_autofree char *other = id != NULL ? strip_id (id) : NULL;

  return g_strcmp0 (own, other) == 0;
}

void
rv_model_copy_findings (RvModel *self, const RvModel *from)
{
  static const RvModel untested = { .calls_tools = TRUE };

  from = from != NULL ? from : &untested;
  self->tested = from->tested;
  self->calls_tools = from->calls_tools;
  self->reads_images = from->reads_images;
  self->gives_reasoning = from->gives_reasoning;
  self->context_size = from->context_size;
  self->guided = from->guided;
  for (RvDuty duty = 0; duty < RV_N_DUTIES; duty++)
    self->marks[duty] = from->marks[duty];
}

gboolean
rv_model_is_qualified (const RvModel *self, RvDuty duty)
{
  return self->marks[duty].qualification == RV_QUALIFICATION_PASSED;
}

JsonObject *
rv_model_to_json (const RvModel *self)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", self->name);
  json_object_set_string_member (object, "url", self->url);
  json_object_set_string_member (object, "model", self->id);
  rv_json_put_string (object, "file", self->file);
  json_object_set_string_member (object, "api", self->api);
  json_object_set_string_member (object, "key_env", self->key_env);
  json_object_set_boolean_member (object, "has_key", self->has_key);
  json_object_set_boolean_member (object, "default", self->is_default);
  json_object_set_boolean_member (object, "enabled", self->enabled);
  json_object_set_int_member (object, "max_runs", self->max_runs);
  json_object_set_double_member (object, "input_price", self->input_price);
  json_object_set_double_member (object, "output_price", self->output_price);
  json_object_set_double_member (object, "cached_price", self->cached_price);
  json_object_set_boolean_member (object, "tested", self->tested);
  json_object_set_boolean_member (object, "calls_tools", self->calls_tools);
  json_object_set_boolean_member (object, "reads_images", self->reads_images);
  json_object_set_boolean_member (object, "gives_reasoning", self->gives_reasoning);
  json_object_set_int_member (object, "context_size", self->context_size);
  json_object_set_string_member (object, "style", self->guided ? "guided" : "tools");
  for (RvDuty duty = 0; duty < RV_N_DUTIES; duty++)
    json_object_set_object_member (object, rv_duty_to_string (duty),
                                   rv_marks_to_json (&self->marks[duty]));
  return object;
}

/* Returns NULL if the object does not describe a model. */
RvModel *
rv_model_new_from_json (JsonObject *object)
{
  g_autoptr (RvModel) self = g_new0 (RvModel, 1);
  gint64 max_runs;

  self->name = g_strdup (rv_json_string (object, "name"));
  self->url = g_strdup (rv_json_string (object, "url"));
  self->id = g_strdup (rv_json_string (object, "model"));
  self->file = g_strdup (rv_json_string (object, "file"));
  self->api = g_strdup (rv_json_string (object, "api"));
  self->key_env = g_strdup (rv_json_string (object, "key_env"));
  self->has_key = rv_json_boolean (object, "has_key", FALSE);
  self->is_default = rv_json_boolean (object, "default", FALSE);
  self->input_price = rv_json_double (object, "input_price", 0);
  self->output_price = rv_json_double (object, "output_price", 0);
  self->cached_price = rv_json_double (object, "cached_price", 0);
  self->tested = rv_json_boolean (object, "tested", FALSE);
  self->calls_tools = rv_json_boolean (object, "calls_tools", TRUE);
  self->reads_images = rv_json_boolean (object, "reads_images", FALSE);
  self->gives_reasoning = rv_json_boolean (object, "gives_reasoning", FALSE);
  self->context_size = rv_json_int (object, "context_size", 0);
  self->guided = g_strcmp0 (rv_json_string (object, "style"), "guided") == 0;
  for (RvDuty duty = 0; duty < RV_N_DUTIES; duty++)
    self->marks[duty] = rv_marks_from_json (rv_json_object (object, rv_duty_to_string (duty)));
  self->enabled = rv_json_boolean (object, "enabled", TRUE);
  max_runs = rv_json_int (object, "max_runs", rv_model_get_default_max_runs (self));
  self->max_runs = (int) CLAMP (max_runs, 1, RV_MODEL_MOST_RUNS);

  if (self->name == NULL || self->url == NULL || self->id == NULL || self->api == NULL)
    return NULL;
  return g_steal_pointer (&self);
}

/* Trims a string in place, and frees one that is blank or not text. */
static gboolean
trim (char **text)
{
  if (*text != NULL && (!g_utf8_validate (*text, -1, NULL) || *g_strstrip (*text) == '\0'))
    g_clear_pointer (text, g_free);
  return *text != NULL;
}

static void
remove_suffix (char *text, const char *suffix)
{
  while (g_str_has_suffix (text, suffix))
    text[strlen (text) - strlen (suffix)] = '\0';
}

/* No message quotes what was typed, since a key may have been pasted in the wrong place. */
static const char *
tidy_url (char **url, const char *api)
{
  g_autoptr (GUri) uri = trim (url) ? g_uri_parse (*url, G_URI_FLAGS_ENCODED, NULL) : NULL;
  g_autofree char *path = NULL;
  const char *query;

  if (uri == NULL || g_uri_get_host (uri) == NULL || *g_uri_get_host (uri) == '\0' ||
      !(g_str_equal (g_uri_get_scheme (uri), "http") ||
        g_str_equal (g_uri_get_scheme (uri), "https")))
    return _ ("The address must start with http:// or https://, as in http://127.0.0.1:8080/v1");

  /* Azure needs its API version in the query. Any other parameter is likely to be a key. */
  query = g_uri_get_query (uri);
  if (g_uri_get_userinfo (uri) != NULL ||
      (query != NULL && !g_regex_match_simple ("^api-version=[\\w.-]+$", query, 0, 0)))
    return _ ("The address must not hold a user name, a password, a key or other parameters");

  path = g_strdup (g_uri_get_path (uri));
  remove_suffix (path, "/");
  remove_suffix (path, "/chat/completions");
  remove_suffix (path, "/responses");
  remove_suffix (path, "/messages");

  /* Anthropic's own clients add the version, so services publish their address without it. */
  if (g_str_equal (api, "anthropic") && !g_str_has_suffix (path, "/v1"))
    {
      g_autofree char *base = path;

      path = g_strconcat (base, "/v1", NULL);
    }

  g_free (*url);
  *url = g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (uri), NULL, g_uri_get_host (uri),
                     g_uri_get_port (uri), path, query, NULL);
  return NULL;
}

/* The path is written into JSON and into Ollama's Modelfile, which has no escapes. */
static const char *
check_file (const char *file)
{
  if (!g_path_is_absolute (file) || !g_utf8_validate (file, -1, NULL) ||
      strpbrk (file, "\"\r\n") != NULL)
    return _ ("The path of the model’s file must be UTF-8 without quotation marks or line breaks");
  return NULL;
}

static gboolean
is_price (double price)
{
  return price >= 0 && price <= G_MAXDOUBLE;
}

/* Returns a copy in the form that is stored and used, or says what is wrong with the model. */
RvModel *
rv_model_validate (const RvModel *model, GError **error)
{
  g_autoptr (RvModel) self = rv_model_copy (model);
  const char *problem;

  if (!trim (&self->name))
    problem = _ ("The model needs a name");
  else if (!trim (&self->id))
    problem = _ ("The model needs the ID by which its server knows it");
  else if (rv_api_get_title (self->api) == NULL)
    problem = _ ("The API must be “chat”, “responses” or “anthropic”");
  else if (trim (&self->key_env) &&
           !g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*$", self->key_env, 0, 0))
    problem = _ ("Give the name of the variable that holds the key, not the key itself");
  else if (!is_price (self->input_price) || !is_price (self->output_price) ||
           !is_price (self->cached_price))
    problem = _ ("A price must be zero or more");
  else if (self->max_runs < 1 || self->max_runs > RV_MODEL_MOST_RUNS)
    problem = _ ("The number of runs at once must be from 1 to 64");
  else if (self->file != NULL)
    problem = check_file (self->file);
  else
    problem = tidy_url (&self->url, self->api);

  if (problem != NULL)
    {
      g_set_error_literal (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED, problem);
      return NULL;
    }
  return g_steal_pointer (&self);
}
