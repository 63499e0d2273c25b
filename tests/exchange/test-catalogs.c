/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "exchange/rv-catalog-import.h"
#include "support/rv-fixture.h"

#define VENDORS                                                                                    \
  "Vendor Name;IBAN;City\n"                                                                        \
  "Larkmoor Office Supplies Ltd;GB29 NWBK 6016 1331 9268 19;Leeds\n"                               \
  "Kranichtal Bürobedarf GmbH & Co. KG;DE89370400440532013000;Köln\n"                            \
  "Brumeval Frères S.à r.l.;FR1420041010050500013M02606;Lyon\n"                                  \
  "Larkmoor Office Supplies Inc.;;Boston\n"                                                        \
  "Wrenhollow Office Supplies Ltd;;York\n"                                                         \
  "Leeds Timber;;Hull\n"                                                                           \
  "Studio A;;Hull\n"                                                                               \
  "SAS AB;;Solna\n"                                                                                \
  "Северный ветер;;Омск\n"

typedef struct
{
  RvFixture *fixture;
  RvProject *project;
  char *folder;
} Fixture;

static gboolean
try_import (Fixture *f, const char *name, const char *text, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GFile) file =
      g_file_new_build_filename (rv_project_get_dir (f->project), "in.csv", NULL);
  g_autoptr (RvCatalog) catalog = NULL;

  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));
  catalog = rv_catalog_import (f->project, name, file, cancellable, error);
  return catalog != NULL;
}

static void
import (Fixture *f, const char *text)
{
  g_autoptr (GError) error = NULL;

  try_import (f, "vendors", text, NULL, &error);
  g_assert_no_error (error);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->fixture = rv_fixture_new ();
  f->project = f->fixture->project;
  f->folder = g_build_filename (rv_project_get_dir (f->project), "catalogs", NULL);
  import (f, VENDORS);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  rv_fixture_free (f->fixture);
  g_free (f->folder);
}

/* Takes @rows. */
static void
assert_ids (JsonArray *rows, const char *expected)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  g_assert_nonnull (rows);
  for (guint i = 0; i < rv_json_length (rows); i++)
    g_string_append_printf (ids, "%s%d", i > 0 ? " " : "",
                            (int) rv_json_int (rv_json_object_at (rows, i), "id", 0));
  g_assert_cmpstr (ids->str, ==, expected);
  json_array_unref (rows);
}

static guint
count_files (Fixture *f)
{
  g_autoptr (GDir) dir = g_dir_open (f->folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

static void
test_columns_are_named_alike (Fixture *f, gconstpointer data)
{
  g_autoptr (RvCatalog) catalog = NULL;
  g_autofree char *columns = NULL;

  import (f, "VAT ID,vendorName, Straße (Nr.) ,#,rowid,\"Due\nDate\"\n1,2,3,4,5,6\n");
  catalog = rv_catalogs_get (f->project, "VENDORS", NULL);
  columns = g_strjoinv (" ", catalog->columns);

  g_assert_cmpstr (columns, ==, "vat_id vendor_name strasse_nr column_4 rowid due_date");
  g_assert_cmpstr (catalog->titles[2], ==, "Straße (Nr.)");
  g_assert_cmpstr (catalog->name, ==, "vendors");
  g_assert_cmpstr (catalog->source, ==, "in.csv");
  g_assert_cmpint (catalog->n_rows, ==, 1);
}

static void
test_rows_are_browsed_by_page (Fixture *f, gconstpointer data)
{
  g_autoptr (JsonArray) rows = rv_catalogs_browse (f->project, "vendors", 3, 1, NULL);
  g_autofree char *json = rv_json_print_array (rows, FALSE);

  g_assert_cmpstr (
      g_strdelimit (json, "\"", '\''), ==,
      "[{'id':4,'values':{'vendor_name':'Larkmoor Office Supplies Inc.','iban':'','city':'Boston'}}]");
  assert_ids (rv_catalogs_browse (f->project, "vendors", 7, 5, NULL), "8 9");
  assert_ids (rv_catalogs_browse (f->project, "vendors", G_MAXINT64, 5, NULL), "");
}

static void
test_look_up_is_exact (Fixture *f, gconstpointer data)
{
  static const char *const cases[][3] = {
    { "iban", "gb29nwbk60161331926819", "1" },
    { "IBAN", "DE89 3704-0044 0532 0130 00", "2" },
    { "iban", "DE89370400440532013001", "" },
    { "iban", "", "" },
    { "iban", " - ", "" },
    { "Vendor Name", "LARKMOOR OFFICE SUPPLIES, LTD.", "1" },
    { "vendor_name", "Larkmoor Office Supplies", "" },
    { "vendor_name", "Leeds", "" },
    { "city", "hull", "6 7" },
    { "city", "KO\xcc\x88LN", "2" },
    { "city", "Koln", "" },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_ids (rv_catalogs_look_up (f->project, "vendors", cases[i][0], cases[i][1], 10, NULL),
                cases[i][2]);
  assert_ids (rv_catalogs_look_up (f->project, "vendors", "city", "Hull", 1, NULL), "6");

  g_assert_null (rv_catalogs_look_up (f->project, "vendors", "town", "Hull", 1, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_NOT_FOUND);
  rv_assert_contains (error->message, "vendor_name, iban, city");
}

static void
test_search_finds_what_was_meant (Fixture *f, gconstpointer data)
{
  static const struct
  {
    const char *query;
    gint64 id;
    gboolean is_same;
  } cases[] = {
    { "Larkmoor Office Supplies Ltd", 1, TRUE },
    { "larkmoor office supplies inc", 4, TRUE },
    { "Supplies, Office: Larkmoor Limited", 1, TRUE },
    { "Larkmor Ofice Supplies", 1, TRUE },
    { "Larkm0or Office Supplies", 1, TRUE },
    { "Lark Moor Office Supplies", 1, TRUE },
    { "Kranichtal Buerobedarf", 2, TRUE },
    { "BRUMEVAL FRERES SARL", 3, TRUE },
    { "de89 3704 0044 0532 0130 00", 2, TRUE },
    { "GB29NWBK60161331926819", 1, TRUE },
    { "SAS", 8, TRUE },
    { "северный ветр", 9, TRUE },
    { "GB29NWBK60161331926818", 1, FALSE },
    { "FR14", 3, FALSE },
    { "Larkmoor Office Supplies UK", 1, FALSE },
    { "Wrenh", 5, FALSE },
    { "Larkmoor Boston", 4, FALSE },
    { "Duinvonk Office Supplies Ltd", 1, FALSE },
    { "Studio B", 7, FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonArray) rows =
          rv_catalogs_search (f->project, "vendors", NULL, cases[i].query, 5, NULL);
      double likeness = rv_json_double (rv_json_object_at (rows, 0), "likeness", -1);

      g_test_message ("%s: %.2f", cases[i].query, likeness);
      g_assert_cmpint (rv_json_int (rv_json_object_at (rows, 0), "id", 0), ==, cases[i].id);
      g_assert_cmpint (likeness >= RV_CATALOG_SAME_NAME, ==, cases[i].is_same);
      g_assert_cmpfloat (likeness, <=, 1);
    }

  assert_ids (
      rv_catalogs_search (f->project, "vendors", NULL, "Larkmoor Office Supplies Inc", 5, NULL),
      "4 1 5");
  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "Leeds", 5, NULL), "1 6");
  assert_ids (rv_catalogs_search (f->project, "vendors", "vendor_name", "Leeds", 5, NULL), "6");
  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "Copperfen Ltd", 5, NULL), "");
}

static void
test_query_is_text (Fixture *f, gconstpointer data)
{
  static const char *const queries[] = { "",          "\"",  "*",
                                         "c0: NEAR(", "AND", "'; DROP TABLE rows",
                                         "$ #",       "\xff" };

  for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
    {
      assert_ids (rv_catalogs_search (f->project, "vendors", NULL, queries[i], 5, NULL), "");
      assert_ids (rv_catalogs_look_up (f->project, "vendors", "city", queries[i], 5, NULL), "");
    }
  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "\"Leeds\" NOT Timber*", 1, NULL),
              "6");
}

/* Far more rows share its words than a search ever ranks. */
static void
test_common_words_do_not_hide_a_row (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("name\n");

  for (int i = 0; i < 2000; i++)
    g_string_append_printf (text, "Smith Consulting Branch %d\n", i);
  import (f, g_string_append (text, "Smith Consulting Ltd\n")->str);

  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "Consulting Smith", 1, NULL),
              "2001");
  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "Smiht Consluting", 1, NULL),
              "2001");
  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "Smyth Branch 1500", 1, NULL),
              "1501");
}

static void
test_any_one_slip_is_forgiven (Fixture *f, gconstpointer data)
{
  static const char *const words[] = { "Lyon", "Solna", "Boston" };
  static const char *const ids[] = { "3", "8", "4" };

  for (guint w = 0; w < G_N_ELEMENTS (words); w++)
    for (guint at = 0; words[w][at] != '\0'; at++)
      {
        const char *word = words[w];
        g_autoptr (GString) lost = g_string_erase (g_string_new (word), at, 1);
        g_autoptr (GString) added = g_string_insert_c (g_string_new (word), at, 'q');
        g_autoptr (GString) changed = g_string_overwrite (g_string_new (word), at, "q");
        g_autoptr (GString) swapped =
            g_string_insert_c (g_string_new (lost->str), at > 0 ? at - 1 : 0, word[at]);
        const GString *slips[] = { lost, added, changed, swapped };

        for (guint i = 0; i < G_N_ELEMENTS (slips); i++)
          assert_ids (rv_catalogs_search (f->project, "vendors", "city", slips[i]->str, 1, NULL),
                      ids[w]);
      }
}

static void
test_failed_import_keeps_the_old_rows (Fixture *f, gconstpointer data)
{
  static const char *const cases[][3] = {
    { "vendors", "a,b\n1,2\n3\n", "Line 3" },
    { "vendors", "Title\nVAT ID,vat-id\n1,2\n3,4\n", "line 2 has the same column twice" },
    { "vendors", "a,b\n", "no rows" },
    { " ", "a,b\n1,2\n", "name" },
  };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (try_import (f, cases[i][0], cases[i][1], NULL, &error));
      g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
      rv_assert_contains (error->message, cases[i][2]);
    }
  g_cancellable_cancel (cancellable);
  g_assert_false (try_import (f, "vendors", "a,b\n1,2\n", cancellable, NULL));

  assert_ids (rv_catalogs_look_up (f->project, "vendors", "city", "Lyon", 5, NULL), "3");
  g_assert_cmpuint (count_files (f), ==, 1);
}

static gpointer
replace_thread (gpointer data)
{
  Fixture own = { .project = rv_project_open (data, RV_PROJECT_EXISTING, NULL) };

  for (int i = 0; i < 10; i++)
    import (&own, i % 2 == 0 ? "city\nHull\nHull\n" : VENDORS);
  rv_project_close (own.project);
  return NULL;
}

static void
test_readers_never_see_half_a_catalog (Fixture *f, gconstpointer data)
{
  gint64 stamp = rv_project_get_stamp (f->project);
  GThread *thread =
      g_thread_new ("replace", replace_thread, (char *) rv_project_get_dir (f->project));

  for (int i = 0; i < 500; i++)
    {
      g_autoptr (JsonArray) rows =
          rv_catalogs_look_up (f->project, "vendors", "city", "Hull", 5, NULL);

      g_assert_cmpuint (rv_json_length (rows), ==, 2);
    }
  g_thread_join (thread);
  g_assert_cmpint (rv_project_get_stamp (f->project), !=, stamp);
}

static void
test_nothing_is_left_behind (Fixture *f, gconstpointer data)
{
  g_autofree char *draft = g_build_filename (f->folder, "draft-killed", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (draft, "", -1, NULL));
  import (f, VENDORS);
  g_assert_true (rv_catalogs_remove (f->project, "Vendors", NULL));
  g_assert_cmpuint (count_files (f), ==, 0);

  g_assert_false (rv_catalogs_remove (f->project, "vendors", NULL));
  g_assert_null (rv_catalogs_search (f->project, "vendors", NULL, "Leeds", 1, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static void
test_damaged_catalog_is_listed_and_replaced (Fixture *f, gconstpointer data)
{
  g_autofree char *path = g_build_filename (f->folder, "1.db", NULL);
  g_autoptr (GPtrArray) catalogs = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (path, "Not a database at all.", -1, NULL));
  g_assert_null (rv_catalogs_search (f->project, "vendors", NULL, "Leeds", 1, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_STORAGE);

  catalogs = rv_catalogs_list (f->project, NULL);
  g_assert_cmpuint (catalogs->len, ==, 1);
  g_assert_null (((RvCatalog *) catalogs->pdata[0])->columns[0]);

  import (f, VENDORS);
  assert_ids (rv_catalogs_search (f->project, "vendors", NULL, "Leeds", 1, NULL), "1");
}

#define add_test(path, function) g_test_add (path, Fixture, NULL, set_up, function, tear_down)

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/catalogs/columns-are-named-alike", test_columns_are_named_alike);
  add_test ("/catalogs/rows-are-browsed-by-page", test_rows_are_browsed_by_page);
  add_test ("/catalogs/look-up-is-exact", test_look_up_is_exact);
  add_test ("/catalogs/search-finds-what-was-meant", test_search_finds_what_was_meant);
  add_test ("/catalogs/query-is-text", test_query_is_text);
  add_test ("/catalogs/common-words-do-not-hide-a-row", test_common_words_do_not_hide_a_row);
  add_test ("/catalogs/any-one-slip-is-forgiven", test_any_one_slip_is_forgiven);
  add_test ("/catalogs/failed-import-keeps-the-old-rows", test_failed_import_keeps_the_old_rows);
  add_test ("/catalogs/readers-never-see-half-a-catalog", test_readers_never_see_half_a_catalog);
  add_test ("/catalogs/nothing-is-left-behind", test_nothing_is_left_behind);
  add_test ("/catalogs/damaged-catalog-is-listed-and-replaced",
            test_damaged_catalog_is_listed_and_replaced);

  return g_test_run ();
}
