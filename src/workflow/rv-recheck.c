/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-recheck.h"

#include "review/rv-review.h"
#include "store/rv-catalogs.h"
#include "store/rv-transactions.h"

#define CHECKED_STAMP "checked_catalogs"

static gboolean
try_renewing (RvReview *review, gboolean *waits, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);

  if (batch == NULL)
    return FALSE;

  *waits = rv_review_get_transaction (review)->state == RV_STATE_WAITING_FOR_PERSON;
  return !*waits || (rv_review_renew (review, error) && rv_batch_commit (batch, error));
}

/* Whether it was renewed. One whose pages or catalog cannot be read keeps its issues. Deciding it
 * checks it again, and says what is wrong. */
static gboolean
recheck (RvProject *project, gint64 id)
{
  g_autoptr (RvReview) review = rv_review_open (project, id, NULL);
  g_autoptr (GError) cause = NULL;
  gboolean waits = FALSE;

  while (review != NULL && !try_renewing (review, &waits, &cause))
    if (!rv_review_prepare_retry (review, &cause, NULL))
      return FALSE;
  return waits;
}

gboolean
rv_recheck_waiting (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                    GError **error)
{
  g_autofree char *stamp = rv_catalogs_read_stamp (project, error);
  g_autofree char *checked = rv_project_get_property (project, CHECKED_STAMP);
  g_autoptr (GArray) ids = NULL;

  if (stamp == NULL || g_str_equal (stamp, checked != NULL ? checked : ""))
    return stamp != NULL;

  ids = rv_transactions_find (project, RV_STATE_WAITING_FOR_PERSON, error);
  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (recheck (project, g_array_index (ids, gint64, i)))
        rv_observer_changed (observer, g_array_index (ids, gint64, i));
    }
  return ids != NULL && rv_project_set_property (project, CHECKED_STAMP, stamp, error);
}
