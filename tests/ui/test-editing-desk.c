/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "support/rv-test-pdf.h"
#include "ui/desk/rv-find-bar.h"
#include "ui/pages/rv-page-canvas.h"

#define ROWS "documents.0.tables.line_items."
#define wait_for_value(f, name, text) wait_until (g_str_equal (read_value (f, name), text))

static void
open_by_hand (Fixture *f)
{
  rv_fixture_run (f->project);
  open_window (f);
  wait_for_text (f, "Open Issue");
}

static void
send_all_to_person (Fixture *f)
{
  skip_agent (f);
  rv_fixture_set (f->project, "steps.human.review_when", "'always'");
}

static void
open_sample (Fixture *f, const char *extraction_edits)
{
  send_all_to_person (f);
  rv_sample_import (f->project, NULL, extraction_edits);
  open_by_hand (f);
}

static void
act (Fixture *f, const char *action)
{
  gtk_widget_activate_action (find_by_type (f->window, RV_TYPE_DESK), action, NULL);
}

static gpointer
find_controller (GtkWidget *widget, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (G_OBJECT_TYPE (controller) == type)
        return controller;
    }
  return NULL;
}

static void
press_in_grid (Fixture *f, guint key, GdkModifierType state)
{
  GtkWidget *grid = find_by_type (f->window, g_type_from_name ("RvTableView"));
  gboolean handled = FALSE;

  g_signal_emit_by_name (find_controller (grid, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed", key,
                         0, state, &handled);
  g_assert_true (handled);
}

static void
test_undo_edit (Fixture *f, gconstpointer data)
{
  open_sample (f, MISREAD_TOTAL);
  type_value (f, "total", "119.00");
  press_enter (f);
  wait_for_text (f, "No Open Issues");

  gtk_widget_grab_focus (find_value (f, "due_date"));
  act (f, "desk.undo");
  wait_for_value (f, "total", "118.00");
  g_assert_cmpstr (focused_value (f), ==, "total");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.source"), ==, "extraction");

  act (f, "desk.redo");
  wait_for_value (f, "total", "119.00");
}

static void
test_undo_revert (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  rv_fixture_set (f->project, "steps.human.after_agent", "'changed'");
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_by_hand (f);

  gtk_widget_activate_action (find_value (f, "total"), "desk.revert", "s", "");
  wait_for_value (f, "total", "118.00");
  act (f, "desk.undo");
  wait_for_text (f, "Was 118.00");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.source"), ==, "agent");
}

static void
test_undo_decision (Fixture *f, gconstpointer data)
{
  send_all_to_person (f);
  rv_sample_import (f->project, NULL, NULL);
  rv_sample_import (f->project, OTHER_NUMBER, OTHER_NUMBER);
  open_by_hand (f);

  click (f->window, "Reject");
  wait_for_value (f, "invoice_number", "HT-2077");
  act (f, "desk.undo");
  wait_for_value (f, "invoice_number", "HT-1042");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "waiting_for_person");

  click (f->window, "Accept");
  wait_for_value (f, "invoice_number", "HT-2077");
  close_window (f);
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "exported");
}

/* The only print on the page is found in the painted view, so no geometry is taken on trust. */
static RvPoint
find_ink (GtkWidget *canvas)
{
  cairo_surface_t *picture = paint (canvas);
  const guchar *pixels = cairo_image_surface_get_data (picture);
  gsize stride = cairo_image_surface_get_stride (picture);
  RvPoint sum = { 0 };
  int n_dark = 0;

  for (int y = 0; y < cairo_image_surface_get_height (picture); y++)
    for (int x = 0; x < cairo_image_surface_get_width (picture); x++)
      {
        const guchar *pixel = pixels + y * stride + (gsize) x * 4;

        if (pixel[3] == 0xff && pixel[1] < 0xa0)
          {
            sum = (RvPoint){ sum.x + x, sum.y + y };
            n_dark++;
          }
      }
  cairo_surface_destroy (picture);
  g_assert_cmpint (n_dark, >, 0);
  return (RvPoint){ sum.x / n_dark, sum.y / n_dark };
}

static void
test_click_to_fill (Fixture *f, gconstpointer data)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  RvPageView *view;
  GtkWidget *canvas;

  send_all_to_person (f);
  rv_test_pdf_add_page (pdf, 90, RV_TEST_PAGE_CROPPED);
  rv_test_pdf_write (pdf, 120, 520, RV_TEST_INK_BLACK, "PO-77315");
  rv_fixture_import (f->project, rv_test_pdf_finish (pdf),
                     "{'class': 'invoice', 'fields': {'buyer_name': 'Fernwick'}}");
  open_by_hand (f);
  view = RV_PAGE_VIEW (find_by_type (f->window, RV_TYPE_PAGE_VIEW));
  canvas = find_by_type (f->window, RV_TYPE_PAGE_CANVAS);

  /* A click as the page is displayed, and then a box with the view turned as well. */
  for (int turned = 0; turned < 2; turned++)
    {
      RvPlace box;
      RvPoint ink;

      gtk_widget_grab_focus (find_value (f, "buyer_name"));
      wait_for_frames (canvas);
      wait_until (rv_page_view_is_settled (view));
      wait_for_frames (canvas);
      ink = find_ink (canvas);
      box = rv_page_canvas_span (RV_PAGE_CANVAS (canvas), (RvPoint){ ink.x + 25, ink.y + 9 },
                                 (RvPoint){ ink.x - 25, ink.y - 9 });
      if (turned)
        g_signal_emit_by_name (view, "boxed", &box);
      else
        g_signal_emit_by_name (find_controller (canvas, GTK_TYPE_GESTURE_CLICK), "released", 1,
                               ink.x, ink.y);
      wait_for_value (f, "buyer_name", "PO-77315");

      act (f, "desk.undo");
      wait_for_value (f, "buyer_name", "Fernwick");
      rv_page_view_rotate (view);
    }
}

static void
test_find (Fixture *f, gconstpointer data)
{
  RvPageView *view;
  GtkWidget *entry;
  RvPlace first;

  open_sample (f, NULL);
  view = RV_PAGE_VIEW (find_by_type (f->window, RV_TYPE_PAGE_VIEW));
  gtk_widget_grab_focus (find_value (f, "due_date"));
  act (f, "desk.find");
  entry = find_by_type (find_by_type (f->window, RV_TYPE_FIND_BAR), GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (GTK_EDITABLE (entry), "TOTAL");
  wait_for_text (f, "1 of 2");
  first = rv_page_view_get_lit (view);
  g_signal_emit_by_name (entry, "activate");
  g_assert_cmpfloat (rv_page_view_get_lit (view).box.top, >, first.box.top);

  gtk_editable_set_text (GTK_EDITABLE (entry), "(.*");
  wait_for_text (f, "Not found");
  g_signal_emit_by_name (entry, "stop-search");
  g_assert_cmpstr (focused_value (f), ==, "due_date");
}

static void
test_grid (Fixture *f, gconstpointer data)
{
  open_sample (f, NULL);
  wait_for_text (f, "No difference");
  gtk_widget_grab_focus (find_value (f, "line_items[1].description"));
  press_in_grid (f, GDK_KEY_Down, 0);
  press_in_grid (f, GDK_KEY_Right, 0);
  g_assert_cmpstr (focused_value (f), ==, "line_items[2].quantity");
  press_in_grid (f, GDK_KEY_Left, 0);

  press_in_grid (f, GDK_KEY_j, GDK_CONTROL_MASK);
  wait_for_value (f, "line_items[2].amount", "90.00");
  gtk_editable_set_position (GTK_EDITABLE (find_value (f, "line_items[2].description")), 13);
  press_in_grid (f, GDK_KEY_Return, GDK_ALT_MASK);
  wait_for_value (f, "line_items[3].description", "Proving basket");

  press_in_grid (f, GDK_KEY_Page_Down, 0);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (f->window),
                          "Basket\t1\t2.00\t2.00\nPeel\t1\t3.00\t3.00\n");
  g_signal_emit_by_name (gtk_window_get_focus (GTK_WINDOW (f->window)), "paste-clipboard");
  wait_for_text (f, "5.00 too much");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, ROWS "3.description.value"), ==, "Peel");

  for (int i = 0; i < 3; i++)
    act (f, "desk.undo");
  wait_for_value (f, "line_items[2].amount", "20.00");
}

static void
test_class (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "classes.note",
                  "{'title': 'Note', 'fields': {'total': {'type': 'amount'}}}");
  open_sample (f, NULL);

  gtk_menu_button_popup (GTK_MENU_BUTTON (
      find_holder (find_by_type (f->window, RV_TYPE_DESK), GTK_TYPE_MENU_BUTTON, "Invoice")));
  wait_for_text (f, "Note");
  gtk_widget_activate (gtk_widget_get_parent (find_text (f->window, "Note")));
  wait_until (find_value (f, "due_date") == NULL);
  wait_for_value (f, "total", "119.00");

  act (f, "desk.undo");
  wait_for_value (f, "due_date", "2026-04-03");
}

static void
test_duplicate (Fixture *f, gconstpointer data)
{
  skip_agent (f);
  rv_sample_import (f->project, NULL, NULL);
  rv_sample_import (f->project, NULL, NULL);
  open_by_hand (f);
  wait_for_text (f, "Earlier: Exported");

  type_value (f, "invoice_number", "HT-1043");
  press_enter (f);
  wait_until (find_text (f->window, "Earlier: Exported") == NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/desk/undo-and-redo-go-to-the-value", test_undo_edit);
  add_test ("/desk/undo-gives-back-the-agents-change", test_undo_revert);
  add_test ("/desk/decision-can-be-taken-back", test_undo_decision);
  add_test ("/desk/click-fills-from-a-rotated-cropped-page", test_click_to_fill);
  add_test ("/desk/find-lights-each-match", test_find);
  add_test ("/desk/grid-arrows-merge-split-paste", test_grid);
  add_test ("/desk/class-can-be-changed", test_class);
  add_test ("/desk/duplicate-shows-its-twin", test_duplicate);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
