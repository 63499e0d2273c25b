/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-background-runner.h"

#include "store/rv-claims.h"
#include "workflow/rv-delivery.h"
#include "workflow/rv-step-runner.h"

#define ROUND_SECONDS 10
#define END (-1)

struct _RvBackgroundRunner
{
  RvProject *project;
  GAsyncQueue *decided; /* of gint64 */
  GCancellable *ending;
  GThread *thread;
};

/* Runs the transaction until it needs a person or an outside agent. Page check waits for no model,
 * so it is not cancelled when the process ends. */
static void
attend (RvBackgroundRunner *self, gint64 id, gboolean is_stalled)
{
  g_autoptr (GError) absence = NULL;
  g_autoptr (GError) error = NULL;
  RvClaim claim;
  int moved = 1;

  while (moved > 0 && rv_claims_get (self->project, id, &claim, &error) && claim.step != NULL &&
         (is_stalled || claim.state == RV_CLAIM_STATE_ELSEWHERE) &&
         rv_project_take_lease (self->project, id))
    {
      moved = rv_step_runner_run (
          self->project, id, &absence, NULL,
          rv_step_is (claim.step, "runner", "page_check") ? NULL : self->ending, &error);
      rv_project_drop_lease (self->project, id);
      is_stalled = FALSE;
    }
  if (error != NULL)
    g_message ("%s", error->message);
}

static gboolean
attend_stalled (RvBackgroundRunner *self, GError **error)
{
  g_autoptr (GArray) ids = rv_claims_find_stalled (self->project, error);

  for (guint i = 0; ids != NULL && i < ids->len; i++)
    attend (self, g_array_index (ids, gint64, i), TRUE);
  return ids != NULL;
}

/* @id is the transaction that was just decided, 0 for a periodic round, or END for the last. A
 * delivery is never cancelled, since the last round would only send it again. Once the process is
 * ending, deliveries are left to that round. */
static gboolean
make_round (RvBackgroundRunner *self, gint64 id, GError **error)
{
  if (id == END)
    return rv_delivery_flush (self->project, NULL, NULL, error);

  if (id != 0)
    attend (self, id, FALSE);
  return (id != 0 || attend_stalled (self, error)) &&
         (g_cancellable_is_cancelled (self->ending) ||
          rv_delivery_attempt_all (self->project, NULL, NULL, error));
}

static gpointer
take_care (gpointer data)
{
  RvBackgroundRunner *self = data;
  gint64 id = 0;

  for (;;)
    {
      g_autoptr (GError) error = NULL;
      g_autofree gint64 *next = NULL;

      if (!make_round (self, id, &error))
        g_message ("%s", error->message);
      if (id == END)
        return NULL;

      next = g_async_queue_timeout_pop (self->decided, (guint64) ROUND_SECONDS * G_USEC_PER_SEC);
      id = next != NULL ? *next : 0;
    }
}

RvBackgroundRunner *
rv_background_runner_start (RvProject *project)
{
  RvBackgroundRunner *self = g_new0 (RvBackgroundRunner, 1);

  self->project = project;
  self->decided = g_async_queue_new ();
  self->ending = g_cancellable_new ();
  self->thread = g_thread_new ("background-runner", take_care, self);
  return self;
}

void
rv_background_runner_follow_up (RvBackgroundRunner *self, gint64 id)
{
  g_async_queue_push (self->decided, g_memdup2 (&id, sizeof id));
}

void
rv_background_runner_finish (RvBackgroundRunner *self)
{
  g_cancellable_cancel (self->ending);
  rv_background_runner_follow_up (self, END);
  g_thread_join (self->thread);
  g_async_queue_unref (self->decided);
  g_object_unref (self->ending);
  g_free (self);
}
