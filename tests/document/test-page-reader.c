/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What the page reader makes of files, OCR apart, and how it refuses those past its limits. */

#include <signal.h>
#include <unistd.h>

#include "core/rv-error.h"
#include "document/rv-document-text.h"
#include "document/rv-file-kind.h"
#include "document/rv-page-reader.h"
#include "store/rv-transactions.h"
#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-limits.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define PASSWORD "sésame ouvre-toi"

#define XML(total)                                                                                                                                                       \
  "<rsm:CrossIndustryInvoice xmlns:rsm='urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100'>"                                                                  \
  "<ExchangedDocument><ID>HT-1042</ID><IssueDateTime><DateTimeString format='102'>20260304</DateTimeString></IssueDateTime></ExchangedDocument>"                         \
  "<SupplyChainTradeTransaction><ApplicableHeaderTradeAgreement><SellerTradeParty><Name>Hollowmere Tools Ltd</Name></SellerTradeParty></ApplicableHeaderTradeAgreement>" \
  "<ApplicableHeaderTradeSettlement><SpecifiedTradeSettlementHeaderMonetarySummation><GrandTotalAmount>" total                                                           \
  "</GrandTotalAmount>"                                                                                                                                                  \
  "</SpecifiedTradeSettlementHeaderMonetarySummation></ApplicableHeaderTradeSettlement></SupplyChainTradeTransaction></rsm:CrossIndustryInvoice>"

static RvTestPdf *
start_sample (const char *before)
{
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *all = g_strconcat (before, lines, NULL);
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (pdf, all);
  return pdf;
}

static gint64
import_sample (RvFixture *fixture, RvArrival arrival, GError **error)
{
  g_autofree char *quoted = rv_sample_write_extraction (NULL);
  g_autofree char *json = rv_test_requote (quoted);
  g_autoptr (GBytes) extraction = g_bytes_new (json, strlen (json));
  gint64 id;

  arrival.name = "a.pdf";
  arrival.extraction_name = "a.json";
  arrival.extraction = extraction;
  id = rv_test_import (fixture->project, &arrival, 1, error);
  rv_fixture_advance (fixture);
  return id;
}

/* Returns the number of pages that are shown. */
static int
assert_exported_and_kept (RvFixture *fixture, GBytes *original)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (fixture->project, 1, NULL);
  const RvDocument *document = transaction->documents->pdata[0];
  g_autoptr (GBytes) stored = rv_project_read_file (fixture->project, document->hash, NULL);
  g_autoptr (GBytes) shown =
      rv_project_read_file (fixture->project, rv_document_get_pdf_hash (document), NULL);
  g_autoptr (RvPdf) pdf = rv_pdf_open (shown, NULL);

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_true (g_bytes_equal (stored, original));
  g_assert_cmpint (rv_pdf_get_n_pages (pdf), ==, document->n_pages);
  return document->n_pages;
}

static void
assert_nowhere_in (const char *path, const char *text)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  g_autofree char *content = NULL;
  const char *name;
  gsize length;

  if (dir == NULL && g_file_get_contents (path, &content, &length, NULL))
    g_assert_null (memmem (content, length, text, strlen (text)));
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      assert_nowhere_in (child, text);
    }
}

static void
test_user_password_is_asked_for_and_not_kept (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) plain = rv_test_pdf_finish (start_sample (""));
  g_autoptr (GBytes) locked = rv_test_pdf_encrypt (plain, PASSWORD);

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GError) error = NULL;

      import_sample (fixture, (RvArrival){ .pdf = locked, .password = i ? "guess" : NULL }, &error);
      g_assert_error (error, RV_ERROR, RV_ERROR_PASSWORD);
      rv_assert_contains (error->message,
                          i ? "a.pdf: The password is wrong" : "a.pdf: The PDF needs a password");
    }

  g_assert_cmpint (
      import_sample (fixture, (RvArrival){ .pdf = locked, .password = PASSWORD }, NULL), ==, 1);
  assert_exported_and_kept (fixture, locked);
  assert_nowhere_in (rv_project_get_dir (fixture->project), "ouvre-toi");
}

static void
test_owner_password_is_not_asked_for (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) plain = rv_test_pdf_finish (start_sample (""));
  g_autoptr (GBytes) locked = rv_test_pdf_encrypt (plain, "");

  /* It is given the password of another file of its batch. */
  g_assert_cmpint (
      import_sample (fixture, (RvArrival){ .pdf = locked, .password = PASSWORD }, NULL), ==, 1);
  assert_exported_and_kept (fixture, locked);
}

/* Nothing verifies a signature, so this one has the form but no certificate. */
static void
test_signed_pdf_is_kept_as_it_is (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvTestPdf *pdf = start_sample ("");
  g_autoptr (GBytes) bytes = NULL;

  rv_test_pdf_add_object (
      pdf,
      "<< /Type /Annot /Subtype /Widget /FT /Sig /T (seal) /Rect [0 0 0 0] /F 132 /V << /Type /Sig "
      "/Filter /Adobe.PPKLite /SubFilter /adbe.pkcs7.detached /ByteRange [0 10 20 10] /Contents <3000> >> >>");
  rv_test_pdf_extend_page (pdf, "/Annots [4 0 R]");
  rv_test_pdf_extend_catalog (pdf, "/AcroForm << /Fields [4 0 R] /SigFlags 3 >>");
  bytes = rv_test_pdf_finish (pdf);

  g_assert_cmpint (import_sample (fixture, (RvArrival){ .pdf = bytes }, NULL), ==, 1);
  assert_exported_and_kept (fixture, bytes);
}

static void
test_page_range_is_a_document (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  RvTestPdf *pdf = start_sample ("Total\t555.00\f");

  rv_test_pdf_write_lines (pdf, "\fTerms\fTotal\t666.00");
  bytes = rv_test_pdf_finish (pdf);

  import_sample (fixture, (RvArrival){ .pdf = bytes, .first_page = 2, .n_pages = 2 }, NULL);
  g_assert_cmpint (assert_exported_and_kept (fixture, bytes), ==, 2);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.first_page"), ==, "2");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.evidence.page"), ==, "1");

  import_sample (fixture, (RvArrival){ .pdf = bytes, .first_page = 4, .n_pages = 2 }, &error);
  g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
  rv_assert_contains (error->message, "only 4 pages");
}

static RvFixture *
import_with_attachment (const char *xml, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (
      pdf,
      "Hollowmere Tools Ltd\nInvoice number\tHT-1042\nInvoice date\t4 March 2026\nTotal\t119.00");
  rv_test_pdf_attach (pdf, "../factur-x.XML", xml);
  rv_fixture_import (fixture, rv_test_pdf_finish (pdf), extraction);
  return fixture;
}

static void
test_attached_einvoice_is_checked_against_the_print (void)
{
  g_autoptr (RvFixture) honest = import_with_attachment (XML ("119.00"), NULL);
  g_autoptr (RvFixture) forged = import_with_attachment (XML ("919.00"), NULL);

  rv_fixture_advance (honest);
  g_assert_cmpstr (rv_fixture_get (honest, 1, "state"), ==, "exported");
  g_assert_cmpint (rv_transactions_has_extraction (honest->project, 1, 1, NULL), ==, 1);
  rv_assert_contains (rv_fixture_get (honest, 1, "activity.0.text"), "with the e-invoice in it");

  rv_fixture_advance (forged);
  g_assert_cmpstr (rv_fixture_get_field (forged, 1, "total.value"), ==, "919.00");
  g_assert_cmpstr (rv_fixture_get_issues (forged, 1), ==, "total.not_shown");
}

static void
test_other_attachments_are_no_extraction (void)
{
  g_autofree char *cut = g_strndup (XML ("119.00"), 300);
  g_autoptr (RvFixture) other = import_with_attachment ("<order><total>1</total></order>", NULL);
  g_autoptr (RvFixture) broken = import_with_attachment (cut, NULL);
  g_autoptr (RvFixture) given =
      import_with_attachment (XML ("119.00"), "{'fields': {'total': '5.00'}}");

  g_assert_cmpint (rv_transactions_has_extraction (other->project, 1, 1, NULL), ==, 0);
  g_assert_cmpint (rv_transactions_has_extraction (broken->project, 1, 1, NULL), ==, 0);
  rv_assert_contains (rv_fixture_get (broken, 1, "activity.0.text"),
                      "The e-invoice in it cannot be read");
  rv_fixture_advance (broken);
  rv_assert_contains (rv_fixture_get_issues (broken, 1), "e-invoice");
  g_assert_cmpstr (rv_fixture_get_field (given, 1, "total.text"), ==, "5.00");
}

/* Takes the file. The next one must be read as if nothing had happened. */
static void
assert_refused (RvReadRequest request, const char *cause)
{
  g_autoptr (GBytes) good = rv_test_pdf_from_lines ("Total");
  g_autoptr (RvReadResult) next = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (rv_page_reader_read_file (&request, NULL, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
  rv_assert_contains (error->message, cause);
  g_bytes_unref (request.file);

  next = rv_page_reader_read_file (&(RvReadRequest){ good }, NULL, NULL);
  g_assert_nonnull (next);
}

static void
test_files_past_a_limit_are_refused (void)
{
  for (const RvTestExcess *excess = rv_test_excesses; excess->make != NULL; excess++)
    assert_refused ((RvReadRequest){ excess->make () }, excess->message);
}

static void
test_endless_page_is_stopped (void)
{
  assert_refused ((RvReadRequest){ rv_test_make_endless_pdf (), .seconds = 0.2 }, "too long");
}

static void
test_greedy_page_is_stopped (void)
{
  assert_refused ((RvReadRequest){ rv_test_make_greedy_pdf (), .megabytes = 200 },
                  "too much memory");
}

static void
test_broken_files_are_refused (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("Total");
  g_autoptr (GBytes) png = rv_test_scan_to_png (pdf, 20, 0);

  assert_refused ((RvReadRequest){ g_bytes_new ("", 0) }, "empty");
  assert_refused ((RvReadRequest){ g_bytes_new ("<html>", 6) }, "not a PDF");
  assert_refused ((RvReadRequest){ g_bytes_new_from_bytes (pdf, 0, 60) }, "damaged");
  assert_refused ((RvReadRequest){ g_bytes_new_from_bytes (png, 0, 70) }, "damaged");
  assert_refused ((RvReadRequest){ g_bytes_new ("II*\0\xff\xff\xff\x7f", 8) }, "damaged");
  assert_refused ((RvReadRequest){ g_bytes_new ("\xff\xd8\xff\xe1\0\0", 6) }, "damaged");
}

static void
cancel_on_second_page (const char *name, int page, int n_pages, gboolean is_scan,
                       gpointer cancellable)
{
  g_assert_cmpint (n_pages, ==, 2);
  if (page == 2)
    g_cancellable_cancel (cancellable);
}

static void
test_cancelled_import_leaves_nothing (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GBytes) pdf = rv_test_make_endless_pdf ();
  g_autofree char *files = g_build_filename (rv_project_get_dir (fixture->project), "files", NULL);
  g_autoptr (GError) error = NULL;

  import_sample (fixture,
                 (RvArrival){ .pdf = pdf,
                              .cancellable = cancellable,
                              .progress = cancel_on_second_page,
                              .progress_data = cancellable },
                 &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_nowhere_in (files, "%PDF");
}

static void
kill_children (const char *thread)
{
  g_autofree char *path = g_strdup_printf ("/proc/self/task/%s/children", thread);
  g_autofree char *children = NULL;
  g_auto (GStrv) ids = NULL;

  if (!g_file_get_contents (path, &children, NULL, NULL))
    return;

  ids = g_strsplit (g_strstrip (children), " ", -1);
  for (char **id = ids; *id != NULL; id++)
    kill ((pid_t) g_ascii_strtoll (*id, NULL, 10), SIGKILL);
}

/* Readers are the only children of this process. */
static void
crash_reader (int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  const char *thread;

  while ((thread = g_dir_read_name (threads)) != NULL)
    kill_children (thread);
}

static void
test_crash_of_the_reader_is_an_error (void)
{
  assert_refused ((RvReadRequest){ rv_test_make_endless_pdf (), .progress = crash_reader },
                  "The page reader stopped");
}

static void
test_stored_reading_equals_a_fresh_one (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_finish (start_sample ("Grüße €\f\f"));
  g_autoptr (RvReadResult) read = rv_page_reader_read_file (&(RvReadRequest){ pdf }, NULL, NULL);
  g_autoptr (RvDocumentText) fresh = rv_test_pdf_read_text (pdf, NULL);
  g_autoptr (GBytes) saved = rv_document_text_save (fresh);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (saved, 0, g_bytes_get_size (saved) / 2);

  g_assert_true (g_bytes_equal (read->text, saved));
  g_assert_null (read->rendition);
  g_assert_null (rv_document_text_load (cut, NULL));
}

static void
test_kind_is_told_by_content (void)
{
  g_autoptr (GBytes) mailed = g_bytes_new ("\r\n%PDF-1.7", 10);
  g_autoptr (GBytes) json = g_bytes_new ("{\"a\": 1}", 8);

  g_assert_cmpint (rv_file_kind_of_bytes (mailed), ==, RV_FILE_PDF);
  g_assert_cmpint (rv_file_kind_of_bytes (json), ==, RV_FILE_UNKNOWN);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/page-reader/user-password-is-asked-for-and-not-kept",
                    test_user_password_is_asked_for_and_not_kept);
  rv_test_add_func ("/page-reader/owner-password-is-not-asked-for",
                    test_owner_password_is_not_asked_for);
  rv_test_add_func ("/page-reader/signed-pdf-is-kept-as-it-is", test_signed_pdf_is_kept_as_it_is);
  rv_test_add_func ("/page-reader/page-range-is-a-document", test_page_range_is_a_document);
  rv_test_add_func ("/page-reader/attached-einvoice-is-checked-against-the-print",
                    test_attached_einvoice_is_checked_against_the_print);
  rv_test_add_func ("/page-reader/other-attachments-are-no-extraction",
                    test_other_attachments_are_no_extraction);
  rv_test_add_func ("/page-reader/files-past-a-limit-are-refused",
                    test_files_past_a_limit_are_refused);
  rv_test_add_func ("/page-reader/endless-page-is-stopped", test_endless_page_is_stopped);
  rv_test_add_func ("/page-reader/greedy-page-is-stopped", test_greedy_page_is_stopped);
  rv_test_add_func ("/page-reader/broken-files-are-refused", test_broken_files_are_refused);
  rv_test_add_func ("/page-reader/cancelled-import-leaves-nothing",
                    test_cancelled_import_leaves_nothing);
  rv_test_add_func ("/page-reader/crash-of-the-reader-is-an-error",
                    test_crash_of_the_reader_is_an_error);
  rv_test_add_func ("/page-reader/stored-reading-equals-a-fresh-one",
                    test_stored_reading_equals_a_fresh_one);
  rv_test_add_func ("/page-reader/kind-is-told-by-content", test_kind_is_told_by_content);
  return g_test_run ();
}
