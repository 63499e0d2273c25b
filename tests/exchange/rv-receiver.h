/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-json.h"
#include "store/rv-project-private.h"
#include "support/rv-loopback.h"

G_BEGIN_DECLS

/* A webhook on loopback, on a thread of its own, that keeps what it is sent. */
typedef struct
{
  char *url;
  RvProject *project; /* its own connection to the sender's project */
  GMainContext *context;
  SoupServer *server;
  GSocketService *service;
  GThread *thread;
  GMutex lock;
  JsonArray *requests;
  int status; /* atomic; 0 ends the thread */
} RvReceiver;

static inline void
rv_receiver_handle (SoupServer *server, SoupServerMessage *message, const char *path,
                    GHashTable *query, gpointer user_data)
{
  RvReceiver *self = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (self->project), NULL);
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  SoupMessageHeaders *answer = soup_server_message_get_response_headers (message);
  const char *authorization = soup_message_headers_get_one (headers, "Authorization");
  JsonObject *request = rv_json_append_object (self->requests);
  int status = g_atomic_int_get (&self->status);

  rv_json_put_string (request, "key", soup_message_headers_get_one (headers, "Idempotency-Key"));
  rv_json_put_string (request, "authorization", authorization);
  rv_json_put_string (request, "body", soup_server_message_get_request_body (message)->data);
  rv_json_put_string (request, "project", batch != NULL ? "writable" : "locked");

  /* libsoup 3.2 leaks a connection that its client closes. */
  soup_message_headers_replace (answer, "Connection", "close");
  soup_server_message_set_status (message, status, status == 401 ? authorization : NULL);
  if (status == 429)
    soup_message_headers_replace (answer, "Retry-After", "600");
  if (SOUP_STATUS_IS_REDIRECTION (status))
    soup_message_headers_replace (answer, "Location", self->url);
}

static inline gpointer
rv_receiver_serve (gpointer data)
{
  RvReceiver *self = data;

  g_main_context_push_thread_default (self->context);
  while (g_atomic_int_get (&self->status) != 0)
    g_main_context_iteration (self->context, TRUE);
  rv_loopback_close (self->service, self->server);
  g_object_unref (self->service);
  g_object_unref (self->server);
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

static inline RvReceiver *
rv_receiver_new (RvProject *sender)
{
  RvReceiver *self = g_new0 (RvReceiver, 1);
  guint16 port;

  self->project = rv_project_open_again (sender, NULL);
  self->context = g_main_context_new ();
  self->requests = json_array_new ();
  self->status = SOUP_STATUS_OK;

  g_main_context_push_thread_default (self->context);
  self->server = g_object_new (SOUP_TYPE_SERVER, NULL);
  soup_server_add_handler (self->server, NULL, rv_receiver_handle, self, NULL);
  self->service = rv_loopback_listen (self->server, &port);
  self->url = g_strdup_printf ("http://127.0.0.1:%u/", port);
  g_main_context_pop_thread_default (self->context);

  self->thread = g_thread_new ("receiver", rv_receiver_serve, self);
  return self;
}

/* From now on. */
static inline void
rv_receiver_answer (RvReceiver *self, int status)
{
  g_atomic_int_set (&self->status, status);
}

static inline guint
rv_receiver_count (RvReceiver *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return json_array_get_length (self->requests);
}

static inline const char *
rv_receiver_get (RvReceiver *self, guint index, const char *part)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return rv_json_string (rv_json_object_at (self->requests, index), part);
}

static inline void
rv_receiver_free (RvReceiver *self)
{
  rv_receiver_answer (self, 0);
  g_main_context_wakeup (self->context);
  g_thread_join (self->thread);
  g_main_context_unref (self->context);
  json_array_unref (self->requests);
  rv_project_close (self->project);
  g_free (self->url);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReceiver, rv_receiver_free)

G_END_DECLS
