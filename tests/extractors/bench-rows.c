/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What ten times the rows cost, from the import through the rules, and how quickly an extraction
 * file past a limit is refused. Each figure is of a process of its own, in processor time. */

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/rv-template.h"
#include "exchange/rv-extraction.h"
#include "exchange/rv-import.h"
#include "extractors/rv-excesses.h"
#include "support/rv-fixture.h"
#include "support/rv-test-pdf.h"

#define ROWS_A_PAGE 40

/* In these texts, NAME and PRICE are those of a row, and SUM is that of all. */
typedef struct
{
  const char *name;
  const char *start;
  const char *row;
  const char *end;
} Format;

static const Format formats[] = {
  { "own JSON",
    "{'fields': {'vendor_name': 'Quill Inc', 'invoice_number': 'Q-7', 'invoice_date': '2026-03-04', "
    "'total': 'SUM'}, 'tables': {'line_items': [",
    "{'description': 'NAME', 'quantity': 1, 'unit_price': 'PRICE', 'amount': 'PRICE'},", "{}]}}" },
  { "Azure",
    "{'analyzeResult': {'documents': [{'fields': {'VendorName': {'content': 'Quill Inc'}, "
    "'InvoiceId': {'content': 'Q-7'}, 'InvoiceDate': {'content': '2026-03-04'}, "
    "'InvoiceTotal': {'content': 'SUM'}, 'Items': {'valueArray': [",
    "{'valueObject': {'Description': {'content': 'NAME'}, 'Quantity': {'content': '1'}, "
    "'UnitPrice': {'content': 'PRICE'}, 'Amount': {'content': 'PRICE', 'valueNumber': PRICE}}},",
    "{}]}}}]}}" },
  { "UBL",
    UBL_ROOT
    "<ID>Q-7</ID><IssueDate>2026-03-04</IssueDate><AccountingSupplierParty><Party>"
    "<PartyName><Name>Quill Inc</Name></PartyName></Party></AccountingSupplierParty>"
    "<LegalMonetaryTotal><TaxInclusiveAmount>SUM</TaxInclusiveAmount></LegalMonetaryTotal>",
    "<InvoiceLine><InvoicedQuantity>1</InvoicedQuantity><LineExtensionAmount>PRICE"
    "</LineExtensionAmount><Item><Name>NAME</Name></Item><Price><PriceAmount>PRICE</PriceAmount>"
    "</Price></InvoiceLine>",
    "</Invoice>" },
};

static const Format printed = { NULL, "Quill Inc\nInvoice no.\tQ-7\nInvoice date\t2026-03-04\n\n",
                                "NAME\t1\tPRICE\tPRICE\n", "\n\t\tTotal\tSUM\n" };

typedef struct
{
  const Format *format;
  guint n_rows;
} Job;

typedef struct
{
  double seconds;
  double megabytes;
} Cost;

static char *
write_document (const Format *format, guint n_rows)
{
  GString *text = g_string_new (format->start);
  g_autofree char *sum = g_strdup_printf ("%u.00", n_rows * (n_rows + 1) / 2);

  for (guint i = 1; i <= n_rows; i++)
    {
      g_autoptr (GString) row = g_string_new (format->row);
      g_autofree char *name = g_strdup_printf ("Nib, type N%u", i);
      g_autofree char *price = g_strdup_printf ("%u.00", i);

      if (format == &printed && i % ROWS_A_PAGE == 1)
        g_string_append_printf (text, "%sDescription\tQty\tUnit price\tAmount\n",
                                i > 1 ? "\f" : "");
      g_string_replace (row, "NAME", name, 0);
      g_string_replace (row, "PRICE", price, 0);
      g_string_append (text, row->str);
    }
  g_string_replace (g_string_append (text, format->end), "SUM", sum, 0);
  return g_strdelimit (g_string_free (text, FALSE), "'", '"');
}

static void
review (gconstpointer data)
{
  const Job *job = data;
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *lines = write_document (&printed, job->n_rows);
  g_autofree char *extraction = write_document (job->format, job->n_rows);
  g_autoptr (RvReview) result = NULL;

  rv_fixture_import_lines (fixture, lines, extraction);
  rv_fixture_advance (fixture);
  result = rv_review_open (fixture->project, 1, NULL);
  g_assert_cmpint (rv_review_get_transaction (result)->state, ==, RV_STATE_EXPORTED);
}

static void
refuse (gconstpointer data)
{
  const RvExcess *excess = data;
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (GBytes) bytes = rv_excess_write (excess);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (setrlimit (RLIMIT_AS, &(struct rlimit){ 1 << 30, 1 << 30 }), ==, 0);
  g_assert_null (rv_extraction_read (bytes, config, &error));
  rv_assert_contains (error->message, excess->cause);
}

static Cost
measure (GTestDataFunc run, gconstpointer data)
{
  pid_t child = fork ();
  struct rusage usage;
  int status;

  if (child == 0)
    {
      run (data);
      _exit (0);
    }

  g_assert_cmpint (wait4 (child, &status, 0, &usage), ==, child);
  g_assert_cmpint (status, ==, 0);
  return (Cost){ (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                     (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                 (double) usage.ru_maxrss / 1024 };
}

/* The least of three, since others' work on the machine only ever adds to it. */
static Cost
measure_review (const Format *format, guint n_rows)
{
  Cost least = { G_MAXDOUBLE };

  for (int i = 0; i < 3; i++)
    {
      Cost cost = measure (review, &(Job){ format, n_rows });

      if (cost.seconds < least.seconds)
        least = cost;
    }
  return least;
}

static void
compare_sizes (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      Cost few = measure_review (&formats[i], RV_DOCUMENT_MAX_ROWS / 10);
      Cost many = measure_review (&formats[i], RV_DOCUMENT_MAX_ROWS);

      g_test_message (
          "%s, %d to %d rows: %.2f to %.2f s (%.1f times), %.0f to %.0f MB (%.1f times)",
          formats[i].name, RV_DOCUMENT_MAX_ROWS / 10, RV_DOCUMENT_MAX_ROWS, few.seconds,
          many.seconds, many.seconds / few.seconds, few.megabytes, many.megabytes,
          many.megabytes / few.megabytes);
      if (many.seconds > 12 * few.seconds || many.megabytes > 12 * few.megabytes)
        g_test_fail ();
    }
}

static void
time_refusals (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rv_excesses); i++)
    {
      Cost cost = measure (refuse, &rv_excesses[i]);

      g_test_message ("%s, %u parts: %.2f s, %.0f MB", rv_excesses[i].cause, rv_excesses[i].count,
                      cost.seconds, cost.megabytes);
      if (cost.seconds > 2)
        g_test_fail ();
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/rows/refusals", time_refusals);
  g_test_add_func ("/rows/ten-times-as-many", compare_sizes);
  return g_test_run ();
}
