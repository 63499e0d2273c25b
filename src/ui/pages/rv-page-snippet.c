/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-page-snippet.h"

#include "ui/pages/rv-page-paint.h"

#include <math.h>

#define MARGIN 2      /* in points */
#define MAX_SCALE 1.4 /* in pixels per point */

struct _RvPageSnippet
{
  GtkWidget parent_instance;

  RvPageView *view; /* weak */
  RvPlace place;
};

G_DEFINE_FINAL_TYPE (RvPageSnippet, rv_page_snippet, GTK_TYPE_WIDGET)

static RvPlace
add_margin (RvPlace place, RvPageSize size)
{
  RvBox box = place.box;

  place.box = (RvBox){ CLAMP (box.left - MARGIN / size.width, 0, 1),
                       CLAMP (box.top - MARGIN / size.height, 0, 1),
                       CLAMP (box.right + MARGIN / size.width, 0, 1),
                       CLAMP (box.bottom + MARGIN / size.height, 0, 1) };
  return place;
}

static void
rv_page_snippet_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RvPageSnippet *self = RV_PAGE_SNIPPET (widget);
  RvPageCache *cache = self->view != NULL ? rv_page_view_get_cache (self->view) : NULL;
  double height = gtk_widget_get_height (widget);
  GdkTexture *texture;
  RvPageSize page;
  RvPageSize part;
  RvPlace place;
  double scale;
  double top;

  if (cache == NULL || self->place.page < 1 ||
      (guint) self->place.page > rv_page_cache_get_sizes (cache)->len)
    return;

  page = g_array_index (rv_page_cache_get_sizes (cache), RvPageSize, self->place.page - 1);
  place = add_margin (self->place, page);
  part = (RvPageSize){ MAX (rv_box_width (place.box) * page.width, 1),
                       MAX (rv_box_height (place.box) * page.height, 1) };
  scale = MIN (MAX_SCALE, MIN (gtk_widget_get_width (widget) / part.width, height / part.height));

  /* Snippets share one scale, so that all on a page can be cut from one picture. A thumbnail asks
   * for a far smaller picture. */
  texture = rv_page_cache_get_snippet (cache, place,
                                       (scale > MAX_SCALE / 4 ? MAX_SCALE : 2 * scale) *
                                           gtk_widget_get_scale_factor (widget));
  top = floor ((height - part.height * scale) / 2);
  rv_page_paint_sheet (
      snapshot, (RvBox){ 0, top, part.width * scale, top + part.height * scale }, texture,
      texture != NULL ? part.width * scale / gdk_texture_get_width (texture) : 1, 0);
}

static void
rv_page_snippet_dispose (GObject *object)
{
  g_clear_weak_pointer (&RV_PAGE_SNIPPET (object)->view);

  G_OBJECT_CLASS (rv_page_snippet_parent_class)->dispose (object);
}

static void
rv_page_snippet_class_init (RvPageSnippetClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_page_snippet_dispose;
  widget_class->snapshot = rv_page_snippet_snapshot;

  gtk_widget_class_set_css_name (widget_class, "snippet");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
rv_page_snippet_init (RvPageSnippet *self)
{
}

GtkWidget *
rv_page_snippet_new (RvPageView *view, int width, int height)
{
  RvPageSnippet *self =
      g_object_new (RV_TYPE_PAGE_SNIPPET, "width-request", width, "height-request", height, NULL);

  g_set_weak_pointer (&self->view, view);
  g_signal_connect_object (view, "rendered", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
rv_page_snippet_set_place (RvPageSnippet *self, RvPlace place)
{
  g_return_if_fail (RV_IS_PAGE_SNIPPET (self));

  self->place = place;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
