/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-query.h"

/* The entries this far before and after the current one are read too, so that the user can step
 * through them without waiting for the next query. */
#define REACH 10

static void
page_free (gpointer page)
{
  if (page != NULL)
    g_ptr_array_unref (page);
}

RvQueueQuery *
rv_queue_query_new (void)
{
  RvQueueQuery *self = g_new0 (RvQueueQuery, 1);

  self->pages = g_hash_table_new_full (NULL, NULL, NULL, page_free);
  self->position = -1;
  return self;
}

RvQueueQuery *
rv_queue_query_ask_again (const RvQueueQuery *self)
{
  RvQueueQuery *next = rv_queue_query_new ();

  next->group = self->group;
  next->step = g_strdup (self->step);
  next->search = g_strdup (self->search);
  next->not_passed = self->not_passed;
  next->sort = self->sort;
  next->current = self->current;
  return next;
}

void
rv_queue_query_free (RvQueueQuery *self)
{
  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    g_clear_pointer (&self->matches[group], g_array_unref);
  g_free (self->step);
  g_free (self->search);
  g_hash_table_unref (self->pages);
  g_clear_pointer (&self->current_entry, rv_queue_entry_unref);
  g_clear_pointer (&self->last_arrival, rv_queue_entry_unref);
  g_clear_pointer (&self->first_paused, rv_queue_entry_unref);
  g_clear_pointer (&self->config, rv_config_unref);
  g_clear_pointer (&self->ids, g_array_unref);
  g_free (self);
}

void
rv_queue_query_want (RvQueueQuery *self, guint position)
{
  g_hash_table_insert (self->pages, GUINT_TO_POINTER (position / RV_QUEUE_QUERY_PAGE_SIZE), NULL);
}

/* Transactions that are still to be worked on are listed oldest first, and finished ones newest
 * first. */
static RvQueueFilter
get_filter (const RvQueueQuery *self, RvQueueGroup group)
{
  return (RvQueueFilter){
    .state = rv_queue_group_to_string (group),
    .step = self->step,
    .search = self->search,
    .not_passed = self->not_passed,
    .sort = group == RV_QUEUE_DONE && self->sort == RV_SORT_AGE ? RV_SORT_NEWEST : self->sort,
    .max_matches = RV_QUEUE_QUERY_MAX_MATCHES,
    .matches = self->matches[group],
  };
}

static RvQueueEntry *
read_first (RvProject *project, RvQueueFilter filter)
{
  g_autoptr (GPtrArray) entries = rv_queue_list (project, &filter, 0, 1, NULL);

  return entries != NULL && entries->len > 0 ? rv_queue_entry_ref (entries->pdata[0]) : NULL;
}

static gboolean
read_counts (RvQueueQuery *self, RvProject *project, GError **error)
{
  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    {
      RvQueueFilter filter = get_filter (self, group);
      gint64 size = rv_queue_count (project, &(RvQueueFilter){ filter.state }, error);
      gint64 count = size;

      if (size > 0)
        {
          filter.matches = self->matches[group] = rv_queue_match (project, &filter, NULL);
          count = rv_queue_count (project, &filter, error);
        }
      if (count < 0)
        return FALSE;
      self->sizes[group] = (guint) size;
      self->counts[group] = (guint) count;
    }

  self->has_exported = rv_queue_count (project, &(RvQueueFilter){ "exported" }, NULL) > 0;
  self->first_paused = read_first (project, (RvQueueFilter){ "paused" });
  self->last_arrival =
      read_first (project, (RvQueueFilter){ "to_review", .sort = RV_SORT_ARRIVAL });
  return TRUE;
}

static gboolean
read_pages (RvQueueQuery *self, RvProject *project, GError **error)
{
  RvQueueFilter filter = get_filter (self, self->group);
  GHashTableIter iter;
  gpointer page;

  if (self->current_entry != NULL)
    self->position = rv_queue_locate (project, &filter, self->current, NULL);
  rv_queue_query_want (self, (guint) MAX (self->position - REACH, 0));
  rv_queue_query_want (self, (guint) (self->position + REACH));
  rv_queue_query_want (self, 0);

  g_hash_table_iter_init (&iter, self->pages);
  while (g_hash_table_iter_next (&iter, &page, NULL))
    {
      guint offset = GPOINTER_TO_UINT (page) * RV_QUEUE_QUERY_PAGE_SIZE;
      GPtrArray *entries;

      if (offset >= self->counts[self->group])
        continue;

      entries = rv_queue_list (project, &filter, offset, RV_QUEUE_QUERY_PAGE_SIZE, error);
      if (entries == NULL)
        return FALSE;
      g_hash_table_iter_replace (&iter, entries);
    }

  if (self->wants_ids)
    self->ids = rv_queue_list_ids (project, &filter, error);
  return !self->wants_ids || self->ids != NULL;
}

gboolean
rv_queue_query_read (RvQueueQuery *self, RvProject *project, GError **error)
{
  g_autoptr (RvBatch) moment = rv_project_begin_reading (project, error);

  self->config = moment != NULL ? rv_project_get_config (project, 0, error) : NULL;
  if (self->config == NULL || !read_counts (self, project, error))
    return FALSE;

  self->current_entry =
      self->current != 0 ? rv_queue_get_entry (project, self->current, NULL) : NULL;
  if (self->current_entry != NULL)
    self->group = self->current_entry->group;
  return read_pages (self, project, error);
}

const RvQueueEntry *
rv_queue_query_get_entry (const RvQueueQuery *self, gint64 position)
{
  const GPtrArray *page;

  if (position < 0)
    return NULL;

  page = g_hash_table_lookup (self->pages, GUINT_TO_POINTER (position / RV_QUEUE_QUERY_PAGE_SIZE));
  position %= RV_QUEUE_QUERY_PAGE_SIZE;
  return page != NULL && position < page->len ? page->pdata[position] : NULL;
}

gint64
rv_queue_query_find (const RvQueueQuery *self, gint64 id)
{
  GHashTableIter iter;
  gpointer page;
  GPtrArray *entries;

  g_hash_table_iter_init (&iter, self->pages);
  while (g_hash_table_iter_next (&iter, &page, (gpointer *) &entries))
    for (guint i = 0; entries != NULL && i < entries->len; i++)
      if (((RvQueueEntry *) entries->pdata[i])->id == id)
        return (gint64) GPOINTER_TO_UINT (page) * RV_QUEUE_QUERY_PAGE_SIZE + i;
  return -1;
}
