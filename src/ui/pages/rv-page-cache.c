/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-page-cache.h"

#include "document/rv-pdf.h"

#include <math.h>

#define BYTES_IN_PIXEL 4
#define PRELOAD_BUDGET 96e6 /* in bytes, including the pages in sight */

/* The limits of one picture. Both are within those of rv_pdf_render(). */
#define MAX_PIXELS 28e6
#define MAX_SIDE 15000

typedef struct
{
  GdkTexture *texture;
  double scale;
} Picture;

#define MAX_SNIPPETS 400
#define MAX_SOURCE_PIXELS 8e6 /* of the page picture that snippets are cut from */

typedef struct
{
  RvPlace place;
  double scale;
  GdkTexture *texture;
  gboolean is_begun;
} Snippet;

struct _RvPageCache
{
  GObject parent_instance;

  RvPdf *pdf; /* only the running task touches it */
  GArray *sizes;
  GHashTable *pictures; /* by page */
  GArray *requests;
  GPtrArray *snippets; /* oldest first */
  guint n_in_sight;
  gboolean rendering;
};

G_DEFINE_FINAL_TYPE (RvPageCache, rv_page_cache, G_TYPE_OBJECT)

static guint rendered_signal;

static void render_next (RvPageCache *self);

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  g_clear_object (&picture->texture);
  g_free (picture);
}

static GdkTexture *
wrap_surface (cairo_surface_t *surface)
{
  int height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return NULL;
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
render_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const RvPageRequest *request = data;
  Picture *picture = g_new (Picture, 1);

  picture->scale = request->scale;
  picture->texture =
      wrap_surface (rv_pdf_render (RV_PAGE_CACHE (source)->pdf, request->page, request->scale));
  g_task_return_pointer (task, picture, picture_free);
}

static gboolean
is_unwanted (gpointer page, gpointer picture, gpointer data)
{
  RvPageCache *self = data;

  for (guint i = 0; i < self->requests->len; i++)
    if (g_array_index (self->requests, RvPageRequest, i).page == *(int *) page)
      return FALSE;
  return TRUE;
}

static void
on_rendered (GObject *source, GAsyncResult *result, gpointer data)
{
  RvPageCache *self = RV_PAGE_CACHE (source);
  const RvPageRequest *request = g_task_get_task_data (G_TASK (result));

  g_hash_table_insert (self->pictures, g_memdup2 (&request->page, sizeof request->page),
                       g_task_propagate_pointer (G_TASK (result), NULL));
  g_hash_table_foreach_remove (self->pictures, is_unwanted, self);
  self->rendering = FALSE;
  render_next (self);
  g_signal_emit (self, rendered_signal, 0);
}

static void
snippet_free (gpointer data)
{
  g_clear_object (&((Snippet *) data)->texture);
  g_free (data);
}

static GdkTexture *
cut_out (cairo_surface_t *page, RvBox box)
{
  double width = cairo_image_surface_get_width (page);
  double height = cairo_image_surface_get_height (page);
  cairo_surface_t *part =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, MAX (1, (int) (rv_box_width (box) * width)),
                                  MAX (1, (int) (rv_box_height (box) * height)));
  cairo_t *cr = cairo_create (part);

  cairo_set_source_surface (cr, page, -round (box.left * width), -round (box.top * height));
  cairo_paint (cr);
  cairo_destroy (cr);
  return wrap_surface (part);
}

static void
render_snippets_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  RvPageCache *self = source;
  GPtrArray *batch = data;
  const Snippet *first = batch->pdata[0];
  RvPageSize size = g_array_index (self->sizes, RvPageSize, first->place.page - 1);
  cairo_surface_t *page =
      rv_pdf_render (self->pdf, first->place.page,
                     MIN (first->scale, sqrt (MAX_SOURCE_PIXELS / (size.width * size.height))));

  for (guint i = 0; i < batch->len; i++)
    ((Snippet *) batch->pdata[i])->texture =
        cut_out (page, ((Snippet *) batch->pdata[i])->place.box);
  cairo_surface_destroy (page);
  g_task_return_boolean (task, TRUE);
}

static Snippet *
find_snippet (RvPageCache *self, RvPlace place, double scale)
{
  for (guint i = 0; i < self->snippets->len; i++)
    {
      Snippet *snippet = self->snippets->pdata[i];
      RvBox box = snippet->place.box;

      if (snippet->place.page == place.page && snippet->scale == scale &&
          box.left == place.box.left && box.top == place.box.top && box.right == place.box.right &&
          box.bottom == place.box.bottom)
        return snippet;
    }
  return NULL;
}

static void
on_snippets_rendered (GObject *source, GAsyncResult *result, gpointer data)
{
  RvPageCache *self = RV_PAGE_CACHE (source);
  GPtrArray *batch = g_task_get_task_data (G_TASK (result));

  for (guint i = 0; i < batch->len; i++)
    {
      const Snippet *made = batch->pdata[i];
      Snippet *snippet = find_snippet (self, made->place, made->scale);

      if (snippet != NULL)
        g_set_object (&snippet->texture, made->texture);
    }
  self->rendering = FALSE;
  render_next (self);
  g_signal_emit (self, rendered_signal, 0);
}

/* Starts to render the newest snippet that is waiting, with all others that can be cut from the
 * same picture of the page. Returns FALSE if none is waiting. */
static gboolean
render_next_snippets (RvPageCache *self)
{
  g_autoptr (GPtrArray) batch = g_ptr_array_new_with_free_func (snippet_free);
  g_autoptr (GTask) task = NULL;

  for (guint i = self->snippets->len; i-- > 0;)
    {
      Snippet *snippet = self->snippets->pdata[i];
      const Snippet *first = batch->len > 0 ? batch->pdata[0] : snippet;

      if (snippet->is_begun || snippet->place.page != first->place.page ||
          snippet->scale != first->scale)
        continue;
      snippet->is_begun = TRUE;
      g_ptr_array_add (batch, g_memdup2 (snippet, sizeof *snippet));
    }
  if (batch->len == 0)
    return FALSE;

  self->rendering = TRUE;
  task = g_task_new (self, NULL, on_snippets_rendered, NULL);
  g_task_set_task_data (task, g_steal_pointer (&batch), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, render_snippets_in_thread);
  return TRUE;
}

/* Returns the index of the first request that has no picture at its scale, or the number of
 * requests if all have one. */
static guint
find_open_request (RvPageCache *self)
{
  for (guint i = 0; i < self->requests->len; i++)
    {
      const RvPageRequest *request = &g_array_index (self->requests, RvPageRequest, i);
      const Picture *picture = g_hash_table_lookup (self->pictures, &request->page);

      if (picture == NULL || picture->scale != request->scale)
        return i;
    }
  return self->requests->len;
}

static void
render_next (RvPageCache *self)
{
  guint next = find_open_request (self);
  g_autoptr (GTask) task = NULL;

  if (self->rendering || self->requests->len == 0 ||
      (next >= self->n_in_sight && render_next_snippets (self)) || next == self->requests->len)
    return;

  self->rendering = TRUE;
  task = g_task_new (self, NULL, on_rendered, NULL);
  g_task_set_task_data (
      task,
      g_memdup2 (&g_array_index (self->requests, RvPageRequest, next), sizeof (RvPageRequest)),
      g_free);
  g_task_run_in_thread (task, render_in_thread);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer bytes, GCancellable *cancellable)
{
  GError *error = NULL;
  RvPdf *pdf = rv_pdf_open (bytes, &error);
  RvPageCache *self;

  if (pdf == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  self = g_object_new (RV_TYPE_PAGE_CACHE, NULL);
  self->pdf = pdf;
  for (int page = 1; page <= rv_pdf_get_n_pages (pdf); page++)
    {
      RvPageSize size;

      rv_pdf_get_page_size (pdf, page, &size.width, &size.height);
      g_array_append_val (self->sizes, size);
    }
  g_task_return_pointer (task, self, g_object_unref);
}

static void
rv_page_cache_finalize (GObject *object)
{
  RvPageCache *self = RV_PAGE_CACHE (object);

  rv_pdf_free (self->pdf);
  g_array_unref (self->sizes);
  g_hash_table_unref (self->pictures);
  g_array_unref (self->requests);
  g_ptr_array_unref (self->snippets);

  G_OBJECT_CLASS (rv_page_cache_parent_class)->finalize (object);
}

static void
rv_page_cache_class_init (RvPageCacheClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_page_cache_finalize;

  rendered_signal = g_signal_new ("rendered", RV_TYPE_PAGE_CACHE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
rv_page_cache_init (RvPageCache *self)
{
  self->sizes = g_array_new (FALSE, FALSE, sizeof (RvPageSize));
  self->pictures = g_hash_table_new_full (g_int_hash, g_int_equal, g_free, picture_free);
  self->requests = g_array_new (FALSE, FALSE, sizeof (RvPageRequest));
  self->snippets = g_ptr_array_new_with_free_func (snippet_free);
}

void
rv_page_cache_open (GBytes *bytes, GCancellable *cancellable, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_bytes_ref (bytes), (GDestroyNotify) g_bytes_unref);
  g_task_run_in_thread (task, open_in_thread);
}

RvPageCache *
rv_page_cache_open_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

GArray *
rv_page_cache_get_sizes (RvPageCache *self)
{
  g_return_val_if_fail (RV_IS_PAGE_CACHE (self), NULL);

  return self->sizes;
}

void
rv_page_cache_request (RvPageCache *self, const RvPageRequest *requests, guint n_requests,
                       guint n_in_sight)
{
  double bytes = 0;

  g_return_if_fail (RV_IS_PAGE_CACHE (self));

  g_array_set_size (self->requests, 0);
  self->n_in_sight = n_in_sight;

  for (guint i = 0; i < n_requests; i++)
    {
      RvPageRequest request = requests[i];
      RvPageSize size = g_array_index (self->sizes, RvPageSize, request.page - 1);

      request.scale = MIN (request.scale, sqrt (MAX_PIXELS / (size.width * size.height)));
      request.scale = MIN (request.scale, MAX_SIDE / MAX (size.width, size.height));
      bytes += size.width * size.height * request.scale * request.scale * BYTES_IN_PIXEL;
      if (i >= n_in_sight && bytes > PRELOAD_BUDGET)
        break;
      g_array_append_val (self->requests, request);
    }

  g_hash_table_foreach_remove (self->pictures, is_unwanted, self);
  render_next (self);
}

GdkTexture *
rv_page_cache_peek (RvPageCache *self, int page, double *scale)
{
  const Picture *picture;

  g_return_val_if_fail (RV_IS_PAGE_CACHE (self), NULL);

  picture = g_hash_table_lookup (self->pictures, &page);
  if (picture == NULL)
    return NULL;

  *scale = picture->scale;
  return picture->texture;
}

static gboolean
render_when_idle (gpointer data)
{
  render_next (data);
  return G_SOURCE_REMOVE;
}

GdkTexture *
rv_page_cache_get_snippet (RvPageCache *self, RvPlace place, double scale)
{
  const Snippet *found;
  Snippet wanted = { place, scale };

  g_return_val_if_fail (RV_IS_PAGE_CACHE (self), NULL);

  found = find_snippet (self, place, scale);
  if (found != NULL)
    return found->texture;

  if (self->snippets->len == MAX_SNIPPETS)
    g_ptr_array_remove_index (self->snippets, 0);
  g_ptr_array_add (self->snippets, g_memdup2 (&wanted, sizeof wanted));

  /* Rendering waits for an idle, so that the other snippets of this frame join the same batch. */
  g_idle_add_full (G_PRIORITY_DEFAULT, render_when_idle, g_object_ref (self), g_object_unref);
  return NULL;
}

gboolean
rv_page_cache_has_all_in_sight (RvPageCache *self)
{
  g_return_val_if_fail (RV_IS_PAGE_CACHE (self), FALSE);

  return self->n_in_sight > 0 && find_open_request (self) >= self->n_in_sight;
}

static gsize
measure (GdkTexture *texture)
{
  return texture != NULL ? (gsize) gdk_texture_get_width (texture) *
                               gdk_texture_get_height (texture) * BYTES_IN_PIXEL
                         : 0;
}

gsize
rv_page_cache_count_bytes (RvPageCache *self)
{
  g_autoptr (GList) pictures = NULL;
  gsize bytes = 0;

  g_return_val_if_fail (RV_IS_PAGE_CACHE (self), 0);

  pictures = g_hash_table_get_values (self->pictures);
  for (const GList *link = pictures; link != NULL; link = link->next)
    bytes += measure (((Picture *) link->data)->texture);
  for (guint i = 0; i < self->snippets->len; i++)
    bytes += measure (((Snippet *) self->snippets->pdata[i])->texture);
  return bytes;
}
