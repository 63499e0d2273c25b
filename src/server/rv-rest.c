/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-rest.h"

#include <libsoup/soup.h>

#include "agent/rv-tools-results.h"
#include "core/rv-json.h"
#include "server/rv-openapi.h"

static const RvHttpFault faults[] = {
  { SOUP_STATUS_BAD_REQUEST, "invalid", "The body or an argument has the wrong form." },
  { SOUP_STATUS_UNAUTHORIZED, "unauthorized", "The key is missing, wrong or revoked." },
  { SOUP_STATUS_FORBIDDEN, "forbidden", "The Host or the Origin is not this server." },
  { SOUP_STATUS_NOT_FOUND, "not_found",
    "The key has no claim on the transaction or cannot claim it, or there is no such path." },
  { SOUP_STATUS_METHOD_NOT_ALLOWED, "wrong_method", "The path takes another method." },
  { SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, "too_large", RV_SERVICE_TOO_LONG },
  { SOUP_STATUS_UNPROCESSABLE_ENTITY, "refused", "The tool refused, and the message says why." },
  { RV_HTTP_TOO_MANY_REQUESTS, "too_many_requests", "The key is past a limit; see Retry-After." },
  { SOUP_STATUS_INTERNAL_SERVER_ERROR, "failed", RV_SERVICE_FAILED },
};

const RvHttpFault *
rv_rest_list_faults (gsize *n_faults)
{
  *n_faults = G_N_ELEMENTS (faults);
  return faults;
}

/* Without @message it gives the fault's meaning. */
RvHttpReply
rv_rest_fail (guint status, const char *message)
{
  RvHttpReply reply = { status, json_object_new () };

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    if (faults[i].status == status)
      {
        json_object_set_string_member (reply.body, "error", faults[i].code);
        json_object_set_string_member (reply.body, "message",
                                       message != NULL ? message : faults[i].meaning);
      }
  return reply;
}

RvHttpReply
rv_rest_allow_only (const char *method)
{
  RvHttpReply reply = rv_rest_fail (SOUP_STATUS_METHOD_NOT_ALLOWED, NULL);

  reply.allow = method;
  return reply;
}

const char *
rv_rest_get_method (const RvTool *tool)
{
  return tool->effect == RV_TOOL_EFFECT_READS ? "GET" : "POST";
}

/* @id gets the transaction as the path spells it, or NULL. */
static const RvTool *
find_tool (const char *path, char **id)
{
  const char *name = strrchr (path, '/');
  const RvTool *tool = name != NULL ? rv_tools_find (RV_TOOL_ROLE_OUTSIDE_AGENT, name + 1) : NULL;
  const RvParameter *transaction = tool != NULL ? rv_tool_get_transaction (tool) : NULL;
  gsize length = strlen (RV_REST_TRANSACTIONS);

  if (transaction != NULL && g_str_has_prefix (path, RV_REST_TRANSACTIONS) && name > path + length)
    {
      *id = g_strndup (path + length, name - path - length);
      return tool;
    }
  return tool != NULL && (transaction == NULL || transaction->optional) &&
                 g_str_has_prefix (path, RV_REST_ROOT) && name + 1 == path + strlen (RV_REST_ROOT)
             ? tool
             : NULL;
}

/* The tools take a number or a boolean as text too. */
static JsonObject *
read_query (const char *query, GError **error)
{
  g_autoptr (GHashTable) parameters =
      g_uri_parse_params (query != NULL ? query : "", -1, "&", G_URI_PARAMS_WWW_FORM, error);
  g_autoptr (JsonObject) arguments = json_object_new ();
  GHashTableIter iter;
  gpointer name, value;

  if (parameters == NULL)
    return NULL;

  g_hash_table_iter_init (&iter, parameters);
  while (g_hash_table_iter_next (&iter, &name, &value))
    {
      g_autofree char *valid_name = g_utf8_make_valid (name, -1);
      g_autofree char *valid_value = g_utf8_make_valid (value, -1);

      json_object_set_string_member (arguments, valid_name, valid_value);
    }
  return g_steal_pointer (&arguments);
}

static JsonObject *
read_body (GBytes *body, GError **error)
{
  gsize size;
  const char *text = g_bytes_get_data (body, &size);

  return rv_json_parse_object (size > 0 ? text : "{}", size > 0 ? (gssize) size : -1, error);
}

static RvHttpReply
write_result (const RvToolResult *result)
{
  g_autofree char *image = NULL;
  RvHttpReply reply = { SOUP_STATUS_OK };

  if (result == NULL)
    return rv_rest_fail (SOUP_STATUS_INTERNAL_SERVER_ERROR, NULL);
  if (result->refused)
    return rv_rest_fail (result->malformed     ? SOUP_STATUS_BAD_REQUEST
                         : result->unavailable ? SOUP_STATUS_NOT_FOUND
                                               : SOUP_STATUS_UNPROCESSABLE_ENTITY,
                         result->answer);

  image = rv_results_encode_image (result);
  reply.body = rv_results_to_json (result);
  rv_json_put_string (reply.body, "image", image);
  return reply;
}

RvHttpReply
rv_rest_answer (RvCaller *caller, const char *method, GUri *uri, GBytes *body)
{
  g_autofree char *id = NULL;
  const RvTool *tool = find_tool (g_uri_get_path (uri), &id);
  const char *allow = tool != NULL ? rv_rest_get_method (tool) : "GET";
  g_autoptr (JsonObject) arguments = NULL;
  g_autoptr (RvToolResult) result = NULL;
  g_autoptr (GError) error = NULL;

  if (tool == NULL && !g_str_equal (g_uri_get_path (uri), RV_REST_DESCRIPTION))
    return rv_rest_fail (SOUP_STATUS_NOT_FOUND, "There is no such path; see " RV_REST_DESCRIPTION);
  if (!g_str_equal (method, allow))
    return rv_rest_allow_only (allow);
  if (tool == NULL)
    return (RvHttpReply){ SOUP_STATUS_OK, rv_openapi_describe () };

  arguments = tool->effect == RV_TOOL_EFFECT_READS ? read_query (g_uri_get_query (uri), &error)
                                                   : read_body (body, &error);
  if (arguments == NULL)
    return rv_rest_fail (SOUP_STATUS_BAD_REQUEST, error->message);

  rv_json_put_string (arguments, "transaction", id);
  result = rv_caller_call (caller, tool->name, arguments);
  return write_result (result);
}
