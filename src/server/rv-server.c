/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-server.h"

#include <glib/gi18n.h>
#include <libsoup/soup.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "server/rv-mcp.h"
#include "server/rv-rest.h"

/* The server has its own pool, with more threads than one key may use. The few of GTask could all
 * be waiting for audits. */
#define MAX_THREADS (3 * RV_SERVICE_MAX_AT_ONCE)
#define MAX_CONNECTIONS 256
#define SILENCE_SECONDS 30

struct _RvServer
{
  GObject parent_instance;

  RvService *service;
  GSocketService *listener;
  GHashTable *connections; /* a set; libsoup owns each, and it is removed when libsoup frees it */
  SoupServer *soup;
  GThreadPool *pool;
  guint16 port;
  guint n_requests;
};

G_DEFINE_FINAL_TYPE (RvServer, rv_server, G_TYPE_OBJECT)

/* A copy of what a request's thread needs, since that thread must not touch the message. */
typedef struct
{
  SoupServerMessage *message;
  gboolean is_over; /* the client has gone, or the server has stopped */

  char *method;
  GUri *uri;
  GBytes *body;
  char *secret;
  char *mcp_version;
  char *mcp_method;
  char *mcp_name;

  RvHttpReply reply;
  GBytes *json;
} Request;

static void
request_free (Request *self)
{
  g_signal_handlers_disconnect_by_data (self->message, self);
  g_object_unref (self->message);
  g_free (self->method);
  g_uri_unref (self->uri);
  g_bytes_unref (self->body);
  g_free (self->secret);
  g_free (self->mcp_version);
  g_free (self->mcp_method);
  g_free (self->mcp_name);
  g_clear_pointer (&self->json, g_bytes_unref);
  g_free (self);
}

/* Takes @text. */
static GBytes *
to_bytes (char *text)
{
  return g_bytes_new_take (text, strlen (text));
}

/* Frees the reply's body. */
static GBytes *
print_body (RvHttpReply *reply)
{
  g_autoptr (JsonObject) body = g_steal_pointer (&reply->body);

  return body != NULL ? to_bytes (rv_json_print_object (body, FALSE)) : NULL;
}

static void
respond (SoupServerMessage *message, const RvHttpReply *reply, GBytes *json)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);

  soup_server_message_set_status (message, reply->status, NULL);
  soup_message_headers_replace (headers, "Cache-Control", "no-store");
  if (reply->allow != NULL)
    soup_message_headers_replace (headers, "Allow", reply->allow);
  if (reply->status == SOUP_STATUS_UNAUTHORIZED)
    soup_message_headers_replace (headers, "WWW-Authenticate", "Bearer");
  if (reply->status == RV_HTTP_TOO_MANY_REQUESTS)
    soup_message_headers_replace (headers, "Retry-After", "1");
  if (json == NULL)
    return;

  soup_message_headers_replace (headers, "Content-Type", "application/json");
  soup_message_body_append_bytes (soup_server_message_get_response_body (message), json);
}

/* What is still to come of the request is read and dropped, and no handler sees it. */
static void
turn_away (SoupServerMessage *message, guint status)
{
  RvHttpReply reply = rv_rest_fail (status, NULL);
  g_autoptr (GBytes) json = print_body (&reply);

  soup_message_body_set_accumulate (soup_server_message_get_request_body (message), FALSE);
  if (soup_server_message_get_status (message) == 0)
    respond (message, &reply, json);
}

/* The answer to a batch is no object, so this prints the body itself. */
static RvHttpReply
answer_mcp (Request *request, RvCaller *caller)
{
  RvMcpContext context = { caller, .over_http = TRUE, request->mcp_version, request->mcp_method,
                           request->mcp_name };
  g_autoptr (JsonNode) message = NULL;
  g_autoptr (JsonNode) body = NULL;
  RvHttpReply reply = { 0 };

  if (!g_str_equal (request->method, "POST"))
    return rv_rest_allow_only ("POST");

  message = rv_json_parse (g_bytes_get_data (request->body, NULL),
                           (gssize) g_bytes_get_size (request->body), NULL);
  body = rv_mcp_answer (&context, message, &reply.status);
  if (body != NULL)
    request->json = to_bytes (rv_json_print (body, FALSE));
  return reply;
}

static RvHttpReply
answer (RvServer *self, Request *request)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvCaller) caller = rv_service_admit (self->service, request->secret, &error);

  if (g_error_matches (error, RV_ERROR, RV_ERROR_REFUSED))
    return rv_rest_fail (SOUP_STATUS_UNAUTHORIZED, NULL);
  if (g_error_matches (error, RV_ERROR, RV_ERROR_BUDGET))
    return rv_rest_fail (RV_HTTP_TOO_MANY_REQUESTS, error->message);
  if (caller == NULL)
    {
      g_message ("%s", error->message);
      return rv_rest_fail (SOUP_STATUS_INTERNAL_SERVER_ERROR, NULL);
    }

  return g_str_equal (g_uri_get_path (request->uri), "/mcp")
             ? answer_mcp (request, caller)
             : rv_rest_answer (caller, request->method, request->uri, request->body);
}

static void
run_in_thread (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  Request *request = g_task_get_task_data (task);

  request->reply = answer (user_data, request);
  if (request->json == NULL)
    request->json = print_body (&request->reply);
  g_task_return_boolean (task, TRUE);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RvServer) self = user_data;
  Request *request = g_task_get_task_data (G_TASK (result));

  if (!request->is_over && self->soup != NULL)
    {
      respond (request->message, &request->reply, request->json);
      soup_server_message_unpause (request->message);
    }
  self->n_requests--;
  request_free (request);
}

static void
on_over (Request *request)
{
  request->is_over = TRUE;
}

static char *
read_secret (SoupMessageHeaders *headers)
{
  const char *value = soup_message_headers_get_list (headers, "Authorization");

  return value != NULL && g_ascii_strncasecmp (value, "Bearer ", strlen ("Bearer ")) == 0
             ? g_strdup (value + strlen ("Bearer "))
             : NULL;
}

/* @authority is a host, perhaps with a port, which must be @port unless that is 0. */
static gboolean
is_loopback (const char *authority, guint16 port)
{
  static const char *const hosts[] = { "127.0.0.1", "localhost", "[::1]" };
  guint64 number;

  for (gsize i = 0; authority != NULL && i < G_N_ELEMENTS (hosts); i++)
    if (g_ascii_strncasecmp (authority, hosts[i], strlen (hosts[i])) == 0)
      {
        const char *rest = authority + strlen (hosts[i]);

        return *rest == '\0'
                   ? port == 0
                   : *rest == ':' &&
                         g_ascii_string_to_unsigned (rest + 1, 10, 1, G_MAXUINT16, &number, NULL) &&
                         (port == 0 || number == port);
      }
  return FALSE;
}

/* A web page can reach loopback too, under its own name or from its own origin. The Host may have
 * any port, since a tunnel changes it. */
static gboolean
is_meant_for (RvServer *self, SoupMessageHeaders *headers)
{
  const char *origin = soup_message_headers_get_list (headers, "Origin");

  return is_loopback (soup_message_headers_get_list (headers, "Host"), 0) &&
         (origin == NULL || (g_str_has_prefix (origin, "http://") &&
                             is_loopback (origin + strlen ("http://"), self->port)));
}

static void
on_request (SoupServer *soup, SoupServerMessage *message, const char *path, GHashTable *query,
            gpointer user_data)
{
  RvServer *self = user_data;
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  Request *request = g_new (Request, 1);
  GTask *task = g_task_new (NULL, NULL, on_answered, g_object_ref (self));

  *request = (Request){
    .message = g_object_ref (message),
    .method = g_strdup (soup_server_message_get_method (message)),
    .uri = g_uri_ref (soup_server_message_get_uri (message)),
    .body = soup_message_body_flatten (soup_server_message_get_request_body (message)),
    .secret = read_secret (headers),
    .mcp_version = g_strdup (soup_message_headers_get_list (headers, "MCP-Protocol-Version")),
    .mcp_method = g_strdup (soup_message_headers_get_list (headers, "Mcp-Method")),
    .mcp_name = g_strdup (soup_message_headers_get_list (headers, "Mcp-Name")),
  };
  g_signal_connect_swapped (message, "finished", G_CALLBACK (on_over), request);
  g_signal_connect_swapped (message, "disconnected", G_CALLBACK (on_over), request);
  soup_server_message_pause (message);

  self->n_requests++;
  g_task_set_task_data (task, request, NULL);
  g_thread_pool_push (self->pool, task, NULL);
}

static void
on_got_headers (SoupServerMessage *message, RvServer *self)
{
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);

  if (!is_meant_for (self, headers))
    turn_away (message, SOUP_STATUS_FORBIDDEN);
  else if ((guint64) soup_message_headers_get_content_length (headers) > RV_SERVICE_MAX_MESSAGE)
    turn_away (message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE);
}

/* For a body that does not declare its length. */
static void
on_got_chunk (SoupServerMessage *message)
{
  SoupMessageBody *body = soup_server_message_get_request_body (message);

  if (soup_message_body_get_accumulate (body) && (gsize) body->length > RV_SERVICE_MAX_MESSAGE)
    turn_away (message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE);
}

/* libsoup 3.2 never closes a connection that the client has ended between two requests. */
static void
on_request_started (RvServer *self, SoupServerMessage *message)
{
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Connection",
                                "close");
  g_signal_connect_object (message, "got-headers", G_CALLBACK (on_got_headers), self, 0);
  g_signal_connect (message, "got-chunk", G_CALLBACK (on_got_chunk), NULL);
}

static void
on_connection_gone (gpointer connections, GObject *connection)
{
  g_hash_table_remove (connections, connection);
  g_hash_table_unref (connections);
}

/* libsoup's own listener has no limits, and stops for good when descriptors run out. */
static gboolean
on_incoming (RvServer *self, GSocketConnection *connection)
{
  g_autoptr (GSocketAddress) local = g_socket_connection_get_local_address (connection, NULL);
  g_autoptr (GSocketAddress) remote = g_socket_connection_get_remote_address (connection, NULL);

  if (self->soup == NULL || local == NULL || remote == NULL ||
      g_hash_table_size (self->connections) >= MAX_CONNECTIONS)
    return TRUE;

  g_hash_table_add (self->connections, connection);
  g_object_weak_ref (G_OBJECT (connection), on_connection_gone,
                     g_hash_table_ref (self->connections));
  g_socket_set_timeout (g_socket_connection_get_socket (connection), SILENCE_SECONDS);
  soup_server_accept_iostream (self->soup, G_IO_STREAM (connection), local, remote, NULL);
  return TRUE;
}

static void
rv_server_finalize (GObject *object)
{
  RvServer *self = RV_SERVER (object);

  rv_server_stop (self);
  g_object_unref (self->listener);
  g_hash_table_unref (self->connections);
  g_thread_pool_free (self->pool, FALSE, FALSE);
  rv_service_free (self->service);

  G_OBJECT_CLASS (rv_server_parent_class)->finalize (object);
}

static void
rv_server_class_init (RvServerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_server_finalize;
}

static void
rv_server_init (RvServer *self)
{
  self->pool = g_thread_pool_new (run_in_thread, self, MAX_THREADS, FALSE, NULL);
  self->connections = g_hash_table_new (NULL, NULL);
  self->listener = g_object_new (G_TYPE_SOCKET_SERVICE, "listen-backlog", MAX_CONNECTIONS, NULL);
  g_signal_connect_object (self->listener, "incoming", G_CALLBACK (on_incoming), self,
                           G_CONNECT_SWAPPED);

  self->soup = soup_server_new (NULL, NULL);
  soup_server_add_handler (self->soup, NULL, on_request, self, NULL);
  g_signal_connect_swapped (self->soup, "request-started", G_CALLBACK (on_request_started), self);
}

RvServer *
rv_server_start (const char *project_dir, guint16 port, GError **error)
{
  g_autoptr (RvServer) self = g_object_new (RV_TYPE_SERVER, NULL);
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GError) cause = NULL;

  g_return_val_if_fail (project_dir != NULL, NULL);

  self->service = rv_service_new (project_dir);
  if (g_socket_listener_add_address (G_SOCKET_LISTENER (self->listener), wanted,
                                     G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL, &bound,
                                     &cause))
    {
      self->port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
      return g_steal_pointer (&self);
    }

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    g_set_error (error, RV_ERROR, RV_ERROR_REFUSED, _ ("Port %u is in use. Choose another."), port);
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

guint16
rv_server_get_port (RvServer *self)
{
  g_return_val_if_fail (RV_IS_SERVER (self), 0);

  return self->port;
}

void
rv_server_stop (RvServer *self)
{
  g_return_if_fail (RV_IS_SERVER (self));

  rv_service_cancel (self->service);
  g_socket_service_stop (self->listener);
  g_socket_listener_close (G_SOCKET_LISTENER (self->listener));
  if (self->soup != NULL)
    soup_server_disconnect (self->soup);
  g_clear_object (&self->soup);
}

gboolean
rv_server_is_busy (RvServer *self)
{
  g_return_val_if_fail (RV_IS_SERVER (self), FALSE);

  return self->n_requests > 0;
}
