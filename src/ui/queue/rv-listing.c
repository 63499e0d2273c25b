/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-listing.h"

#include "ui/rv-worker.h"

struct _RvListing
{
  GObject parent_instance;

  RvWorkspace *workspace;
  RvWorker *worker;
  RvSheaf *question;
  RvSheaf *answer;
  guint n_items;

  RvSheaf *reading; /* the worker's, until it is done */
  gboolean is_obsolete;
  gboolean is_due;
  gboolean has_failed;
  gboolean closed;
  guint idle;
};

enum
{
  UPDATED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void rv_listing_model_init (GListModelInterface *iface);
static void refresh (RvListing *self);

G_DEFINE_FINAL_TYPE_WITH_CODE (RvListing, rv_listing, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, rv_listing_model_init))

static void
read_sheaf (RvWorker *worker, gpointer data)
{
  RvSheaf *sheaf = RV_LISTING (data)->reading;
  RvProject *project = rv_worker_get_project (worker, &sheaf->error);

  if (project != NULL)
    rv_sheaf_read (sheaf, project);
}

/* Items only come and go at the end, so that the focus and the scroll position stay. */
static void
take_answer (RvListing *self, RvSheaf *sheaf)
{
  guint before = self->n_items;
  guint kept = MIN (before, sheaf->counts[sheaf->group]);

  rv_sheaf_free (self->answer);
  self->answer = sheaf;
  self->question->group = sheaf->group;
  self->question->wants_ids = FALSE;
  self->has_failed = FALSE;
  g_hash_table_remove_all (self->question->pages);

  self->n_items = sheaf->counts[sheaf->group];
  if (self->n_items != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, self->n_items - kept);
  g_signal_emit (self, signals[UPDATED], 0);
}

static gboolean
finish_reading (gpointer data)
{
  g_autoptr (RvListing) self = data;
  RvSheaf *sheaf = g_steal_pointer (&self->reading);

  if (self->closed || self->is_obsolete || sheaf->error != NULL)
    {
      if (sheaf->error != NULL && !self->closed && !self->has_failed)
        g_signal_emit (self, signals[FAILED], 0, sheaf->error->message);
      self->has_failed |= sheaf->error != NULL;
      rv_sheaf_free (sheaf);
    }
  else
    {
      take_answer (self, sheaf);
    }

  if (self->is_due)
    refresh (self);
  return G_SOURCE_REMOVE;
}

static gboolean
start_reading (gpointer data)
{
  RvListing *self = data;
  GHashTableIter iter;
  gpointer page;

  self->idle = 0;
  self->is_due = self->is_obsolete = FALSE;
  self->reading = rv_sheaf_ask_again (self->question);
  self->reading->wants_ids = self->question->wants_ids;
  g_hash_table_iter_init (&iter, self->question->pages);
  while (g_hash_table_iter_next (&iter, &page, NULL))
    g_hash_table_insert (self->reading->pages, page, NULL);

  rv_worker_push (self->worker, read_sheaf, finish_reading, g_object_ref (self));
  return G_SOURCE_REMOVE;
}

/* It is for the workspace to make the project, so nothing is read before that is open. */
static void
refresh (RvListing *self)
{
  self->is_due = TRUE;
  if (self->idle == 0 && self->reading == NULL && !self->closed &&
      rv_workspace_get_counts (self->workspace) != NULL)
    self->idle = g_idle_add_full (G_PRIORITY_DEFAULT, start_reading, self, NULL);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return RV_LISTING (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < RV_LISTING (model)->n_items ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
rv_listing_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
rv_listing_finalize (GObject *object)
{
  RvListing *self = RV_LISTING (object);

  rv_worker_free (self->worker);
  rv_sheaf_free (self->question);
  rv_sheaf_free (self->answer);
  g_object_unref (self->workspace);

  G_OBJECT_CLASS (rv_listing_parent_class)->finalize (object);
}

static void
rv_listing_class_init (RvListingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_listing_finalize;

  signals[UPDATED] = g_signal_new ("updated", RV_TYPE_LISTING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", RV_TYPE_LISTING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rv_listing_init (RvListing *self)
{
  self->question = rv_sheaf_new ();
  self->answer = rv_sheaf_new ();
}

RvListing *
rv_listing_new (RvWorkspace *workspace)
{
  RvListing *self = g_object_new (RV_TYPE_LISTING, NULL);

  self->workspace = g_object_ref (workspace);
  self->worker = rv_worker_new (rv_workspace_get_dir (workspace));
  g_signal_connect_object (workspace, "listed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  return self;
}

static void
close_project (RvWorker *worker, gpointer data)
{
  rv_worker_close_project (worker);
}

static gboolean
finish_closing (gpointer self)
{
  g_object_unref (self);
  return G_SOURCE_REMOVE;
}

void
rv_listing_close (RvListing *self)
{
  self->closed = TRUE;
  g_clear_handle_id (&self->idle, g_source_remove);
  rv_worker_push (self->worker, close_project, finish_closing, g_object_ref (self));
}

const RvSheaf *
rv_listing_get_sheaf (RvListing *self)
{
  return self->answer;
}

RvSheaf *
rv_listing_ask (RvListing *self)
{
  self->is_obsolete = TRUE;
  refresh (self);
  return self->question;
}

JsonObject *
rv_listing_get_row (RvListing *self, guint position)
{
  if (position >= self->n_items)
    return NULL;

  rv_sheaf_want (self->question, position);
  if (!g_hash_table_contains (self->answer->pages,
                              GUINT_TO_POINTER (position / RV_SHEAF_PAGE_SIZE)))
    refresh (self);
  return rv_sheaf_get_row (self->answer, position);
}
