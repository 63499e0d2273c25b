/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-pictures.h"

#include "agent/rv-brief.h"
#include "llm/rv-messages.h"

/* For the whole transaction. Each takes one or two thousand tokens in every request of the run, and
 * read_page gives any other. */
#define MAX_PICTURES 4

typedef struct
{
  int document;
  int page;
} Page;

static int
compare_pages (gconstpointer a, gconstpointer b)
{
  const Page *left = a;
  const Page *right = b;

  return left->document != right->document ? left->document - right->document
                                           : left->page - right->page;
}

static void
want (GArray *pages, const RvDocument *document, int number)
{
  Page page = { document != NULL ? document->number : 0, number };

  if (document == NULL || number < 1 || number > document->n_pages || pages->len == MAX_PICTURES)
    return;
  for (guint i = 0; i < pages->len; i++)
    if (compare_pages (&g_array_index (pages, Page, i), &page) == 0)
      return;
  g_array_append_val (pages, page);
}

/* What has no place is most likely on the first page or the last. */
static void
want_for_issue (GArray *pages, const RvTransaction *transaction, const RvIssue *issue)
{
  const RvDocument *document = rv_transaction_get_document (transaction, issue->document, NULL);

  for (guint i = 0; i < issue->pages->len; i++)
    want (pages, document, g_array_index (issue->pages, int, i));
  if (document != NULL && issue->pages->len == 0)
    {
      want (pages, document, 1);
      want (pages, document, document->n_pages);
    }

  /* The pages of an issue of the whole transaction do not say which document they are of. */
  for (guint i = 0; document == NULL && i < issue->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (issue->fields, RvFieldRef, i);
      RvDocument *owner = rv_transaction_get_document (transaction, field->document, NULL);
      RvSlot slot;

      if (owner != NULL && rv_document_find_slot (owner, field->name, &slot, NULL))
        want (pages, owner, MAX (rv_value_get_place (slot.value).page, 1));
    }
}

static GArray *
choose_pages (const RvTransaction *transaction)
{
  GArray *pages = g_array_new (FALSE, FALSE, sizeof (Page));

  for (guint i = 0; i < transaction->issues->len; i++)
    want_for_issue (pages, transaction, transaction->issues->pdata[i]);
  if (pages->len == 0)
    for (guint i = 0; i < transaction->documents->len; i++)
      want (pages, transaction->documents->pdata[i], 1);

  g_array_sort (pages, compare_pages);
  return pages;
}

gboolean
rv_pictures_add_to_brief (RvReview *review, JsonArray *messages, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (GArray) pages = choose_pages (transaction);

  for (guint i = 0; i < pages->len; i++)
    {
      Page page = g_array_index (pages, Page, i);
      g_autofree char *caption =
          g_strdup_printf ("A picture of page %d of document %d:", page.page, page.document);
      g_autoptr (GBytes) png = rv_brief_draw_page (
          review, transaction->documents->pdata[page.document - 1], page.page, error);

      if (png == NULL)
        return FALSE;
      rv_messages_add_image (messages, caption, png);
    }
  return TRUE;
}
