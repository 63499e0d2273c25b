/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-caretaker.h"

#include "store/rv-work-claims.h"
#include "workflow/rv-delivery.h"
#include "workflow/rv-workflow.h"

#define ROUND_SECONDS 10
#define END (-1)

struct _RvCaretaker
{
  RvProject *project;
  GAsyncQueue *decided; /* of gint64 */
  GThread *thread;
};

static gboolean
waits_for_built_in (RvProject *project, gint64 id)
{
  RvWorkClaim claim;

  return rv_work_claims_get (project, id, &claim, NULL) && claim.step != NULL &&
         claim.state == RV_CLAIM_STATE_ELSEWHERE;
}

/* @id is 0 for a round that no decision has called for. */
static gboolean
make_round (RvProject *project, gint64 id, GError **error)
{
  if (id == END)
    return rv_delivery_flush (project, error);

  return (!(id != 0 ? waits_for_built_in (project, id) : rv_work_claims_any_stalled (project)) ||
          rv_workflow_run (project, NULL, NULL, error)) &&
         rv_delivery_attempt_all (project, NULL, NULL, error);
}

static gpointer
take_care (gpointer data)
{
  RvCaretaker *self = data;
  gint64 id = 0;

  for (;;)
    {
      g_autoptr (GError) error = NULL;
      g_autofree gint64 *next = NULL;

      if (!make_round (self->project, id, &error))
        g_message ("%s", error->message);
      if (id == END)
        return NULL;

      next = g_async_queue_timeout_pop (self->decided, (guint64) ROUND_SECONDS * G_USEC_PER_SEC);
      id = next != NULL ? *next : 0;
    }
}

RvCaretaker *
rv_caretaker_start (RvProject *project)
{
  RvCaretaker *self = g_new0 (RvCaretaker, 1);

  self->project = project;
  self->decided = g_async_queue_new ();
  self->thread = g_thread_new ("caretaker", take_care, self);
  return self;
}

void
rv_caretaker_follow_up (RvCaretaker *self, gint64 id)
{
  g_async_queue_push (self->decided, g_memdup2 (&id, sizeof id));
}

void
rv_caretaker_finish (RvCaretaker *self)
{
  rv_caretaker_follow_up (self, END);
  g_thread_join (self->thread);
  g_async_queue_unref (self->decided);
  g_free (self);
}
