/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-script-server.h"

#include "core/rv-json.h"
#include "support/rv-loopback.h"
#include "support/rv-script-api.h"

#include <libsoup/soup.h>

#define WAIT_SECONDS 120

typedef struct
{
  guint status; /* 0 unless the reply is raw */
  char *headers;
  char *body;
  JsonNode *calls;
  char *text;
  char *reasoning;
  RvScriptHold hold;
  gboolean repeats;
  gboolean was_sent;
} Reply;

typedef struct
{
  const RvScriptApi *api;
  char *body;
  JsonObject *object;
  SoupMessageHeaders *headers;
} Request;

typedef struct
{
  SoupServerMessage *message;
  char *rest;
  gboolean is_finished;
} Held;

struct _RvScriptServer
{
  GThread *thread;
  GMainContext *context;
  GMutex mutex;
  GCond changed;
  char *url;
  GQueue replies;
  GPtrArray *requests;
  GHashTable *pages;
  guint releases;
  guint delay;
  guint thinking_tokens;
  gboolean is_stopping;
  GQueue held; /* the server's thread only */
};

static void
reply_free (gpointer data)
{
  Reply *reply = data;

  g_free (reply->headers);
  g_free (reply->body);
  g_clear_pointer (&reply->calls, json_node_unref);
  g_free (reply->text);
  g_free (reply->reasoning);
  g_free (reply);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->body);
  g_clear_pointer (&request->object, json_object_unref);
  soup_message_headers_unref (request->headers);
  g_free (request);
}

static void
held_free (gpointer data)
{
  Held *held = data;

  g_signal_handlers_disconnect_by_data (held->message, held);
  g_object_unref (held->message);
  g_free (held->rest);
  g_free (held);
}

static void
add_headers (SoupMessageHeaders *headers, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) parts = g_strsplit (*line, ":", 2);

      if (g_strv_length (parts) == 2)
        soup_message_headers_replace (headers, parts[0], g_strstrip (parts[1]));
    }
}

static void
append_body (SoupServerMessage *message, const char *text)
{
  if (*text != '\0')
    soup_message_body_append (soup_server_message_get_response_body (message), SOUP_MEMORY_COPY,
                              text, strlen (text));
}

static void
end_body (SoupServerMessage *message, const char *text)
{
  append_body (message, text);
  soup_message_body_complete (soup_server_message_get_response_body (message));
}

static gboolean
release_cb (gpointer server)
{
  rv_script_server_release (server);
  return G_SOURCE_REMOVE;
}

static void
held_finished_cb (Held *held)
{
  held->is_finished = TRUE;
}

static void
send_reply (RvScriptServer *self, SoupServerMessage *message, Reply *reply, Request *request)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  g_autoptr (GString) start = g_string_new (reply->body);
  g_autoptr (GString) end = g_string_new (NULL);
  Held *held;

  if (reply->status == 0)
    {
      RvScriptReply script = { reply->calls != NULL ? json_node_get_array (reply->calls) : NULL,
                               reply->text,
                               reply->reasoning,
                               self->requests->len,
                               (guint) strlen (request->body) / 4,
                               self->thinking_tokens };

      request->api->write (&script, request->object, start, end);
    }

  soup_server_message_set_status (message, reply->status != 0 ? reply->status : 200, NULL);
  soup_message_headers_set_encoding (headers, SOUP_ENCODING_CHUNKED);
  soup_message_headers_set_content_type (headers,
                                         g_str_has_prefix (start->str, "data:") ||
                                                 g_str_has_prefix (start->str, "event:")
                                             ? "text/event-stream"
                                             : "application/json",
                                         NULL);
  add_headers (headers, reply->headers);
  append_body (message, start->str);
  reply->was_sent = self->thinking_tokens < rv_json_int (request->object, "max_tokens", G_MAXINT);

  if (reply->hold == RV_SCRIPT_HOLD_NONE && self->delay == 0)
    {
      end_body (message, end->str);
      return;
    }

  held = g_new0 (Held, 1);
  held->message = g_object_ref (message);
  held->rest = g_strdup (end->str);
  g_signal_connect_swapped (message, "finished", G_CALLBACK (held_finished_cb), held);
  g_queue_push_tail (&self->held, held);

  if (reply->hold == RV_SCRIPT_HOLD_START)
    soup_server_message_pause (message);

  if (reply->hold == RV_SCRIPT_HOLD_NONE)
    {
      g_autoptr (GSource) timeout = g_timeout_source_new (self->delay);

      g_source_set_callback (timeout, release_cb, self, NULL);
      g_source_attach (timeout, self->context);
    }
}

static void
refuse (SoupServerMessage *message, guint status, const char *problem)
{
  g_autofree char *body = g_strdup_printf ("{\"error\":{\"message\":\"%s\"}}", problem);

  soup_server_message_set_status (message, status, NULL);
  append_body (message, body);
}

static void
copy_header (const char *name, const char *value, gpointer headers)
{
  soup_message_headers_append (headers, name, value);
}

static Request *
record_request (RvScriptServer *self, const RvScriptApi *api, SoupServerMessage *message)
{
  SoupMessageBody *body = soup_server_message_get_request_body (message);
  Request *request = g_new0 (Request, 1);

  request->api = api;
  request->body = g_strndup (body->length > 0 ? body->data : "", body->length);
  request->object = rv_json_parse_object (request->body, -1, NULL);
  request->headers = soup_message_headers_new (SOUP_MESSAGE_HEADERS_REQUEST);
  soup_message_headers_foreach (soup_server_message_get_request_headers (message), copy_header,
                                request->headers);
  g_ptr_array_add (self->requests, request);
  g_cond_broadcast (&self->changed);
  return request;
}

static Reply *
next_reply (RvScriptServer *self)
{
  Reply *reply;

  while ((reply = g_queue_peek_head (&self->replies)) != NULL && reply->was_sent &&
         !(reply->repeats && self->replies.length == 1))
    reply_free (g_queue_pop_head (&self->replies));
  return reply;
}

static void
request_cb (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
            gpointer user_data)
{
  RvScriptServer *self = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  const char *page = g_hash_table_lookup (self->pages, path);
  const RvScriptApi *api = rv_script_api_find (path);

  if (api != NULL)
    {
      Request *request = record_request (self, api, message);
      const char *problem = api->check (request->object, request->headers);
      guint status = SOUP_STATUS_BAD_REQUEST;
      g_autofree char *refusal =
          problem == NULL && api->refuse != NULL ? api->refuse (request->object, &status) : NULL;
      Reply *reply = next_reply (self);

      if (refusal != NULL)
        {
          soup_server_message_set_status (message, status, NULL);
          append_body (message, refusal);
        }
      else if (problem == NULL && reply != NULL)
        send_reply (self, message, reply, request);
      else
        refuse (message, 400, problem != NULL ? problem : "the script has no reply left");
    }
  else if (page != NULL)
    {
      soup_server_message_set_status (message, 200, NULL);
      append_body (message, page);
    }
  else
    refuse (message, 404, "no such page");
}

static void
release_held (RvScriptServer *self)
{
  for (; self->releases > 0 && self->held.length > 0; self->releases--)
    {
      Held *held = g_queue_pop_head (&self->held);

      if (!held->is_finished)
        {
          end_body (held->message, held->rest);
          soup_server_message_unpause (held->message);
        }
      held_free (held);
    }
}

static gpointer
serve (gpointer data)
{
  RvScriptServer *self = data;
  g_autoptr (GSocketService) service = NULL;
  g_autoptr (SoupServer) server = NULL;
  guint16 port;

  g_main_context_push_thread_default (self->context);
  server = soup_server_new (NULL, NULL);
  soup_server_add_handler (server, NULL, request_cb, self, NULL);
  service = rv_loopback_listen (server, &port);

  g_mutex_lock (&self->mutex);
  self->url = g_strdup_printf ("http://127.0.0.1:%u/v1", port);
  g_cond_broadcast (&self->changed);

  while (!self->is_stopping)
    {
      release_held (self);
      g_mutex_unlock (&self->mutex);
      g_main_context_iteration (self->context, TRUE);
      g_mutex_lock (&self->mutex);
    }
  g_mutex_unlock (&self->mutex);

  soup_server_disconnect (server);
  g_queue_clear_full (&self->held, held_free);
  rv_loopback_close (service, server);
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

RvScriptServer *
rv_script_server_new (void)
{
  RvScriptServer *self = g_new0 (RvScriptServer, 1);

  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);
  self->context = g_main_context_new ();
  self->requests = g_ptr_array_new_with_free_func (request_free);
  self->pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->thread = g_thread_new ("script-server", serve, self);

  g_mutex_lock (&self->mutex);
  while (self->url == NULL)
    g_cond_wait (&self->changed, &self->mutex);
  g_mutex_unlock (&self->mutex);
  return self;
}

void
rv_script_server_free (RvScriptServer *self)
{
  g_mutex_lock (&self->mutex);
  self->is_stopping = TRUE;
  g_mutex_unlock (&self->mutex);
  g_main_context_wakeup (self->context);
  g_thread_join (self->thread);

  g_queue_clear_full (&self->replies, reply_free);
  g_ptr_array_unref (self->requests);
  g_hash_table_unref (self->pages);
  g_main_context_unref (self->context);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->mutex);
  g_free (self->url);
  g_free (self);
}

const char *
rv_script_server_get_url (RvScriptServer *self)
{
  return self->url;
}

void
rv_script_server_add_reply (RvScriptServer *self, const char *calls, const char *text,
                            const char *reasoning)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GError) error = NULL;
  Reply *reply = g_new0 (Reply, 1);

  reply->calls = calls != NULL ? rv_json_parse (calls, -1, &error) : NULL;
  g_assert_no_error (error);
  reply->text = g_strdup (text);
  reply->reasoning = g_strdup (reasoning);
  g_queue_push_tail (&self->replies, reply);
}

void
rv_script_server_add_calls (RvScriptServer *self, const char *calls)
{
  rv_script_server_add_reply (self, calls, NULL, NULL);
}

void
rv_script_server_add_text (RvScriptServer *self, const char *text)
{
  rv_script_server_add_reply (self, NULL, text, NULL);
}

void
rv_script_server_add_raw (RvScriptServer *self, guint status, const char *headers, const char *body)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Reply *reply = g_new0 (Reply, 1);

  reply->status = status;
  reply->headers = g_strdup (headers);
  reply->body = g_strdup (body);
  g_queue_push_tail (&self->replies, reply);
}

void
rv_script_server_repeat_last (RvScriptServer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Reply *reply = g_queue_peek_tail (&self->replies);

  g_assert_nonnull (reply);
  reply->repeats = TRUE;
}

void
rv_script_server_hold_last (RvScriptServer *self, RvScriptHold hold)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Reply *reply = g_queue_peek_tail (&self->replies);

  g_assert_nonnull (reply);
  reply->hold = hold;
}

void
rv_script_server_release (RvScriptServer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->releases++;
  g_main_context_wakeup (self->context);
}

void
rv_script_server_set_delay (RvScriptServer *self, guint milliseconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->delay = milliseconds;
}

void
rv_script_server_set_thinking (RvScriptServer *self, guint tokens)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->thinking_tokens = tokens;
}

void
rv_script_server_set_page (RvScriptServer *self, const char *path, const char *body)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_hash_table_insert (self->pages, g_strdup (path), g_strdup (body));
}

guint
rv_script_server_count_requests (RvScriptServer *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->requests->len;
}

void
rv_script_server_wait_for_requests (RvScriptServer *self, guint count)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gint64 end = g_get_monotonic_time () + WAIT_SECONDS * G_TIME_SPAN_SECOND;

  while (self->requests->len < count && g_cond_wait_until (&self->changed, &self->mutex, end))
    ;
  g_assert_cmpuint (self->requests->len, >=, count);
}

static Request *
get_request (RvScriptServer *self, guint index)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_assert_cmpuint (index, <, self->requests->len);
  return self->requests->pdata[index];
}

JsonObject *
rv_script_server_get_request (RvScriptServer *self, guint index)
{
  return get_request (self, index)->object;
}

const char *
rv_script_server_get_body (RvScriptServer *self, guint index)
{
  return get_request (self, index)->body;
}

const char *
rv_script_server_get_header (RvScriptServer *self, guint index, const char *name)
{
  return soup_message_headers_get_one (get_request (self, index)->headers, name);
}
