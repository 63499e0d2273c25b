/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-page-canvas.h"

#include "ui/pages/rv-page-paint.h"

#include <math.h>

#define MIN_COLUMN 160
#define MAX_DEVICE_COLUMN 4400 /* the widest A4 page that still fits one picture */
#define TOOLBAR_ROOM 56
#define N_PRELOADED 2 /* pages before and after those in sight */

struct _RvPageCanvas
{
  GtkWidget parent_instance;

  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  GtkScrollablePolicy policies[2];

  RvPageCache *cache;
  RvPageLayout *layout; /* NULL until there are pages and a size */
  RvBox sight;          /* the visible area, in the layout's pixels */
  double column;        /* the pages' width in pixels, or 0 to fit the widget */
  int quarters;
  gboolean arranging;

  GArray *marks;
  RvPlace lit;
  RvPlace band;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (RvPageCanvas, rv_page_canvas, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint moved_signal;

static gboolean
is_on_pages (RvPageCanvas *self, RvPlace place)
{
  return self->layout != NULL && place.page >= 1 &&
         place.page <= rv_page_layout_get_n_pages (self->layout);
}

/* Converts @box from the layout's pixels to the widget's, which keeps the numbers small enough for
 * GSK's floats. */
static RvBox
to_widget (RvPageCanvas *self, RvBox box)
{
  return (RvBox){ box.left - self->sight.left, box.top - self->sight.top,
                  box.right - self->sight.left, box.bottom - self->sight.top };
}

static gboolean
is_in_sight (RvPageCanvas *self, RvPlace place)
{
  RvBox box;

  if (!is_on_pages (self, place))
    return FALSE;

  box = rv_page_layout_locate (self->layout, place);
  return rv_box_overlap_x (box, self->sight) >= 0 && rv_box_overlap_y (box, self->sight) >= 0;
}

static double
limit_column (RvPageCanvas *self, double column)
{
  double widest = (double) MAX_DEVICE_COLUMN / gtk_widget_get_scale_factor (GTK_WIDGET (self));

  return CLAMP (column, MIN_COLUMN, widest);
}

static double
get_column (RvPageCanvas *self)
{
  int fitted = gtk_widget_get_width (GTK_WIDGET (self)) - 2 * RV_PAGE_GAP;

  return limit_column (self, self->column > 0 ? self->column : fitted);
}

static void
add_request (RvPageCanvas *self, GArray *requests, int page)
{
  RvPageRequest request = { page };

  if (!is_on_pages (self, (RvPlace){ page }))
    return;

  request.scale = rv_page_layout_get_scale (self->layout, page) *
                  gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_array_append_val (requests, request);
}

static void
request_for_pages (RvPageCanvas *self)
{
  g_autoptr (GArray) requests = g_array_new (FALSE, FALSE, sizeof (RvPageRequest));
  int first = rv_page_layout_find_page (self->layout, self->sight.top);
  int last = rv_page_layout_find_page (self->layout, self->sight.bottom);

  for (int page = first; page <= last; page++)
    add_request (self, requests, page);
  for (int distance = 1; distance <= N_PRELOADED; distance++)
    {
      add_request (self, requests, last + distance);
      add_request (self, requests, first - distance);
    }
  rv_page_cache_request (self->cache, (RvPageRequest *) requests->data, requests->len,
                         last - first + 1);
}

static void
follow_adjustments (RvPageCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  double left = round (gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL]));
  double top = round (gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_VERTICAL]));

  if (self->arranging)
    return;

  self->sight = (RvBox){ left, top, left + gtk_widget_get_width (widget),
                         top + gtk_widget_get_height (widget) };
  if (self->layout != NULL)
    request_for_pages (self);
  gtk_widget_queue_draw (widget);
  g_signal_emit (self, moved_signal, 0);
}

/* Scrolls to centre the span, but only if it is out of sight or close to an edge. */
static void
reveal_span (GtkAdjustment *adjustment, double start, double end, double before, double after)
{
  double value = gtk_adjustment_get_value (adjustment);
  double size = gtk_adjustment_get_page_size (adjustment);

  if (start - before < value || end + after > value + size)
    gtk_adjustment_set_value (adjustment, MIN ((start + end - size) / 2, start - before));
}

static void
reveal_lit (RvPageCanvas *self)
{
  RvBox box;

  if (!is_on_pages (self, self->lit))
    return;

  box = rv_page_layout_locate (self->layout, self->lit);
  reveal_span (self->adjustments[GTK_ORIENTATION_HORIZONTAL], box.left, box.right, RV_PAGE_GAP,
               RV_PAGE_GAP);
  reveal_span (self->adjustments[GTK_ORIENTATION_VERTICAL], box.top, box.bottom, RV_PAGE_GAP,
               TOOLBAR_ROOM);
}

static void
configure (GtkAdjustment *adjustment, double value, double extent, int size)
{
  gtk_adjustment_configure (adjustment, value, 0, MAX (extent, size), size * 0.1, size * 0.9, size);
}

/* Lays the pages out again, and scrolls so that the point of a page that was at @pivot stays
 * there. */
static void
arrange (RvPageCanvas *self, RvPoint pivot, gboolean reveal)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  int column = (int) get_column (self);
  int extent = MAX (width, column + 2 * RV_PAGE_GAP);
  RvPoint corner = { (extent - width) / 2.0, 0 };

  if (self->layout != NULL)
    {
      RvPoint at = { self->sight.left + pivot.x, self->sight.top + pivot.y };
      int page = rv_page_layout_find_page (self->layout, at.y);
      RvPoint fraction = rv_page_layout_to_page (self->layout, page, at);

      rv_page_layout_arrange (self->layout, column, extent, self->quarters);
      at = rv_page_layout_from_page (self->layout, page, fraction);
      corner = (RvPoint){ at.x - pivot.x, self->sight.top + pivot.y > 0 ? at.y - pivot.y : 0 };
    }
  else if (self->cache != NULL && width > 0)
    {
      self->layout = rv_page_layout_new (rv_page_cache_get_sizes (self->cache));
      rv_page_layout_arrange (self->layout, column, extent, self->quarters);
      reveal = TRUE;
    }

  /* No page is requested until both adjustments have their final values. */
  self->arranging = TRUE;
  configure (self->adjustments[GTK_ORIENTATION_HORIZONTAL], corner.x, extent, width);
  configure (self->adjustments[GTK_ORIENTATION_VERTICAL], corner.y,
             self->layout != NULL ? rv_page_layout_get_height (self->layout) + TOOLBAR_ROOM : 0,
             height);
  if (reveal)
    reveal_lit (self);
  self->arranging = FALSE;
  follow_adjustments (self);
}

static void
arrange_around_focus (RvPageCanvas *self)
{
  gboolean lit_in_sight = is_in_sight (self, self->lit);
  RvBox box = to_widget (self, lit_in_sight ? rv_page_layout_locate (self->layout, self->lit)
                                            : self->sight);
  gboolean at_start = !lit_in_sight && self->sight.top == 0;

  arrange (self, (RvPoint){ (box.left + box.right) / 2, at_start ? 0 : (box.top + box.bottom) / 2 },
           lit_in_sight);
}

static void
rv_page_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RvPageCanvas *self = RV_PAGE_CANVAS (widget);

  if (width != rv_box_width (self->sight) || height != rv_box_height (self->sight))
    arrange (self, (RvPoint){ 0, 0 }, is_in_sight (self, self->lit));
}

static void
rv_page_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RvPageCanvas *self = RV_PAGE_CANVAS (widget);
  int last;

  if (self->layout == NULL)
    return;

  last = rv_page_layout_find_page (self->layout, self->sight.bottom);
  for (int page = rv_page_layout_find_page (self->layout, self->sight.top); page <= last; page++)
    {
      double scale = 1;
      GdkTexture *texture = rv_page_cache_peek (self->cache, page, &scale);

      rv_page_paint_sheet (snapshot,
                           to_widget (self, rv_page_layout_get_frame (self->layout, page)), texture,
                           rv_page_layout_get_scale (self->layout, page) / scale, self->quarters);
    }

  for (guint i = 0; i < self->marks->len; i++)
    {
      RvPlace mark = g_array_index (self->marks, RvPlace, i);

      if (is_in_sight (self, mark) && !rv_place_overlaps (mark, self->lit))
        rv_page_paint_mark (snapshot, to_widget (self, rv_page_layout_locate (self->layout, mark)));
    }
  if (is_in_sight (self, self->lit))
    rv_page_paint_light (snapshot,
                         to_widget (self, rv_page_layout_locate (self->layout, self->lit)));
  if (is_in_sight (self, self->band))
    rv_page_paint_band (snapshot,
                        to_widget (self, rv_page_layout_locate (self->layout, self->band)));
}

static void
set_adjustment (RvPageCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  GtkAdjustment **slot = &self->adjustments[orientation];

  if (adjustment == NULL)
    adjustment = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  g_object_ref_sink (adjustment);

  if (*slot != NULL)
    g_signal_handlers_disconnect_by_data (*slot, self);
  g_clear_object (slot);
  *slot = adjustment;
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (follow_adjustments), self,
                           G_CONNECT_SWAPPED);
}

static void
rv_page_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  RvPageCanvas *self = RV_PAGE_CANVAS (object);

  if (id <= PROP_VADJUSTMENT)
    set_adjustment (self, id - PROP_HADJUSTMENT, g_value_get_object (value));
  else
    self->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum (value);
}

static void
rv_page_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  RvPageCanvas *self = RV_PAGE_CANVAS (object);

  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, self->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, self->policies[id - PROP_HSCROLL_POLICY]);
}

/* A render under way keeps the cache alive, so its requests are cleared to keep it from starting
 * another. */
static void
drop_pages (RvPageCanvas *self)
{
  if (self->cache != NULL)
    rv_page_cache_request (self->cache, NULL, 0, 0);
  g_clear_object (&self->cache);
  g_clear_pointer (&self->layout, rv_page_layout_free);
}

static void
rv_page_canvas_finalize (GObject *object)
{
  RvPageCanvas *self = RV_PAGE_CANVAS (object);

  drop_pages (self);
  g_object_unref (self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_object_unref (self->adjustments[GTK_ORIENTATION_VERTICAL]);
  g_array_unref (self->marks);

  G_OBJECT_CLASS (rv_page_canvas_parent_class)->finalize (object);
}

static void
rv_page_canvas_class_init (RvPageCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = rv_page_canvas_set_property;
  object_class->get_property = rv_page_canvas_get_property;
  object_class->finalize = rv_page_canvas_finalize;
  widget_class->size_allocate = rv_page_canvas_size_allocate;
  widget_class->snapshot = rv_page_canvas_snapshot;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  moved_signal = g_signal_new ("moved", RV_TYPE_PAGE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "pages");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
rv_page_canvas_init (RvPageCanvas *self)
{
  self->marks = g_array_new (FALSE, FALSE, sizeof (RvPlace));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (arrange_around_focus), NULL);
}

void
rv_page_canvas_set_cache (RvPageCanvas *self, RvPageCache *cache)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  drop_pages (self);
  if (g_set_object (&self->cache, cache))
    g_signal_connect_object (cache, "rendered", G_CALLBACK (gtk_widget_queue_draw), self,
                             G_CONNECT_SWAPPED);
  self->quarters = 0;
  arrange (self, (RvPoint){ 0, 0 }, TRUE);
}

RvPageCache *
rv_page_canvas_get_cache (RvPageCanvas *self)
{
  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), NULL);

  return self->cache;
}

void
rv_page_canvas_set_marks (RvPageCanvas *self, const RvPlace *places, guint n_places)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  g_array_set_size (self->marks, 0);
  g_array_append_vals (self->marks, places, n_places);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
rv_page_canvas_light (RvPageCanvas *self, RvPlace place)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  self->lit = place;
  reveal_lit (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

RvPlace
rv_page_canvas_get_lit (RvPageCanvas *self)
{
  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), (RvPlace){ 0 });

  return self->lit;
}

RvPageHit
rv_page_canvas_hit (RvPageCanvas *self, RvPoint point)
{
  RvPoint at;

  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), (RvPageHit){ .mark = -1 });

  at = (RvPoint){ self->sight.left + point.x, self->sight.top + point.y };
  return self->layout != NULL ? rv_page_layout_hit (self->layout, at, self->marks)
                              : (RvPageHit){ .mark = -1 };
}

int
rv_page_canvas_get_page (RvPageCanvas *self)
{
  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), 0);

  return self->layout != NULL ? rv_page_layout_find_current (self->layout, self->sight) : 0;
}

void
rv_page_canvas_go_to_page (RvPageCanvas *self, int page)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  if (is_on_pages (self, (RvPlace){ page }))
    gtk_adjustment_set_value (self->adjustments[GTK_ORIENTATION_VERTICAL],
                              rv_page_layout_get_frame (self->layout, page).top -
                                  RV_PAGE_GAP / 2.0);
}

void
rv_page_canvas_zoom (RvPageCanvas *self, double factor, const RvPoint *pivot)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  if (!rv_page_canvas_can_zoom (self, factor))
    return;

  self->column = limit_column (self, get_column (self) * factor);
  if (pivot != NULL)
    arrange (self, *pivot, FALSE);
  else
    arrange_around_focus (self);
}

gboolean
rv_page_canvas_can_zoom (RvPageCanvas *self, double factor)
{
  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), FALSE);

  return self->layout != NULL &&
         limit_column (self, get_column (self) * factor) != get_column (self);
}

void
rv_page_canvas_fit_width (RvPageCanvas *self)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  self->column = 0;
  arrange_around_focus (self);
}

gboolean
rv_page_canvas_is_fitted (RvPageCanvas *self)
{
  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), FALSE);

  return self->column == 0;
}

void
rv_page_canvas_rotate (RvPageCanvas *self)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  self->quarters = (self->quarters + 1) % 4;
  arrange_around_focus (self);
}

void
rv_page_canvas_prepare (RvPageCanvas *self, RvPageCache *cache)
{
  RvPageRequest requests[N_PRELOADED];
  RvPageLayout *layout;
  int n_pages;
  int column;

  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  layout = rv_page_layout_new (rv_page_cache_get_sizes (cache));
  n_pages = MIN (rv_page_layout_get_n_pages (layout), N_PRELOADED);
  column = (int) get_column (self);

  rv_page_layout_arrange (layout, column, column, 0);
  for (int page = 1; page <= n_pages; page++)
    requests[page - 1] =
        (RvPageRequest){ page, rv_page_layout_get_scale (layout, page) *
                                   gtk_widget_get_scale_factor (GTK_WIDGET (self)) };
  rv_page_cache_request (cache, requests, n_pages, 0);
  rv_page_layout_free (layout);
}

RvPlace
rv_page_canvas_span (RvPageCanvas *self, RvPoint start, RvPoint end)
{
  RvPageHit hit;
  RvPoint a;
  RvPoint b;

  g_return_val_if_fail (RV_IS_PAGE_CANVAS (self), (RvPlace){ 0 });

  hit = rv_page_canvas_hit (self, start);
  a = hit.fraction;

  if (hit.page == 0)
    return (RvPlace){ 0 };

  b = rv_page_layout_to_page (self->layout, hit.page,
                              (RvPoint){ self->sight.left + end.x, self->sight.top + end.y });
  b = (RvPoint){ CLAMP (b.x, 0, 1), CLAMP (b.y, 0, 1) };
  return (RvPlace){ hit.page, { MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) } };
}

void
rv_page_canvas_set_band (RvPageCanvas *self, RvPlace place)
{
  g_return_if_fail (RV_IS_PAGE_CANVAS (self));

  self->band = place;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
