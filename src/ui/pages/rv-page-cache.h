/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-layout.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A page to render, and its scale in device pixels per point. */
typedef struct
{
  int page;
  double scale;
} RvPageRequest;

/* An open PDF and the pictures of its pages, which are rendered off the main thread one at a time.
 * It emits "rendered" () for each new picture. */
#define RV_TYPE_PAGE_CACHE (rv_page_cache_get_type ())
G_DECLARE_FINAL_TYPE (RvPageCache, rv_page_cache, RV, PAGE_CACHE, GObject)

void rv_page_cache_open (GBytes *bytes, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);
RvPageCache *rv_page_cache_open_finish (GAsyncResult *result, GError **error);

/* An RvPageSize for each page. */
GArray *rv_page_cache_get_sizes (RvPageCache *self);

/* Replaces the earlier requests, and drops the pictures of other pages. The first @n_in_sight are
 * always rendered, and the rest in their order as far as the memory budget allows. */
void rv_page_cache_request (RvPageCache *self, const RvPageRequest *requests, guint n_requests,
                            guint n_in_sight);

/* Returns the cached picture of @page and sets @scale to its scale, or returns NULL. */
GdkTexture *rv_page_cache_peek (RvPageCache *self, int page, double *scale);

/* Returns a picture of @place alone. If there is none yet, it requests one and returns NULL.
 * Snippets are rendered after the pages in sight. */
GdkTexture *rv_page_cache_get_snippet (RvPageCache *self, RvPlace place, double scale);

gboolean rv_page_cache_has_all_in_sight (RvPageCache *self);
gsize rv_page_cache_count_bytes (RvPageCache *self);

G_END_DECLS
