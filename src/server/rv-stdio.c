/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-stdio.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "server/rv-caretaker.h"
#include "server/rv-mcp.h"

typedef struct
{
  RvService *service;
  const char *secret;
  FILE *output;
  RvCaretaker *caretaker;

  gboolean greeted;
  GAsyncQueue *turns; /* gets an item when the next line may be read */
  GMutex lock;        /* of the output, and of the requests that wait */
  GSList *waiting;
} Session;

typedef struct
{
  Session *session;
  JsonNode *message; /* NULL if it is not JSON */
  gint64 decided;    /* the transaction whose checks it waits for, or 0 */
  gboolean is_cancelled;
} Request;

/* Keeps a byte more than the limit at most. FALSE at the end of the input. */
static gboolean
read_line (FILE *input, GString *line)
{
  int c;

  g_string_truncate (line, 0);
  while ((c = getc_unlocked (input)) != EOF && c != '\n')
    if (line->len <= RV_SERVICE_MAX_MESSAGE)
      g_string_append_c (line, (char) c);
  return c != EOF || line->len > 0;
}

/* Takes @reply. A client that has gone away shows as the end of the input. */
static void
send_reply (Session *self, JsonObject *reply, const Request *request)
{
  g_autoptr (JsonObject) owned = reply;
  g_autofree char *json = reply != NULL ? rv_json_print_object (reply, FALSE) : NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->waiting = g_slist_remove (self->waiting, request);
  if (json == NULL || (request != NULL && request->is_cancelled))
    return;

  (void) fprintf (self->output, "%s\n", json);
  (void) fflush (self->output);
}

static void
on_checking (gint64 id, gpointer user_data)
{
  Request *request = user_data;
  Session *self = request->session;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  request->decided = id;
  self->waiting = g_slist_prepend (self->waiting, request);
  g_async_queue_push (self->turns, self);
}

/* A client that is too fast is slowed down, since a pipe has no way to say "later". */
static RvCaller *
admit (Session *self, GError **error)
{
  RvCaller *caller;

  while ((caller = rv_service_admit (self->service, self->secret, error)) == NULL &&
         g_error_matches (*error, RV_ERROR, RV_ERROR_BUDGET))
    {
      g_clear_error (error);
      g_usleep (G_USEC_PER_SEC / RV_SERVICE_RATE);
    }
  return caller;
}

static void
answer (gpointer data, gpointer user_data)
{
  g_autofree Request *request = data;
  g_autoptr (JsonNode) message = request->message;
  Session *self = user_data;
  g_autoptr (GError) refusal = NULL;
  g_autoptr (RvCaller) caller = admit (self, &refusal);
  RvMcpContext context = { caller, refusal, .greeted = &self->greeted };
  guint status;

  if (caller != NULL)
    {
      caller->checking = on_checking;
      caller->user_data = request;
    }

  send_reply (self, rv_mcp_answer (&context, message, &status), request);
  if (request->decided != 0)
    rv_caretaker_follow_up (self->caretaker, request->decided);
  else
    g_async_queue_push (self->turns, self);
}

/* A decision cannot be called back, so all that is spared is its answer. */
static void
heed_cancellation (Session *self, JsonObject *message)
{
  JsonNode *id = rv_json_member (rv_json_object (message, "params"), "requestId");
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (id == NULL || g_strcmp0 (rv_json_string (message, "method"), "notifications/cancelled") != 0)
    return;

  for (GSList *l = self->waiting; l != NULL; l = l->next)
    {
      Request *request = l->data;

      request->is_cancelled |=
          json_node_equal (id, rv_json_member (rv_json_node_object (request->message), "id"));
    }
}

void
rv_stdio_serve (RvProject *project, const char *secret, FILE *input, FILE *output)
{
  g_autoptr (RvService) service = rv_service_new (rv_project_get_dir (project));
  g_autoptr (GAsyncQueue) turns = g_async_queue_new ();
  Session self = { service, secret, output, rv_caretaker_start (project), .turns = turns };
  GThreadPool *pool = g_thread_pool_new (answer, &self, -1, FALSE, NULL);
  g_autoptr (GString) line = g_string_new (NULL);

  g_mutex_init (&self.lock);
  while (read_line (input, line))
    {
      Request request = { &self };

      if (line->len > RV_SERVICE_MAX_MESSAGE)
        send_reply (&self, rv_mcp_error_new (RV_MCP_INVALID_REQUEST, RV_SERVICE_TOO_LONG), NULL);
      if (line->len > RV_SERVICE_MAX_MESSAGE || strspn (line->str, " \t\r") == line->len)
        continue;

      request.message = rv_json_parse (line->str, (gssize) line->len, NULL);
      heed_cancellation (&self, rv_json_node_object (request.message));
      g_thread_pool_push (pool, g_memdup2 (&request, sizeof request), NULL);
      g_async_queue_pop (turns);
    }

  g_thread_pool_free (pool, FALSE, TRUE);
  rv_caretaker_finish (self.caretaker);
  g_mutex_clear (&self.lock);
}
