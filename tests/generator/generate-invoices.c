/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* generate-invoices DIR SEED COUNT writes fictional invoices as NAME.pdf and NAME.truth.json. */

#include "generator/rv-generated-invoice.h"

/* Sets with different seeds have no invoice in common. */
#define MOST_INVOICES 10000
#define SEEDS_PER_SET 100000

static gboolean
save (const char *dir, const RvGeneratedInvoice *invoice, GError **error)
{
  g_autoptr (JsonObject) truth = rv_generated_invoice_to_truth (invoice);
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), truth);
  g_autofree char *json = json_to_string (root, TRUE);
  g_autofree char *pdf_path = g_strdup_printf ("%s/%s.pdf", dir, invoice->name);
  g_autofree char *truth_path = g_strdup_printf ("%s/%s.truth.json", dir, invoice->name);

  return g_file_set_contents (pdf_path, g_bytes_get_data (invoice->pdf, NULL),
                              (gssize) g_bytes_get_size (invoice->pdf), error) &&
         g_file_set_contents (truth_path, json, -1, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  guint64 set;
  guint64 count;

  if (argc != 4 ||
      !g_ascii_string_to_unsigned (argv[2], 10, 0, G_MAXUINT32 / SEEDS_PER_SET - 1, &set, NULL) ||
      !g_ascii_string_to_unsigned (argv[3], 10, 1, MOST_INVOICES, &count, NULL) ||
      g_mkdir_with_parents (argv[1], 0777) != 0)
    {
      g_printerr ("Usage: generate-invoices DIR SEED COUNT\n");
      return 2;
    }

  for (guint32 seed = set * SEEDS_PER_SET; count > 0; seed++)
    {
      g_autoptr (RvGeneratedInvoice) invoice = rv_generated_invoice_new (seed);

      if (invoice == NULL)
        continue;
      if (!save (argv[1], invoice, &error))
        {
          g_printerr ("%s\n", error->message);
          return 1;
        }
      count--;
    }
  return 0;
}
