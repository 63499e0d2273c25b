/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-service.h"

#include <glib/gi18n.h>

#include "agent/rv-question.h"
#include "core/rv-error.h"

#define MAX_IDLE_WORKSPACES 16

/* A token bucket. */
typedef struct
{
  gint64 key;
  double tokens;
  gint64 filled_at;
  int n_under_way;
} Allowance;

struct _RvService
{
  char *project_dir;
  GCancellable *cancellable;

  GMutex lock;
  GQueue idle;            /* of RvOutsideWorkspace, the last used first */
  GHashTable *allowances; /* by key */
};

RvService *
rv_service_new (const char *project_dir)
{
  RvService *self = g_new0 (RvService, 1);

  self->project_dir = g_strdup (project_dir);
  self->cancellable = g_cancellable_new ();
  self->allowances = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  g_mutex_init (&self->lock);
  return self;
}

void
rv_service_free (RvService *self)
{
  g_queue_clear_full (&self->idle, (GDestroyNotify) rv_outside_workspace_free);
  g_hash_table_unref (self->allowances);
  g_mutex_clear (&self->lock);
  g_object_unref (self->cancellable);
  g_free (self->project_dir);
  g_free (self);
}

void
rv_service_cancel (RvService *self)
{
  g_cancellable_cancel (self->cancellable);
}

/* Prefers the idle workspace that has the pages of @id, or for 0 one that has none. Another is
 * taken only if there is no room for a new one, so that it keeps its pages. */
static RvOutsideWorkspace *
take_idle (RvService *self, gint64 id)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->idle.length; i++)
    if (rv_outside_workspace_get_transaction (g_queue_peek_nth (&self->idle, i)) == id)
      return g_queue_pop_nth (&self->idle, i);
  return self->idle.length == MAX_IDLE_WORKSPACES ? g_queue_pop_tail (&self->idle) : NULL;
}

static RvOutsideWorkspace *
borrow (RvService *self, gint64 id, GError **error)
{
  RvOutsideWorkspace *workspace = take_idle (self, id);

  if (workspace == NULL && id != 0)
    workspace = take_idle (self, 0);
  return workspace != NULL ? workspace : rv_outside_workspace_open (self->project_dir, error);
}

static void
give_back (RvService *self, RvOutsideWorkspace *workspace)
{
  RvOutsideWorkspace *spare;

  g_mutex_lock (&self->lock);
  g_queue_push_head (&self->idle, workspace);
  spare = self->idle.length > MAX_IDLE_WORKSPACES ? g_queue_pop_tail (&self->idle) : NULL;
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&spare, rv_outside_workspace_free);
}

static gboolean
draw_on_allowance (RvService *self, gint64 key, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Allowance *allowance = g_hash_table_lookup (self->allowances, &key);
  gint64 now = g_get_monotonic_time ();

  if (allowance == NULL)
    {
      allowance = g_memdup2 (&(Allowance){ key, RV_SERVICE_BURST, now }, sizeof (Allowance));
      g_hash_table_insert (self->allowances, &allowance->key, allowance);
    }

  allowance->tokens += (double) (now - allowance->filled_at) * RV_SERVICE_RATE / G_USEC_PER_SEC;
  allowance->tokens = MIN (allowance->tokens, RV_SERVICE_BURST);
  allowance->filled_at = now;
  if (allowance->tokens < 1 || allowance->n_under_way == RV_SERVICE_MAX_AT_ONCE)
    return rv_fail (error, RV_ERROR_BUDGET,
                    _ ("A key may make %d requests a second, and %d at once."), RV_SERVICE_RATE,
                    RV_SERVICE_MAX_AT_ONCE);

  allowance->tokens--;
  allowance->n_under_way++;
  return TRUE;
}

RvCaller *
rv_service_admit (RvService *self, const char *secret, GError **error)
{
  g_autoptr (RvIntegrationKey) key = NULL;
  g_autoptr (GError) cause = NULL;
  RvOutsideWorkspace *workspace = borrow (self, 0, &cause);

  if (workspace == NULL)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_STORAGE, cause->message);
      return NULL;
    }

  key = rv_integration_keys_use (rv_outside_workspace_get_project (workspace), secret, error);
  give_back (self, workspace);
  return key != NULL && draw_on_allowance (self, key->id, error)
             ? g_memdup2 (&(RvCaller){ self, g_steal_pointer (&key), secret }, sizeof (RvCaller))
             : NULL;
}

RvCaller *
rv_caller_admit_again (const RvCaller *self, GError **error)
{
  RvCaller *again = rv_service_admit (self->service, self->secret, error);

  if (again != NULL)
    {
      again->checking = self->checking;
      again->user_data = self->user_data;
    }
  return again;
}

RvConfig *
rv_service_get_config (RvService *self)
{
  RvOutsideWorkspace *workspace = borrow (self, 0, NULL);
  RvConfig *config;

  if (workspace == NULL)
    return NULL;

  config = rv_project_get_config (rv_outside_workspace_get_project (workspace), 0, NULL);
  give_back (self, workspace);
  return config;
}

void
rv_caller_free (RvCaller *self)
{
  g_mutex_lock (&self->service->lock);
  ((Allowance *) g_hash_table_lookup (self->service->allowances, &self->key->id))->n_under_way--;
  g_mutex_unlock (&self->service->lock);
  rv_integration_key_free (self->key);
  g_free (self);
}

RvToolResult *
rv_caller_call (RvCaller *self, const char *tool, JsonObject *arguments)
{
  RvOutsideCall call = { self->key,      tool,           arguments, self->service->cancellable,
                         self->checking, self->user_data };
  g_autoptr (GError) error = NULL;
  RvToolResult *result = NULL;
  RvOutsideWorkspace *workspace;
  gint64 id;

  workspace =
      borrow (self->service, rv_tools_read_transaction (arguments, &id, NULL) ? id : 0, &error);
  if (workspace != NULL)
    {
      result = rv_outside_workspace_call (workspace, &call, &error);
      give_back (self->service, workspace);
    }

  if (result == NULL)
    g_message ("%s", error->message);
  return result;
}

char *
rv_service_write_instructions (void)
{
  return g_strjoin ("\n", rv_prompt_get ("review"), rv_prompt_get ("outside"), NULL);
}
