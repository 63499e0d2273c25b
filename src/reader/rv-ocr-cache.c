/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-ocr-cache.h"

#define MAX_REMEMBERED 32

const RvOcrPage *
rv_ocr_cache_read (const RvOcrEngine *engine, PIX *image, gboolean is_level, GError **error)
{
  static GHashTable *known;
  static GQueue order; /* of its keys */
  gsize size = (gsize) pixGetWpl (image) * pixGetHeight (image) * sizeof (l_uint32);
  g_autofree char *checksum =
      g_compute_checksum_for_data (G_CHECKSUM_SHA512, (guchar *) pixGetData (image), size);
  g_autofree char *key =
      g_strdup_printf ("%d %d %d %s", engine->reader, is_level, pixGetWidth (image), checksum);
  RvOcrPage *page;

  if (known == NULL)
    known =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) rv_ocr_page_free);
  if (g_hash_table_contains (known, key))
    return g_hash_table_lookup (known, key);

  page = engine->read_page (image, is_level, error);
  if (page == NULL)
    return NULL;

  if (order.length == MAX_REMEMBERED)
    g_hash_table_remove (known, g_queue_pop_head (&order));
  g_queue_push_tail (&order, key);
  g_hash_table_insert (known, g_steal_pointer (&key), page);
  return page;
}
