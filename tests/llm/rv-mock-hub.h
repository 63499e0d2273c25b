/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "support/rv-loopback.h"

G_BEGIN_DECLS

#define WEIGHTS_SIZE 200000

/* Hugging Face on 127.0.0.1, in $HF_ENDPOINT. Each repository has the same files, and the weights
 * are behind a redirect. Change its behaviour only while nothing is being asked of it. */
typedef struct
{
  const char *refused; /* a part of the names of the repositories that get a 403 */
  gint64 listed_size;
  gboolean has_projector;
  gboolean ignores_range;
  gboolean corrupts;
  gboolean breaks_off; /* half way */
  gboolean stalls;     /* half way */

  int n_transfers; /* of the weights */
  goffset last_start;
  char last_redirected[200]; /* a path */

  char *weights;
  GMainContext *context;
  GAsyncQueue *started;
  GThread *thread;
  int is_stopping;
} MockHub;

static inline void
mock_hub_list (MockHub *self, SoupMessageBody *body)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->weights, -1);
  g_autofree char *rest = g_strdup_printf ("'size': %" G_GINT64_FORMAT ", 'lfs': {'oid': '%s'}}",
                                           self->listed_size, sum);

  /* The id is what Git gives a file that reads {}. */
  char *list =
      g_strdup_printf ("[{'path': '../out-Q4_K_M.gguf', %s, {'path': '%s.gguf', %s,"
                       " {'path': 'm-Q4_K_M.gguf', %s, {'path': 'model.safetensors', %s,"
                       " {'path': 'config.json', 'size': 2,"
                       " 'oid': '9e26dfeeb6e641a33dae4961196235bdb965b21b'}]",
                       rest, self->has_projector ? "mmproj-F16" : "m-Q8_0", rest, rest, rest);

  soup_message_body_append_take (body, (guchar *) g_strdelimit (list, "'", '"'), strlen (list));
}

static inline void
mock_hub_send_weights (MockHub *self, SoupServerMessage *message)
{
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  SoupMessageBody *body = soup_server_message_get_response_body (message);
  const char *range = soup_message_headers_get_one (headers, "Range");
  goffset end = self->breaks_off || self->stalls ? WEIGHTS_SIZE / 2 : WEIGHTS_SIZE;
  goffset start = range != NULL && !self->ignores_range
                      ? g_ascii_strtoll (range + strlen ("bytes="), NULL, 10)
                      : 0;

  self->n_transfers++;
  self->last_start = start;
  soup_message_headers_remove (headers, "Range");
  soup_message_headers_set_encoding (soup_server_message_get_response_headers (message),
                                     SOUP_ENCODING_CHUNKED);
  if (start > 0)
    soup_server_message_set_status (message, SOUP_STATUS_PARTIAL_CONTENT, NULL);

  soup_message_body_append (body, SOUP_MEMORY_COPY, self->weights + start, end - start - 1);
  soup_message_body_append (body, SOUP_MEMORY_STATIC, self->corrupts ? "!" : "w", 1);
  if (!self->stalls)
    soup_message_body_complete (body);
}

static inline void
mock_hub_answer (SoupServer *server, SoupServerMessage *message, const char *path,
                 GHashTable *query, gpointer data)
{
  MockHub *self = data;
  SoupMessageBody *body = soup_server_message_get_response_body (message);

  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  if (self->refused != NULL && strstr (path, self->refused) != NULL)
    soup_server_message_set_status (message, SOUP_STATUS_FORBIDDEN, NULL);
  else if (g_pattern_match_simple ("/api/models/*/tree/main", path))
    mock_hub_list (self, body);
  else if (g_str_has_suffix (path, "/resolve/main/config.json"))
    soup_message_body_append (body, SOUP_MEMORY_STATIC, "{}", 2);
  else if (g_str_equal (path, "/storage"))
    mock_hub_send_weights (self, message);
  else
    {
      g_strlcpy (self->last_redirected, path, sizeof self->last_redirected);
      soup_server_message_set_redirect (message, SOUP_STATUS_FOUND, "/storage");
    }
}

static inline gpointer
mock_hub_serve (gpointer data)
{
  MockHub *self = data;
  g_autoptr (GSocketService) service = NULL;
  g_autoptr (SoupServer) server = NULL;
  guint16 port;

  g_main_context_push_thread_default (self->context);
  server = soup_server_new (NULL, NULL);
  soup_server_add_handler (server, NULL, mock_hub_answer, self, NULL);
  service = rv_loopback_listen (server, &port);
  g_async_queue_push (self->started, g_strdup_printf ("http://127.0.0.1:%u", port));

  while (!g_atomic_int_get (&self->is_stopping))
    g_main_context_iteration (self->context, TRUE);

  rv_loopback_close (service, server);
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

static inline void
mock_hub_start (MockHub *self, gconstpointer data)
{
  g_autofree char *filling = g_strnfill (WEIGHTS_SIZE - strlen ("GGUF"), 'w');
  g_autofree char *url = NULL;

  self->listed_size = WEIGHTS_SIZE;
  self->weights = g_strconcat ("GGUF", filling, NULL);
  self->context = g_main_context_new ();
  self->started = g_async_queue_new ();
  self->thread = g_thread_new ("mock-hub", mock_hub_serve, self);
  url = g_async_queue_pop (self->started);
  g_setenv ("HF_ENDPOINT", url, TRUE);
}

static inline void
mock_hub_stop (MockHub *self, gconstpointer data)
{
  g_atomic_int_set (&self->is_stopping, TRUE);
  g_main_context_wakeup (self->context);
  g_thread_join (self->thread);
  g_main_context_unref (self->context);
  g_async_queue_unref (self->started);
  g_free (self->weights);
}

G_END_DECLS
