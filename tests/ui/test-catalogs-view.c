/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-knowledge-fixture.h"

#include "store/rv-catalogs.h"
#include "ui/catalogs/rv-catalog-rows.h"

#define VENDORS                                                                                    \
  "Name;VAT ID;IBAN;City\n"                                                                        \
  "Larkmoor Office Supplies Ltd;GB123456789;GB29 NWBK 6016 1331 9268 19;Leeds\n"                   \
  "Kranichtal Werkzeuge GmbH;DE811234567;DE89 3704 0044 0532 0130 00;Kassel\n"                     \
  "<i>Copperfen</i> & Sons;GB987654321;GB82 WEST 1234 5698 7654 32;Hull\n"

static void
drop (Fixture *f, const char *name, const char *content)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), name, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (f->window);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean taken = FALSE;

  g_assert_true (g_file_set_contents (path, content, -1, NULL));
  g_value_init (&value, GDK_TYPE_FILE_LIST);
  g_value_set_boxed (&value, &(GSList){ file });
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &taken);
    }
  g_assert_true (taken);
}

static void
answer (const char *heading, const char *button)
{
  wait_until (find_dialog (heading) != NULL);
  wait_for_frames (find_dialog (heading));
  click (find_dialog (heading), button);
  wait_until (find_dialog (heading) == NULL);
}

static GtkWidget *
wait_for_form (void)
{
  GtkWidget *form;

  wait_until (find_text_anywhere ("Columns with an IBAN") != NULL);
  form = gtk_widget_get_ancestor (find_text_anywhere ("Columns with an IBAN"),
                                  g_type_from_name ("RvVendorListForm"));
  wait_for_frames (form);
  return form;
}

static void
use_as_vendor_list (void)
{
  click (wait_for_form (), "Use as Vendor List");
  wait_until (find_text_anywhere ("Columns with an IBAN") == NULL);
}

static guint
count_catalogs (Fixture *f)
{
  g_autoptr (GPtrArray) catalogs = rv_catalogs_list (f->project->project, NULL);

  return catalogs->len;
}

static void
test_import_and_search (Fixture *f, gconstpointer data)
{
  open_knowledge (f, "Catalogs");
  wait_for_text (f, "No Catalogs Yet");
  drop (f, "vendors.csv", VENDORS);
  wait_for_text (f, "<i>Copperfen</i> & Sons");
  assert_reads (f->window, "vendors", "3 rows", "From vendors.csv", "VAT ID", "Larkmoor");
  keep_picture (f->window, "catalogs");

  search_for (f, "Kranichtahl Werkzeuge");
  wait_for_text (f, "Likeness");
  assert_reads (f->window, "%", "Kranichtal Werkzeuge GmbH");
  g_assert_null (find_text (f->window, "Larkmoor"));
  keep_picture (f->window, "catalogs-search");
  search_for (f, "zzyzx");
  wait_for_text (f, "No Results Found");
}

static void
test_replace_and_remove (Fixture *f, gconstpointer data)
{
  open_knowledge (f, "Catalogs");
  drop (f, "vendors.csv", VENDORS);
  wait_for_text (f, "Larkmoor");

  drop (f, "Vendors.csv", "Name,City\nOnly one cell\nA,B,C\n");
  answer ("Replace “Vendors”?", "Replace");
  answer ("Could Not Import", "Close");
  assert_reads (f->window, "Larkmoor");

  drop (f, "vendors.csv", "Name,City\nDuinvonk BV,Delft\n");
  answer ("Replace “vendors”?", "Replace");
  use_as_vendor_list ();
  wait_for_text (f, "IBANs are not");
  wait_for_text (f, "Delft");
  g_assert_null (find_text (f->window, "Larkmoor"));

  click (f->window, "Remove…");
  answer ("Remove “vendors”?", "Cancel");
  g_assert_cmpuint (count_catalogs (f), ==, 1);
  click (f->window, "Remove…");
  answer ("Remove “vendors”?", "Remove");
  wait_for_text (f, "No Catalogs Yet");
  g_assert_cmpuint (count_catalogs (f), ==, 0);
}

static void
test_vendor_list_is_offered (Fixture *f, gconstpointer data)
{
  GtkWidget *dialog;

  rv_fixture_set (f->project, "steps.human.review_when", "'always'");
  rv_sample_import (f->project, NULL, NULL);
  rv_fixture_advance (f->project);
  open_knowledge (f, "Catalogs");
  drop (f, "Lieferanten 2026.csv",
        "Kreditor;Firma;IBAN-Nr.;<b>Ort\n70001;Hollowmere Tools Ltd;GB29NWBK60161331926819;Hull\n");
  dialog = wait_for_form ();
  assert_reads (f->window, "No check uses this catalog");
  assert_reads (dialog, "Not chosen", "<b>Ort");
  g_assert_false (gtk_widget_is_sensitive (find_holder (dialog, GTK_TYPE_BUTTON, "Use as Vendor")));

  adw_combo_row_set_selected (ADW_COMBO_ROW (find_by_type (dialog, ADW_TYPE_COMBO_ROW)), 2);
  keep_picture (GTK_WIDGET (gtk_widget_get_root (dialog)), "vendor-list-form");
  use_as_vendor_list ();
  wait_for_text (f, "The IBAN is the one in the catalog");
  wait_until (strstr (rv_fixture_get_issues (f->project, 1), "listed_iban") != NULL);
  g_assert_cmpuint (count_catalogs (f), ==, 1);
  wait_for_text (f, "70001");
  keep_picture (f->window, "vendor-list");
}

static void
test_long_catalog (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) csv = g_string_new ("Order,Buyer\n");
  GtkWidget *table;
  GtkAdjustment *scroll;
  GListModel *rows;

  for (int i = 1; i <= 20000; i++)
    g_string_append_printf (csv, "PO-%05d,Buyer %d\n", i, i % 7);
  open_knowledge (f, "Catalogs");
  drop (f, "orders.csv", csv->str);
  wait_for_text (f, "PO-00001");
  wait_for_frames (f->window);

  table = find_by_type (f->window, GTK_TYPE_COLUMN_VIEW);
  scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (table));
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll));
  wait_for_text (f, "PO-20000");

  rows = gtk_no_selection_get_model (
      GTK_NO_SELECTION (gtk_column_view_get_model (GTK_COLUMN_VIEW (table))));
  g_assert_cmpuint (g_list_model_get_n_items (rows), ==, 20000);
  g_assert_cmpuint (rv_catalog_rows_count_loaded (RV_CATALOG_ROWS (rows)), <, 1000);
}

static void
test_lock (Fixture *f, gconstpointer data)
{
  set_locked (TRUE);
  open_knowledge (f, "Catalogs");
  wait_until (!can_press (f, "Import a Catalog"));
  drop (f, "vendors.csv", VENDORS);
  answer ("locked configuring", "Close");
  g_assert_cmpuint (count_catalogs (f), ==, 0);
  set_locked (FALSE);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/catalogs/dropped-file-is-imported-and-searched", test_import_and_search);
  add_test ("/catalogs/replacing-and-removing-ask-first", test_replace_and_remove);
  add_test ("/catalogs/list-of-vendors-is-offered-for-the-checks", test_vendor_list_is_offered);
  add_test ("/catalogs/long-one-is-read-as-it-is-scrolled", test_long_catalog);
  add_test ("/catalogs/lock-refuses-an-import", test_lock);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
