/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What a document as a whole tells about the dates in it. */

#include "core/rv-template.h"
#include "evidence/rv-evidence.h"

#define US_INVOICE "Invoice\nInvoice date\t03/04/2026\n12 Elm Street\nDayton, OH 45402\n"

/* Lays @lines out without a PDF, so that they need no font. */
static RvDocumentText *
lay_out (const char *lines)
{
  g_auto (RvPageText) page = { 595, 842, .glyphs = g_array_new (FALSE, FALSE, sizeof (RvGlyph)) };
  RvDocumentText *text = rv_document_text_new ();
  double x = 60;
  double y = 80;

  for (const char *p = lines; *p != '\0'; p = g_utf8_next_char (p))
    {
      RvGlyph glyph = { g_utf8_get_char (p), { x, y, x + 5, y + 10 }, TRUE };

      g_array_append_val (page.glyphs, glyph);
      x = *p == '\n' ? 60 : *p == '\t' ? 280 : x + 5;
      y += *p == '\n' ? 16 : 0;
    }
  rv_document_text_add_page (text, &page);
  return text;
}

/* The page has one date by the label of the date of issue. @expected has its one or two readings.
 */
static void
assert_date (const char *lines, const char *expected)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (RvDocumentText) text = lay_out (lines);
  const RvClass *klass = config->classes->pdata[0];
  g_autoptr (RvEvidence) evidence = rv_evidence_new (text, klass, config->conventions);
  GPtrArray *anchors =
      rv_anchors_get (rv_evidence_get_anchors (evidence),
                      rv_class_find_field_with_role (klass, RV_FIELD_ROLE_ISSUE_DATE));
  const RvSpan *span = anchors->len == 1 ? ((RvAnchor *) anchors->pdata[0])->span : NULL;
  g_autofree char *found =
      span != NULL ? g_strjoin (" or ", span->match.value, span->match.other, NULL) : NULL;

  g_assert_cmpstr (found, ==, expected);
}

static void
test_continental_languages (void)
{
  assert_date ("Faktura\nSprzedawca\nData wystawienia\t03/04/2026", "2026-04-03");
  assert_date ("Számla\nSzámla kelte\t03/04/2026", "2026-04-03");
  assert_date ("Invoice\nInvoice date\t03/04/2026", "2026-04-03 or 2026-03-04");
}

static void
test_united_states (void)
{
  assert_date (US_INVOICE "Total\t$120.00", "2026-03-04");
  assert_date (US_INVOICE "Total\t120.00", "2026-04-03 or 2026-03-04");
  assert_date (US_INVOICE "Total\t$120.00\nVAT number\tGB123456789", "2026-04-03 or 2026-03-04");
  assert_date (US_INVOICE "Total\t$120.00\nDue date\t24/04/2026", "2026-04-03");
}

static void
test_month_of_two_languages (void)
{
  assert_date ("Faktura\nSprzedawca\nData wystawienia\t3 listopada 2026", "2026-11-03");
  assert_date ("Račun\nDatum izdavanja\t3. listopada 2026.\nRok plaćanja", "2026-10-03");
}

static void
test_buddhist_years (void)
{
  assert_date ("Invoice date\t17/03/69\nTotal\tTHB 120.00", "2026-03-17");
  assert_date ("Invoice date\t17/03/69\nTotal\t120.00", NULL);
}

static void
test_japanese (void)
{
  assert_date ("請求書\n請求日2026年3月17日", "2026-03-17");
  assert_date ("請求書\n請求日26/03/17", "2026-03-17 or 2017-03-26");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/conventions/continental-languages-put-the-day-first",
                   test_continental_languages);
  g_test_add_func ("/conventions/us-address-and-dollars-put-the-month-first", test_united_states);
  g_test_add_func ("/conventions/the-language-settles-a-month", test_month_of_two_languages);
  g_test_add_func ("/conventions/baht-make-a-short-year-buddhist", test_buddhist_years);
  g_test_add_func ("/conventions/japanese-label-needs-no-space", test_japanese);
  return g_test_run ();
}
