/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <sqlite3.h>

#include "core/rv-json.h"
#include "store/rv-catalog-file-private.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

#define VENDOR "Hollowmere Tools Ltd"
#define PRINTED "DE89 3704 0044 0532 0130 00"
#define OTHER "GB29 NWBK 6016 1331 9268 19"

static char *out;
static char *err;

static int
run (RvFixture *fixture, const char *command)
{
  g_autofree char *arguments =
      g_strdup_printf ("--project %s %s", rv_project_get_dir (fixture->project), command);

  return rv_program_run (arguments, &out, &err);
}

/* With the sample invoice waiting for a person. */
static RvFixture *
open_waiting (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.human.review_when", "'always'");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
write_list (const char *csv)
{
  rv_program_write_file ("list", ".csv", csv, -1);
}

#define assert_iban_differs(fixture)                                                               \
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues"), "the catalog has " OTHER)
#define assert_no_issue(fixture) g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "")

static void
test_columns_are_matched_by_title (void)
{
  static const char *const cases[][2] = {
    { "Vendor Name,IBAN", "{'name':['vendor_name'],'iban':['iban']}" },
    { "Supplier,Bank account", "{'name':['supplier'],'iban':['bank_account']}" },
    { "Kreditor,Firmenname,IBAN-Nr.", "{'name':['firmenname'],'iban':['iban_nr']}" },
    { "Lieferant,Bankkonto,IBAN", "{'name':['lieferant'],'iban':['iban']}" },
    { "RAISON SOCIALE,N° IBAN", "{'name':['raison_sociale'],'iban':['n_iban']}" },
    { "Leverancier,Rekeningnummer", "{'name':['leverancier'],'iban':['rekeningnummer']}" },
    { "Razón social,Cuenta bancaria", "{'name':['razon_social'],'iban':['cuenta_bancaria']}" },
    { "Ragione sociale,Codice IBAN", "{'name':['ragione_sociale'],'iban':['codice_iban']}" },
    { "Company name,Name,IBAN 2,IBAN,Old IBAN",
      "{'name':['company_name','name'],'iban':['iban','iban_2']}" },
    { "Vendor Name,IBAN/Account No", "{'name':['vendor_name'],'iban':['iban_account_no']}" },
    { "Kreditor,Firma,Our IBAN", "{}" },
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *row = g_ascii_strup (cases[i][0], -1);
      g_autofree char *csv = g_strconcat (cases[i][0], "\n1", row, "\n", NULL);
      g_autofree char *expected = rv_test_requote (cases[i][1]);
      g_autoptr (RvCatalog) catalog = NULL;
      g_autoptr (JsonObject) object = NULL;
      g_autofree char *uses = NULL;

      rv_fixture_add_catalog (fixture, "vendors", csv);
      catalog = rv_catalogs_get (fixture->project, "vendors", NULL);
      object = rv_catalog_to_json (catalog);
      uses = rv_json_print_object (rv_json_object (object, "uses"), FALSE);
      g_assert_cmpstr (uses, ==, expected);
    }
}

static void
test_import_renews_the_issues_of_what_waits (void)
{
  g_autoptr (RvFixture) fixture = open_waiting ();

  write_list ("Vendor Name,Bank account\n" VENDOR "," OTHER "\n");
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv"), ==, 0);
  g_assert_cmpstr (err, ==, "");
  assert_iban_differs (fixture);

  g_assert_cmpint (run (fixture, "catalog remove vendors"), ==, 0);
  assert_no_issue (fixture);
}

static void
test_catalog_from_before_choices_needs_no_new_import (void)
{
  g_autoptr (RvFixture) fixture = open_waiting ();
  g_autofree char *path = rv_catalog_file_get_path (fixture->project, 1);
  sqlite3 *handle;

  rv_fixture_add_catalog (fixture, "vendors", "Vendor Name,Account\n" VENDOR "," OTHER "\n");
  g_assert_cmpint (sqlite3_open (path, &handle), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (handle, "DROP TABLE choices", NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (handle);

  rv_fixture_run (fixture);
  assert_iban_differs (fixture);
}

static void
test_columns_keep_their_own_names (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_add_catalog (fixture, "vendors", "Vendor Name,IBAN\n" VENDOR "," PRINTED "\n");
  rv_fixture_set (fixture, "rules.own",
                  "{\"class\": \"invoice\", \"must_be_checked\": true, \"expression\": "
                  "\"from_catalog('vendors', 'vendor_name', 'vendor_name', vendor_name) == "
                  "vendor_name\"}");
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_advance (fixture);
  assert_no_issue (fixture);

  g_assert_cmpint (run (fixture, "catalog look-up vendors name '" VENDOR "' --json"), ==, 0);
  rv_assert_contains (out, "\"vendor_name\"");
  rv_assert_lacks (out, "\"name\"");
}

static void
test_any_iban_of_a_row_is_the_vendors (void)
{
  g_autoptr (RvFixture) fixture = open_waiting ();

  rv_fixture_add_catalog (fixture, "vendors", "Name,IBAN,IBAN 2\n" VENDOR "," OTHER "," PRINTED);
  rv_fixture_run (fixture);
  assert_no_issue (fixture);
  g_assert_cmpint (run (fixture, "catalog search vendors Hollowmere"), ==, 0);
  g_assert_true (strchr (out, '\n') == strrchr (out, '\n'));

  rv_fixture_add_catalog (fixture, "vendors", "Name,IBAN,IBAN 2\n" VENDOR ",," OTHER);
  rv_fixture_run (fixture);
  assert_iban_differs (fixture);
}

static void
test_unclear_columns_are_asked_for_and_remembered (void)
{
  g_autoptr (RvFixture) fixture = open_waiting ();

  write_list ("Kreditor,Firma,Zahlweg\n70001," VENDOR "," OTHER "\n70002,Mill,Scheck\n");
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv"), ==, 0);
  rv_assert_contains (err, "--columns name=COLUMN");
  rv_assert_contains (err, "--columns iban=COLUMN");

  g_assert_cmpint (run (fixture, "catalog import vendors list.csv --columns name=Ort"), ==, 1);
  rv_assert_contains (err, "It has: kreditor, firma, zahlweg");
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv --columns Firma"), ==, 1);
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv --columns name="), ==, 1);
  g_assert_cmpint (run (fixture, "catalog import other list.csv --columns name=Firma"), ==, 1);

  g_assert_cmpint (run (fixture, "catalog use vendors --columns name=Firma,iban="), ==, 0);
  g_assert_cmpstr (err, ==, "");
  assert_no_issue (fixture);
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv --columns iban=Zahlweg"), ==, 0);
  assert_iban_differs (fixture);

  write_list ("Zahlweg,Kreditor,Firma\n" PRINTED ",70001," VENDOR "\n");
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv"), ==, 0);
  g_assert_cmpstr (err, ==, "");
  assert_no_issue (fixture);
}

static void
test_list_of_another_name_is_offered (void)
{
  g_autoptr (RvFixture) fixture = open_waiting ();

  write_list ("Lieferant;IBAN\n" VENDOR ";" OTHER "\n");
  g_assert_cmpint (run (fixture, "catalog import Lieferanten list.csv"), ==, 0);
  rv_assert_contains (err, "catalog use");
  g_assert_cmpint (run (fixture, "catalog use Lieferanten"), ==, 0);
  assert_iban_differs (fixture);
  g_assert_cmpint (run (fixture, "catalog show Lieferanten"), ==, 1);

  rv_fixture_set (fixture, "rules.own",
                  "{\"expression\": \"has_catalog(\\\"suppliers\\\", \\\"iban\\\")\"}");
  g_assert_cmpint (run (fixture, "catalog import suppliers list.csv"), ==, 0);
  g_assert_cmpint (run (fixture, "catalog use suppliers"), ==, 0);
  g_assert_cmpint (run (fixture, "catalog show suppliers"), ==, 0);
}

static void
test_workbook_is_refused_as_such (void)
{
  static const char *const starts[] = {
    "PK\3\4\x14\x08[Content_Types].xml\x9c\xffPK\3\4xl/workbook.xml",
    "PK\3\4\x14mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
    "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "<html>\n<table>\n<tr><td>Name</td></tr>\n</table>\n",
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      write_list (starts[i]);
      g_assert_cmpint (run (fixture, "catalog import vendors list.csv"), ==, 1);
      rv_assert_contains (err, "spreadsheet workbook");
      rv_assert_contains (err, "“CSV UTF-8”");
    }
}

static void
test_ibans_are_found_by_content (void)
{
  g_autoptr (RvFixture) fixture = open_waiting ();

  write_list ("Vendor Name,Ledger,Account,Old account\nMill,4400,,\nForge,4400,,\n" VENDOR
              ",4410," OTHER "," PRINTED "\n");
  g_assert_cmpint (run (fixture, "catalog import list list.csv"), ==, 0);
  rv_assert_contains (err, "catalog use");
  g_assert_cmpint (run (fixture, "catalog use list"), ==, 0);
  g_assert_cmpstr (err, ==, "");
  rv_assert_contains (out, "  account serves as iban");
  assert_iban_differs (fixture);
}

static void
test_contact_under_name_hides_no_vendor (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.human.review_when", "'always'");
  rv_fixture_set (fixture, "rules.own",
                  "{\"class\": \"invoice\", \"must_be_checked\": true, \"expression\": "
                  "\"from_catalog('vendors', 'name', 'vendor_name', vendor_name) == 'Ann Reed' and "
                  "in_catalog('vendors', 'name', 'Ann Reed')\"}");
  rv_fixture_add_catalog (fixture, "vendors",
                          "Name,Vendor Name,IBAN\nAnn Reed," VENDOR "," PRINTED);
  rv_sample_import (fixture, NULL, NULL);
  rv_fixture_advance (fixture);
  assert_no_issue (fixture);

  write_list ("Name,Company,Kreditor,IBAN\nAnn Reed," VENDOR ",70001," OTHER);
  g_assert_cmpint (run (fixture, "catalog import vendors list.csv"), ==, 0);
  rv_assert_contains (out, "company serves as name");
  rv_assert_lacks (out, "kreditor serves");
  assert_iban_differs (fixture);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/vendor-list/columns-are-matched-by-title", test_columns_are_matched_by_title);
  g_test_add_func ("/vendor-list/import-renews-the-issues-of-what-waits",
                   test_import_renews_the_issues_of_what_waits);
  g_test_add_func ("/vendor-list/catalog-from-before-choices-needs-no-new-import",
                   test_catalog_from_before_choices_needs_no_new_import);
  g_test_add_func ("/vendor-list/columns-keep-their-own-names", test_columns_keep_their_own_names);
  g_test_add_func ("/vendor-list/any-iban-of-a-row-is-the-vendors",
                   test_any_iban_of_a_row_is_the_vendors);
  g_test_add_func ("/vendor-list/unclear-columns-are-asked-for-and-remembered",
                   test_unclear_columns_are_asked_for_and_remembered);
  g_test_add_func ("/vendor-list/list-of-another-name-is-offered",
                   test_list_of_another_name_is_offered);
  g_test_add_func ("/vendor-list/workbook-is-refused-as-such", test_workbook_is_refused_as_such);
  g_test_add_func ("/vendor-list/ibans-are-found-by-content", test_ibans_are_found_by_content);
  g_test_add_func ("/vendor-list/contact-under-name-hides-no-vendor",
                   test_contact_under_name_hides_no_vendor);
  return g_test_run ();
}
