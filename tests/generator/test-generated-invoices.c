/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The witnesses and Extract on generated invoices of every country and layout. The shares here
 * guard against regressions, and say nothing of how well real documents are read. */

#include "config.h"

#include "core/rv-text.h"
#include "evidence/rv-evidence-fixture.h"
#include "extract/rv-filling.h"
#include "generator/rv-generated-invoice.h"

#define N_SEEDS 70

typedef struct
{
  int n_invoices;
  int n_borne_out; /* invoices of which all true values are */
  int n_values;
  int n_extracted; /* rightly */
  int n_confident;
  int n_confident_and_right;
} Tally;

static RvStanding
weigh (const Fixture *fixture, const char *name, const char *value)
{
  RvSlot slot = get_slot (fixture, name);
  RvHypothesis hypothesis = rv_hypothesis_make (fixture->assessor, &slot, value);

  return rv_witnesses_weigh (&hypothesis, NULL);
}

/* A name may come without its legal form. */
static gboolean
is_right (const RvGeneratedInvoice *invoice, const RvPrintedValue *truth, const char *value)
{
  g_autofree char *found = rv_text_fold (value != NULL ? value : "", RV_FOLD_PUNCTUATION);
  g_autofree char *wanted = rv_text_fold (truth->canonical, RV_FOLD_PUNCTUATION);

  if (value == NULL)
    return FALSE;
  if (truth->kind == RV_PRINTED_NAME)
    return strstr (found, wanted) != NULL || strstr (wanted, found) != NULL;
  return g_str_equal (found, wanted) ||
         (g_str_equal (truth->name, "total") && g_strcmp0 (value, invoice->other_total) == 0);
}

static void
try_decoys (const RvGeneratedInvoice *invoice, const Fixture *fixture, const RvPrintedValue *truth,
            GPtrArray *decoys)
{
  for (guint i = 0; i < decoys->len; i++)
    {
      const RvPrintedValue *decoy = decoys->pdata[i];

      if (decoy->kind == truth->kind && !is_right (invoice, truth, decoy->canonical) &&
          rv_standing_is_borne_out (weigh (fixture, truth->name, decoy->canonical)))
        g_test_fail_printf ("%s: its %s, %s, is borne out as %s", invoice->name, decoy->name,
                            decoy->canonical, truth->name);
    }
}

static void
weigh_truth (const RvGeneratedInvoice *invoice, const Fixture *fixture, Tally *tally)
{
  gboolean are_all_borne_out = TRUE;

  for (guint i = 0; i < invoice->fields->len; i++)
    {
      const RvPrintedValue *truth = invoice->fields->pdata[i];
      RvSlot slot = get_slot (fixture, truth->name);

      if (slot.value->value == NULL ||
          !rv_standing_is_borne_out (weigh (fixture, truth->name, slot.value->value)))
        {
          g_test_message ("%s: %s is not borne out", invoice->name, truth->name);
          are_all_borne_out = FALSE;
        }
      if (slot.field->required || slot.field->role == RV_FIELD_ROLE_RECIPIENT)
        {
          try_decoys (invoice, fixture, truth, invoice->decoys);
          try_decoys (invoice, fixture, truth, invoice->fields);
        }
    }
  tally->n_invoices++;
  tally->n_borne_out += are_all_borne_out;
}

static void
extract (const RvGeneratedInvoice *invoice, const Fixture *fixture, Tally *tally)
{
  fixture->document->extracted = rv_extract_state_new (NULL);
  rv_filling_fill (fixture->assessor, fixture->document);

  for (guint i = 0; i < invoice->fields->len; i++)
    {
      const RvPrintedValue *truth = invoice->fields->pdata[i];
      const RvValue *value = get_slot (fixture, truth->name).value;
      gboolean is_confident = value->value != NULL && value->confidence >= 0.8;
      gboolean right = is_right (invoice, truth, value->value);

      if (!right)
        g_test_message ("%s: %s is %s at %.2f, and not %s", invoice->name, truth->name,
                        value->value, value->confidence, truth->canonical);
      tally->n_values++;
      tally->n_extracted += right;
      tally->n_confident += is_confident;
      tally->n_confident_and_right += is_confident && right;
    }
}

static void
test_only_true_values_are_borne_out (void)
{
  Tally tally = { 0 };

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (RvGeneratedInvoice) invoice = rv_generated_invoice_new (seed);
      g_autoptr (JsonObject) truth =
          invoice != NULL ? rv_generated_invoice_to_truth (invoice) : NULL;
      g_autofree char *json = NULL;
      g_autoptr (Fixture) fixture = NULL;

      if (invoice == NULL)
        continue;

      json = rv_json_print_object (truth, FALSE);
      fixture = fixture_new_from_json (g_bytes_ref (invoice->pdf), json);
      weigh_truth (invoice, fixture, &tally);
      extract (invoice, fixture, &tally);
    }

  g_test_message (
      "%d of %d invoices are borne out; Extract has %d of %d values right, and %d of %d confident ones",
      tally.n_borne_out, tally.n_invoices, tally.n_extracted, tally.n_values,
      tally.n_confident_and_right, tally.n_confident);
  g_assert_cmpint (tally.n_invoices, >, N_SEEDS / 2);
  g_assert_cmpfloat (tally.n_borne_out, >=, 0.90 * tally.n_invoices);
  g_assert_cmpfloat (tally.n_extracted, >=, 0.95 * tally.n_values);
  g_assert_cmpfloat (tally.n_confident_and_right, >=, 0.99 * tally.n_confident);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/generated-invoices/only-true-values-are-borne-out",
                    test_only_true_values_are_borne_out);

  return g_test_run ();
}
