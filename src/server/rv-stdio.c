/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-stdio.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "server/rv-background-runner.h"
#include "server/rv-mcp.h"

typedef struct
{
  RvService *service;
  const char *secret;
  FILE *output;
  RvBackgroundRunner *background_runner;

  const char *version; /* NULL before a handshake */
  GAsyncQueue *turns;  /* gets an item when the next line may be read */
  GMutex lock;         /* of the output, and of the requests that wait */
  GSList *waiting;
} Session;

/* One line of the input, which may be a batch. */
typedef struct
{
  Session *session;
  JsonNode *message;    /* NULL if it is not JSON */
  GArray *decided;      /* of gint64: the transactions whose checks it has waited for */
  GPtrArray *cancelled; /* of JsonNode: the ids that want no reply any more */
} Request;

static Request *
request_new (Session *session, const GString *line)
{
  Request *self = g_new0 (Request, 1);

  self->session = session;
  self->message = rv_json_parse (line->str, (gssize) line->len, NULL);
  self->decided = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->cancelled = g_ptr_array_new_with_free_func ((GDestroyNotify) json_node_unref);
  return self;
}

static void
request_free (Request *self)
{
  g_clear_pointer (&self->message, json_node_unref);
  g_array_unref (self->decided);
  g_ptr_array_unref (self->cancelled);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, request_free)

/* Keeps at most one byte more than the limit, which shows that the line was too long. Returns FALSE
 * at the end of the input. */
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

/* Takes the replies to cancelled requests out of a batch. Returns whether anything is left. */
static gboolean
drop_cancelled (JsonNode *reply, const Request *request)
{
  JsonNode *id = rv_json_member (rv_json_node_object (reply), "id");
  JsonArray *batch = JSON_NODE_HOLDS_ARRAY (reply) ? json_node_get_array (reply) : NULL;

  if (batch == NULL)
    return id == NULL ||
           !g_ptr_array_find_with_equal_func (request->cancelled, id, json_node_equal, NULL);

  for (guint i = rv_json_length (batch); i-- > 0;)
    if (!drop_cancelled (json_array_get_element (batch, i), request))
      json_array_remove_element (batch, i);
  return rv_json_length (batch) > 0;
}

/* Takes @reply. A client that has gone away shows as the end of the input. */
static void
send_reply (Session *self, JsonNode *reply, const Request *request)
{
  g_autoptr (JsonNode) owned = reply;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *json = NULL;

  self->waiting = g_slist_remove (self->waiting, request);
  if (reply == NULL || (request != NULL && !drop_cancelled (reply, request)))
    return;

  json = rv_json_print (reply, FALSE);
  (void) fprintf (self->output, "%s\n", json);
  (void) fflush (self->output);
}

static void
on_checking (gint64 id, gpointer user_data)
{
  Request *request = user_data;
  Session *self = request->session;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_array_append_val (request->decided, id);
  if (request->decided->len > 1)
    return;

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
  g_autoptr (Request) request = data;
  Session *self = user_data;
  g_autoptr (GError) refusal = NULL;
  g_autoptr (RvCaller) caller = admit (self, &refusal);
  RvMcpContext context = { caller, refusal, .agreed = &self->version };
  guint status;

  if (caller != NULL)
    {
      caller->checking = on_checking;
      caller->user_data = request;
    }

  send_reply (self, rv_mcp_answer (&context, request->message, &status), request);
  for (guint i = 0; i < request->decided->len; i++)
    rv_background_runner_follow_up (self->background_runner,
                                    g_array_index (request->decided, gint64, i));
  if (request->decided->len == 0)
    g_async_queue_push (self->turns, self);
}

/* Cancelling a request only drops its reply, since a decision cannot be taken back. */
static void
heed_cancellation (Session *self, JsonObject *message)
{
  JsonNode *id = rv_json_member (rv_json_object (message, "params"), "requestId");
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (id == NULL || g_strcmp0 (rv_json_string (message, "method"), "notifications/cancelled") != 0)
    return;

  for (GSList *l = self->waiting; l != NULL; l = l->next)
    g_ptr_array_add (((Request *) l->data)->cancelled, json_node_copy (id));
}

static void
heed_cancellations (Session *self, JsonNode *message)
{
  JsonArray *batch =
      message != NULL && JSON_NODE_HOLDS_ARRAY (message) ? json_node_get_array (message) : NULL;

  heed_cancellation (self, rv_json_node_object (message));
  for (guint i = 0; i < rv_json_length (batch); i++)
    heed_cancellation (self, rv_json_object_at (batch, i));
}

void
rv_stdio_serve (RvProject *project, const char *secret, FILE *input, FILE *output)
{
  g_autoptr (RvService) service = NULL;
  g_autoptr (GAsyncQueue) turns = g_async_queue_new ();
  Session self;
  GThreadPool *pool;
  g_autoptr (GString) line = g_string_new (NULL);

  g_return_if_fail (project != NULL && input != NULL && output != NULL);

  service = rv_service_new (rv_project_get_dir (project));
  self = (Session){ service, secret, output, rv_background_runner_start (project), .turns = turns };
  pool = g_thread_pool_new (answer, &self, -1, FALSE, NULL);
  g_mutex_init (&self.lock);
  while (read_line (input, line))
    {
      Request *request;

      if (line->len > RV_SERVICE_MAX_MESSAGE)
        send_reply (&self, rv_mcp_error_new (RV_MCP_INVALID_REQUEST, RV_SERVICE_TOO_LONG), NULL);
      if (line->len > RV_SERVICE_MAX_MESSAGE || strspn (line->str, " \t\r") == line->len)
        continue;

      request = request_new (&self, line);
      heed_cancellations (&self, request->message);
      g_thread_pool_push (pool, request, NULL);
      g_async_queue_pop (turns);
    }

  g_thread_pool_free (pool, FALSE, TRUE);
  rv_background_runner_finish (self.background_runner);
  g_mutex_clear (&self.lock);
}
