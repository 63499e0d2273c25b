/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-job.h"

#include "evidence/rv-picking.h"
#include "exchange/rv-demo.h"
#include "review/rv-gate.h"
#include "store/rv-queue.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"
#include "workflow/rv-workflow.h"

#define MAX_PAGES_AHEAD 4

void
rv_job_free (RvJob *job)
{
  rv_change_clear (&job->change);
  g_free (job->text);
  g_free (job->title);
  g_clear_pointer (&job->earlier, rv_snapshot_unref);
  g_clear_error (&job->error);
  g_clear_pointer (&job->rows, g_ptr_array_unref);
  g_clear_pointer (&job->counts, g_array_unref);
  g_clear_pointer (&job->snapshot, rv_snapshot_unref);
  g_clear_pointer (&job->fixes, g_ptr_array_unref);
  g_clear_pointer (&job->matches, g_array_unref);
  g_clear_pointer (&job->logged, json_object_unref);
  g_object_unref (job->workspace);
  g_free (job);
}

static void
write_job (RvReview *review, RvJob *job)
{
  RvActor person = rv_actor_person ();

  if (job->kind == RV_JOB_CHANGE)
    job->logged = rv_change_apply (review, &person, &job->change, &job->error);
  else if (job->kind == RV_JOB_COMMENT)
    rv_record_comment (rv_review_get_project (review), job->id, &person, job->text, &job->error);
  else if (job->kind == RV_JOB_TAKE_OVER)
    rv_workflow_take_over (review, &person, &job->error);
  else if (job->kind == RV_JOB_DECIDE)
    rv_gate_defer (review, &person, job->text, &job->error);
  else if (job->kind == RV_JOB_TAKE_BACK)
    rv_gate_take_back (review, &person, &job->error);
  else if (rv_workflow_rerun (review, &person, job->text, &job->error))
    rv_workflow_advance (review, &job->error);
}

static void
release (RvWorker *worker, RvProject *project, RvJob *job)
{
  RvReview *review = rv_worker_get_kept_review (worker, job->held, &job->error);

  if (review != NULL)
    rv_workflow_advance (review, &job->error);
  rv_project_drop_lease (project, job->held);
}

/* So that its fixes are ready too. A long document would keep the user's edits waiting. */
static void
read_ahead (RvWorker *worker, const RvTransaction *transaction)
{
  RvReview *review;
  int n_pages = 0;

  for (guint i = 0; i < transaction->documents->len; i++)
    n_pages += ((RvDocument *) transaction->documents->pdata[i])->n_pages;

  review =
      n_pages <= MAX_PAGES_AHEAD ? rv_worker_get_kept_review (worker, transaction->id, NULL) : NULL;
  if (review != NULL)
    rv_review_read_pages (review, NULL);
}

static void
find (RvWorker *worker, RvJob *job)
{
  RvReview *review = rv_worker_get_review (worker, job->id, NULL);
  const RvDocument *document =
      review != NULL && rv_review_read_pages (review, NULL)
          ? rv_transaction_get_document (rv_review_get_transaction (review), job->change.document,
                                         NULL)
          : NULL;

  if (document != NULL)
    job->matches = rv_picking_find (rv_review_compare (review, document)->evidence, job->text);
}

static void
suggest (RvWorker *worker, RvJob *job)
{
  RvReview *review = job->suggestion == g_atomic_int_get (job->latest_suggestion)
                         ? rv_worker_get_review (worker, job->id, NULL)
                         : NULL;

  /* Pages that cannot be read suggest nothing; the page view says why. */
  if (review != NULL && rv_review_read_pages (review, NULL))
    job->fixes = job->change.issue != NULL
                     ? rv_fixes_for_issue (review, job->change.issue)
                     : rv_fixes_for_value (review, job->change.document, job->change.field);
}

static void
read_state (RvProject *project, RvJob *job)
{
  g_autoptr (GError) error = NULL;

  if (job->kind != RV_JOB_SELECT && job->kind != RV_JOB_PRELOAD)
    {
      gint64 stamp = rv_project_get_stamp (project);

      if (job->kind == RV_JOB_LOOK && stamp == job->stamp)
        return;
      job->stamp = stamp;
      job->counts = rv_queue_read_counts (project, &error);
      if (job->counts != NULL)
        job->rows = rv_queue_list_recent (project, &error);
    }
  if (error == NULL && job->id != 0)
    job->snapshot = rv_snapshot_read (project, job->id, job->earlier, &error);
  if (job->error == NULL)
    job->error = g_steal_pointer (&error);
}

void
rv_job_run (RvWorker *worker, gpointer data)
{
  RvJob *job = data;
  RvProject *project;
  RvReview *review;

  if (job->kind == RV_JOB_CLOSE)
    {
      rv_worker_close_project (worker);
      return;
    }
  if (job->kind == RV_JOB_SUGGEST)
    {
      suggest (worker, job);
      return;
    }

  if (job->kind == RV_JOB_FIND)
    {
      find (worker, job);
      return;
    }

  project = rv_worker_get_project (worker, &job->error);
  if (project == NULL || (job->kind == RV_JOB_OPEN && job->is_demo &&
                          !rv_demo_prepare (project, &job->text, &job->error)))
    return;

  if (job->kind == RV_JOB_OPEN)
    job->title = rv_trial_get_name (project);

  review =
      job->kind >= RV_JOB_CHANGE ? rv_worker_get_kept_review (worker, job->id, &job->error) : NULL;
  if (review != NULL)
    write_job (review, job);
  else if (job->kind == RV_JOB_RELEASE)
    release (worker, project, job);
  read_state (project, job);
  if (job->kind == RV_JOB_PRELOAD && job->snapshot != NULL)
    read_ahead (worker, job->snapshot->transaction);
}
