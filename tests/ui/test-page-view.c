/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-ui-test.h"

#include "document/rv-pdf.h"
#include "support/rv-test-pdf.h"
#include "ui/pages/rv-page-canvas.h"
#include "ui/pages/rv-page-view.h"

#include <math.h>

typedef struct
{
  RvPageView *view;
  GtkWidget *canvas;
  RvPageHit click;
} Fixture;

static void
on_clicked (RvPageView *view, int page, double x, double y, int mark, Fixture *f)
{
  f->click = (RvPageHit){ page, { x, y }, mark };
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->view = RV_PAGE_VIEW (rv_page_view_new ());
  f->canvas = find_by_type (show_in_window (GTK_WIDGET (f->view), 620, 440), RV_TYPE_PAGE_CANVAS);
  g_signal_connect (f->view, "clicked", G_CALLBACK (on_clicked), f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  close_and_finalize (GTK_WIDGET (f->view));
}

static void
settle (Fixture *f)
{
  wait_until (rv_page_view_is_settled (f->view));
}

static void
act (Fixture *f, const char *action, int times)
{
  for (int i = 0; i < times; i++)
    g_assert_true (gtk_widget_activate_action (GTK_WIDGET (f->view), action, NULL));
}

static void
click (Fixture *f, RvPoint point)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (f->canvas);

  f->click = (RvPageHit){ 0 };
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_CLICK (controller))
        g_signal_emit_by_name (controller, "released", 1, point.x, point.y);
    }
}

static gboolean
is_print (int red, int green, int blue)
{
  return red < 190 && green < red + 12 && blue < red + 12;
}

static gboolean
is_outline (int red, int green, int blue)
{
  return red < 40 && blue > 160;
}

static gboolean
is_paper (int red, int green, int blue)
{
  return red == 255 && green == 255 && blue == 255;
}

/* The box around the opaque pixels of a colour. It has no width if there are none. */
static RvBox
find_pixels (cairo_surface_t *surface, gboolean (*matches) (int red, int green, int blue))
{
  const guchar *data = cairo_image_surface_get_data (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  RvBox box = { 0 };

  for (int y = 0; y < cairo_image_surface_get_height (surface); y++)
    for (int x = 0, width = cairo_image_surface_get_width (surface); x < width; x++)
      {
        guint32 pixel = ((const guint32 *) (data + y * stride))[x];
        RvBox own = { x, y, x + 1, y + 1 };

        if (pixel >> 24 == 255 &&
            matches ((guint8) (pixel >> 16), (guint8) (pixel >> 8), (guint8) pixel))
          box = rv_box_width (box) > 0 ? rv_box_union (box, own) : own;
      }
  return box;
}

static RvBox
look_for (Fixture *f, gboolean (*matches) (int red, int green, int blue))
{
  cairo_surface_t *surface;
  RvBox box;

  settle (f);
  surface = paint (f->canvas);
  box = find_pixels (surface, matches);
  cairo_surface_destroy (surface);
  return box;
}

static RvPoint
centre (RvBox box)
{
  return (RvPoint){ (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
}

/* Pages that are blank but for one word on @page. They lie in turn upright and on their side. */
static GBytes *
make_pdf (int n_pages, int page, int rotation)
{
  RvTestPdf *pdf = rv_test_pdf_new ();

  for (int i = 1; i <= n_pages; i++)
    {
      rv_test_pdf_add_page (pdf, i == page ? rotation : 90 * (i % 2),
                            i == page ? RV_TEST_PAGE_CROPPED : 0);
      if (i == page)
        rv_test_pdf_write (pdf, 410, 230, RV_TEST_INK_BLACK, "HAMBURG");
    }
  return rv_test_pdf_finish (pdf);
}

static RvPlace
find_word (GBytes *bytes, int page)
{
  g_autoptr (RvPdf) pdf = rv_pdf_open (bytes, NULL);
  g_autoptr (GArray) glyphs = rv_pdf_read_glyphs (pdf, page);
  RvBox box = g_array_index (glyphs, RvGlyph, 0).box;
  double width;
  double height;

  for (guint i = 0; i < glyphs->len; i++)
    if (g_unichar_isalpha (g_array_index (glyphs, RvGlyph, i).c))
      box = rv_box_union (box, g_array_index (glyphs, RvGlyph, i).box);

  rv_pdf_get_page_size (pdf, page, &width, &height);
  return (RvPlace){
    page, { box.left / width, box.top / height, box.right / width, box.bottom / height }
  };
}

/* The light is set before the PDF has opened. */
static RvPlace
show_word (Fixture *f, int n_pages, int page, int rotation)
{
  g_autoptr (GBytes) pdf = make_pdf (n_pages, page, rotation);
  RvPlace word = find_word (pdf, page);

  rv_page_view_set_pdf (f->view, pdf);
  rv_page_view_set_marks (f->view, (RvPlace[]){ { 0 }, word }, 2);
  rv_page_view_light (f->view, word);
  settle (f);
  return word;
}

/* Returns the box of the print on screen. */
static RvBox
assert_lands_on (Fixture *f, RvPlace word)
{
  cairo_surface_t *surface;
  RvBox print;
  RvBox light;
  double slack;

  settle (f);
  surface = paint (f->canvas);
  print = find_pixels (surface, is_print);
  light = find_pixels (surface, is_outline);
  cairo_surface_destroy (surface);

  /* The outline and its padding, and the room that a font leaves around its capitals. */
  slack = 6 + MIN (rv_box_width (print), rv_box_height (print)) / 2;
  g_assert_cmpfloat (rv_box_width (print), >, 0);
  g_assert_cmpfloat_with_epsilon (print.left - light.left, slack / 2 + 2, slack / 2);
  g_assert_cmpfloat_with_epsilon (print.top - light.top, slack / 2 + 2, slack / 2);
  g_assert_cmpfloat_with_epsilon (light.right - print.right, slack / 2 + 2, slack / 2);
  g_assert_cmpfloat_with_epsilon (light.bottom - print.bottom, slack / 2 + 2, slack / 2);

  click (f, centre (print));
  g_assert_cmpint (f->click.page, ==, word.page);
  g_assert_cmpint (f->click.mark, ==, 1);
  g_assert_cmpfloat_with_epsilon (f->click.fraction.x, centre (word.box).x,
                                  rv_box_width (word.box) / 4);
  g_assert_cmpfloat_with_epsilon (f->click.fraction.y, centre (word.box).y,
                                  rv_box_height (word.box) / 4);
  return print;
}

static void
test_lands_on_word (Fixture *f, gconstpointer data)
{
  int rotation = GPOINTER_TO_INT (data);
  RvPlace word = show_word (f, 3, 2, rotation);

  for (int quarters = 0; quarters < 4; quarters++)
    {
      RvBox fitted = assert_lands_on (f, word);
      RvBox zoomed;

      g_assert_cmpint (rv_box_width (fitted) > rv_box_height (fitted), ==,
                       (rotation / 90 + quarters) % 2 == 0);
      act (f, "pages.zoom-in", 2);
      assert_lands_on (f, word);
      act (f, "pages.zoom-in", 3);
      zoomed = assert_lands_on (f, word);
      g_assert_cmpfloat (rv_box_width (zoomed), >, 2 * rv_box_width (fitted));

      act (f, "pages.fit-width", 1);
      act (f, "pages.zoom-out", 1);
      assert_lands_on (f, word);
      act (f, "pages.fit-width", 1);
      act (f, "pages.rotate", 1);
    }
}

static void
test_click_beside (Fixture *f, gconstpointer data)
{
  RvPoint word = centre (assert_lands_on (f, show_word (f, 1, 1, 0)));

  click (f, (RvPoint){ word.x, word.y + 40 });
  g_assert_cmpint (f->click.page, ==, 1);
  g_assert_cmpint (f->click.mark, ==, -1);

  click (f, (RvPoint){ 2, word.y });
  g_assert_cmpint (f->click.page, ==, 0);
}

static void
test_nested_marks (Fixture *f, gconstpointer data)
{
  RvPlace word = show_word (f, 1, 1, 0);
  RvPlace row = { 1, { 0.1, word.box.top - 0.01, 0.9, word.box.bottom + 0.01 } };
  RvPoint point = centre (assert_lands_on (f, word));

  rv_page_view_set_marks (f->view, (RvPlace[]){ row, word, row, { 7, word.box } }, 4);
  click (f, point);
  g_assert_cmpint (f->click.mark, ==, 1);
  click (f, (RvPoint){ point.x - 150, point.y });
  g_assert_cmpint (f->click.mark, ==, 0);
}

static void
test_zoom_keeps_point (Fixture *f, gconstpointer data)
{
  RvPoint before = centre (assert_lands_on (f, show_word (f, 3, 2, 0)));
  RvPoint after;

  rv_page_view_light (f->view, (RvPlace){ 0 });
  rv_page_canvas_zoom (RV_PAGE_CANVAS (f->canvas), 2.5, &before);
  after = centre (look_for (f, is_print));
  g_assert_cmpfloat_with_epsilon (after.x, before.x, 3);
  g_assert_cmpfloat_with_epsilon (after.y, before.y, 3);
  g_assert_cmpfloat (rv_box_width (look_for (f, is_outline)), ==, 0);
}

/* The picture has a pixel for each of the screen's, up to the last step of the zoom. */
static void
test_sharp (Fixture *f, gconstpointer data)
{
  RvPageCanvas *canvas = RV_PAGE_CANVAS (f->canvas);
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (canvas));

  show_word (f, 1, 1, 0);
  g_assert_cmpfloat (rv_box_width (look_for (f, is_paper)), ==,
                     gtk_widget_get_width (f->canvas) - 2 * RV_PAGE_GAP);

  while (rv_page_canvas_can_zoom (canvas, 2))
    {
      double scale;
      GdkTexture *texture;

      act (f, "pages.zoom-in", 3);
      settle (f);
      texture = rv_page_cache_peek (rv_page_canvas_get_cache (canvas), 1, &scale);
      g_assert_cmpfloat_with_epsilon (gdk_texture_get_width (texture),
                                      (gtk_adjustment_get_upper (across) - 2 * RV_PAGE_GAP) *
                                          gtk_widget_get_scale_factor (f->canvas),
                                      1.5);
    }
}

static void
test_many_pages (Fixture *f, gconstpointer data)
{
  RvPlace word = show_word (f, 600, 555, 270);
  RvPageCache *cache = rv_page_canvas_get_cache (RV_PAGE_CANVAS (f->canvas));
  GtkEditable *entry = GTK_EDITABLE (find_by_type (GTK_WIDGET (f->view), GTK_TYPE_ENTRY));
  double scale;

  assert_lands_on (f, word);
  assert_reads (GTK_WIDGET (f->view), "of 600");
  wait_until (rv_page_cache_peek (cache, 557, &scale) != NULL);

  act (f, "pages.zoom-in", 7);
  for (int page = 1; page <= 600; page += 75)
    {
      g_autofree char *number = g_strdup_printf ("%d", page);

      gtk_editable_set_text (entry, number);
      g_signal_emit_by_name (entry, "activate");
      settle (f);
      g_assert_cmpstr (gtk_editable_get_text (entry), ==, number);
      g_assert_nonnull (rv_page_cache_peek (cache, page, &scale));
      g_assert_cmpuint (rv_page_cache_count_bytes (cache), <, 128e6);
    }
  g_assert_null (rv_page_cache_peek (cache, 555, &scale));

  rv_page_view_light (f->view, word);
  assert_lands_on (f, word);
}

static void
test_resize_keeps_light (Fixture *f, gconstpointer data)
{
  RvPlace word = show_word (f, 5, 4, 0);

  gtk_widget_set_margin_bottom (GTK_WIDGET (f->view), 260);
  gtk_widget_set_margin_end (GTK_WIDGET (f->view), 90);
  wait_for_frames (f->canvas);
  assert_lands_on (f, word);
}

static void
test_broken_pdf (Fixture *f, gconstpointer data)
{
  g_autoptr (GBytes) torn = g_bytes_new_static ("%PDF-1.4\n1 0", 12);
  GtkWidget *view = GTK_WIDGET (f->view);

  rv_page_view_set_pdf (f->view, torn);
  settle (f);
  assert_reads (view, "Cannot Show the Pages", "damaged");
  keep_picture (view, "pages-broken");
  rv_page_view_zoom_in (f->view);
  rv_page_view_rotate (f->view);

  rv_page_view_set_error (f->view, "<b>A & B</b>.pdf is gone");
  assert_reads (view, "<b>A & B</b>.pdf is gone");

  assert_lands_on (f, show_word (f, 1, 1, 0));
  g_assert_null (find_text (view, "Cannot Show the Pages"));
}

/* The last PDF is still opening when the window closes. */
static void
test_newest_pdf_wins (Fixture *f, gconstpointer data)
{
  g_autoptr (GBytes) other = make_pdf (400, 1, 0);

  rv_page_view_set_pdf (f->view, other);
  assert_lands_on (f, show_word (f, 2, 2, 180));
  assert_reads (GTK_WIDGET (f->view), "of 2\n");
  rv_page_view_set_pdf (f->view, other);
  g_assert_cmpint (rv_page_view_get_lit (f->view).page, ==, 0);
}

static void
add_test (const char *path, int number, void (*test) (Fixture *f, gconstpointer data))
{
  g_test_add (path, Fixture, GINT_TO_POINTER (number), set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  init_ui_test (&argc, &argv);

  add_test ("/page-view/light-and-click-land-on-word/upright", 0, test_lands_on_word);
  add_test ("/page-view/light-and-click-land-on-word/90", 90, test_lands_on_word);
  add_test ("/page-view/light-and-click-land-on-word/180", 180, test_lands_on_word);
  add_test ("/page-view/light-and-click-land-on-word/270", 270, test_lands_on_word);
  add_test ("/page-view/click-beside-a-mark", 0, test_click_beside);
  add_test ("/page-view/innermost-mark-is-hit", 0, test_nested_marks);
  add_test ("/page-view/zoom-keeps-the-point", 0, test_zoom_keeps_point);
  add_test ("/page-view/sharp-at-every-zoom", 0, test_sharp);
  add_test ("/page-view/newest-pdf-wins", 0, test_newest_pdf_wins);
  add_test ("/page-view/many-pages", 0, test_many_pages);
  add_test ("/page-view/resize-keeps-the-light-in-sight", 0, test_resize_keeps_light);
  add_test ("/page-view/broken-pdf", 0, test_broken_pdf);

  return g_test_run ();
}
