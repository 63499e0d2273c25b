/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-lookups.h"

#include "evidence/rv-picking.h"
#include "ui/workspace/rv-refresh.h"
#include "ui/workspace/rv-workspace-private.h"

/* The selected transaction is painted in this time. */
#define PRELOAD_DELAY_MILLISECONDS 100

/* Reading a longer transaction's pages ahead would keep the user's edits waiting. */
#define MAX_PAGES_AHEAD 4

struct _RvLookups
{
  GObject parent_instance;

  RvWorkspace *workspace; /* which owns the lookups */
  GCancellable *suggesting;
  gboolean is_closed;

  gint64 next; /* the transaction to preload, and its snapshot once that is read */
  RvSnapshot *next_snapshot;
  guint preload_timeout;
};

typedef struct
{
  gint64 id;
  char *issue;
  int document;
  char *field;
  GPtrArray *fixes;
} Suggestion;

typedef struct
{
  gint64 id;
  int document;
  char *text;
  GArray *places;
} Search;

enum
{
  SUGGESTED,
  FOUND,
  PRELOADED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvLookups, rv_lookups, G_TYPE_OBJECT)

static RvReview *
read_review (RvProject *project, RvReviewCache *reviews, gint64 id, GError **error)
{
  RvReview *review = rv_review_cache_get (reviews, project, id, error);

  return review != NULL && rv_review_reload (review, error) && rv_review_read_pages (review, error)
             ? review
             : NULL;
}

static void
suggestion_free (gpointer data)
{
  Suggestion *suggestion = data;

  g_free (suggestion->issue);
  g_free (suggestion->field);
  g_clear_pointer (&suggestion->fixes, g_ptr_array_unref);
  g_free (suggestion);
}

static gboolean
suggest_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  Suggestion *suggestion = data;
  RvReview *review = read_review (project, reviews, suggestion->id, error);

  if (review != NULL)
    suggestion->fixes = suggestion->issue != NULL
                            ? rv_fixes_for_issue (review, suggestion->issue)
                            : rv_fixes_for_value (review, suggestion->document, suggestion->field);
  return suggestion->fixes != NULL;
}

/* Pages that cannot be read suggest nothing. The page view says why. */
static void
on_suggested (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Suggestion *suggestion = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL))
    g_signal_emit (source, signals[SUGGESTED], 0, suggestion->fixes);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_free (search->text);
  g_clear_pointer (&search->places, g_array_unref);
  g_free (search);
}

static gboolean
find_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  Search *search = data;
  RvReview *review = read_review (project, reviews, search->id, error);
  const RvDocument *document =
      review != NULL ? rv_transaction_get_document (rv_review_get_transaction (review),
                                                    search->document, error)
                     : NULL;

  if (document != NULL)
    search->places = rv_picking_find (rv_review_compare (review, document)->evidence, search->text);
  return search->places != NULL;
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvLookups *self = RV_LOOKUPS (source);
  const Search *search = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL) &&
      search->id == rv_workspace_get_selected (self->workspace))
    g_signal_emit (self, signals[FOUND], 0, search->places);
}

static int
count_pages (const RvTransaction *transaction)
{
  int n_pages = 0;

  for (guint i = 0; i < transaction->documents->len; i++)
    n_pages += ((RvDocument *) transaction->documents->pdata[i])->n_pages;
  return n_pages;
}

/* The pages are read as well, so that the fixes are ready. */
static gboolean
preload_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  RvRefresh *refresh = data;
  RvReview *review = NULL;

  if (!rv_refresh_read_snapshot (project, refresh, NULL, error))
    return FALSE;

  if (count_pages (refresh->snapshot->transaction) <= MAX_PAGES_AHEAD)
    review = rv_review_cache_get (reviews, project, refresh->id, NULL);
  if (review != NULL)
    rv_review_read_pages (review, NULL);
  return TRUE;
}

static void
on_preloaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvLookups *self = RV_LOOKUPS (source);
  RvRefresh *refresh = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), NULL) || refresh->id != self->next)
    return;

  g_clear_pointer (&self->next_snapshot, rv_snapshot_unref);
  self->next_snapshot = g_steal_pointer (&refresh->snapshot);
  g_signal_emit (self, signals[PRELOADED], 0, self->next_snapshot);
}

static gboolean
on_preload_due (gpointer user_data)
{
  RvLookups *self = user_data;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_preloaded, NULL);

  self->preload_timeout = 0;
  g_task_set_task_data (task,
                        rv_refresh_new (self->next, rv_workspace_get_snapshot (self->workspace), 0),
                        (GDestroyNotify) rv_refresh_free);
  rv_workspace_read (self->workspace, task, preload_in_thread);
  return G_SOURCE_REMOVE;
}

static void
rv_lookups_finalize (GObject *object)
{
  RvLookups *self = RV_LOOKUPS (object);

  g_clear_handle_id (&self->preload_timeout, g_source_remove);
  g_clear_object (&self->suggesting);
  g_clear_pointer (&self->next_snapshot, rv_snapshot_unref);

  G_OBJECT_CLASS (rv_lookups_parent_class)->finalize (object);
}

static void
rv_lookups_class_init (RvLookupsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_lookups_finalize;

  signals[SUGGESTED] = g_signal_new ("suggested", RV_TYPE_LOOKUPS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, G_TYPE_PTR_ARRAY);
  signals[FOUND] = g_signal_new ("found", RV_TYPE_LOOKUPS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[PRELOADED] = g_signal_new ("preloaded", RV_TYPE_LOOKUPS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
rv_lookups_init (RvLookups *self)
{
}

RvLookups *
rv_lookups_new (RvWorkspace *workspace)
{
  RvLookups *self = g_object_new (RV_TYPE_LOOKUPS, NULL);

  self->workspace = workspace;
  return self;
}

void
rv_lookups_close (RvLookups *self)
{
  self->is_closed = TRUE;
  g_clear_handle_id (&self->preload_timeout, g_source_remove);
  rv_lookups_cancel_suggestion (self);
}

void
rv_lookups_cancel_suggestion (RvLookups *self)
{
  g_return_if_fail (RV_IS_LOOKUPS (self));

  g_cancellable_cancel (self->suggesting);
  g_clear_object (&self->suggesting);
}

void
rv_lookups_suggest (RvLookups *self, const char *issue, int document, const char *name)
{
  g_autoptr (GTask) task = NULL;
  const RvSnapshot *snapshot;
  Suggestion suggestion;

  g_return_if_fail (RV_IS_LOOKUPS (self));

  rv_lookups_cancel_suggestion (self);
  snapshot = rv_workspace_get_snapshot (self->workspace);
  if (snapshot == NULL || (issue == NULL && name == NULL))
    return;

  suggestion =
      (Suggestion){ snapshot->transaction->id, g_strdup (issue), document, g_strdup (name) };
  self->suggesting = g_cancellable_new ();
  task = g_task_new (self, self->suggesting, on_suggested, NULL);
  g_task_set_task_data (task, g_memdup2 (&suggestion, sizeof suggestion), suggestion_free);
  rv_workspace_read (self->workspace, task, suggest_in_thread);
}

void
rv_lookups_find (RvLookups *self, int document, const char *text)
{
  g_autoptr (GTask) task = NULL;
  Search search;

  g_return_if_fail (RV_IS_LOOKUPS (self) && text != NULL);

  search = (Search){ rv_workspace_get_selected (self->workspace), document, g_strdup (text) };
  task = g_task_new (self, NULL, on_found, NULL);
  g_task_set_task_data (task, g_memdup2 (&search, sizeof search), search_free);
  rv_workspace_read (self->workspace, task, find_in_thread);
}

void
rv_lookups_preload (RvLookups *self, gint64 id)
{
  g_return_if_fail (RV_IS_LOOKUPS (self));

  if (self->is_closed || id == 0 || id == self->next ||
      id == rv_workspace_get_selected (self->workspace))
    return;

  self->next = id;
  g_clear_pointer (&self->next_snapshot, rv_snapshot_unref);
  g_clear_handle_id (&self->preload_timeout, g_source_remove);
  self->preload_timeout = g_timeout_add (PRELOAD_DELAY_MILLISECONDS, on_preload_due, self);
}

RvSnapshot *
rv_lookups_get_preloaded (RvLookups *self, gint64 id)
{
  return id == self->next ? self->next_snapshot : NULL;
}
