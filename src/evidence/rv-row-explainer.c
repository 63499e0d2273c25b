/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-row-explainer.h"

#include <math.h>

/* Only proportions are compared here and no amount is made, so floating point will do. */

#define HIGHEST_TAX_FACTOR 1.285
#define MAX_LINES_AWAY 6

/* The figures of a row without their signs. NAN stands for an empty one. */
typedef struct
{
  double quantity;
  double price;
  double amount;
} Figures;

struct _RvRowExplainer
{
  const RvAssessor *assessor;

  /* About the table that was last asked for. */
  const RvDocument *document;
  const RvTable *table;
  gboolean amounts_include_tax;
  gboolean prices_include_tax;

  GHashTable *numbers; /* the document's RvSpan, in an array for each RvLine */
  GHashTable *dates;
};

static double
to_double (const char *value)
{
  return value != NULL ? g_ascii_strtod (value, NULL) : NAN;
}

static double
read_cell (const RvRow *row, RvFieldRole role)
{
  for (guint i = 0; i < row->table->columns->len; i++)
    {
      const RvField *column = row->table->columns->pdata[i];

      if (column->role == role)
        return to_double (rv_row_get (row, column)->value);
    }
  return NAN;
}

static double
read_field (RvDocument *document, RvFieldRole role)
{
  const RvField *field = rv_class_find_field_with_role (document->klass, role);

  return field != NULL ? fabs (to_double (rv_document_get (document, field)->value)) : NAN;
}

static Figures
read_figures (const RvRow *row)
{
  return (Figures){ fabs (read_cell (row, RV_FIELD_ROLE_LINE_QUANTITY)),
                    fabs (read_cell (row, RV_FIELD_ROLE_LINE_UNIT_PRICE)),
                    fabs (read_cell (row, RV_FIELD_ROLE_LINE_AMOUNT)) };
}

/* Whether @sum is nearer to the total than to the net total. Without a net total or a tax, it may
 * be. */
static gboolean
includes_tax (RvDocument *document, double sum)
{
  double total = read_field (document, RV_FIELD_ROLE_TOTAL);
  double net = read_field (document, RV_FIELD_ROLE_NET_TOTAL);

  if (isnan (net))
    net = total - read_field (document, RV_FIELD_ROLE_TAX_TOTAL);
  return isnan (net) || fabs (fabs (sum) - total) < fabs (fabs (sum) - net);
}

static GHashTable *
group_by_line (RvEvidence *evidence, RvType type)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (evidence, &(RvField){ .type = type }, NULL);
  GHashTable *lines = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < spans->len; i++)
    {
      gpointer line = (gpointer) ((RvSpan *) spans->pdata[i])->phrase->line;

      if (!g_hash_table_contains (lines, line))
        g_hash_table_insert (lines, line, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (lines, line), spans->pdata[i]);
    }
  return lines;
}

static void
forget_table (RvRowExplainer *self)
{
  g_clear_pointer (&self->numbers, g_hash_table_unref);
  g_clear_pointer (&self->dates, g_hash_table_unref);
}

static void
read_table (RvRowExplainer *self, const RvComparison *comparison, const RvTable *table)
{
  g_autoptr (GPtrArray) rows = rv_document_list_rows (comparison->document, table);
  double amounts = 0;
  double products = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      Figures figures = read_figures (rows->pdata[i]);
      double amount = read_cell (rows->pdata[i], RV_FIELD_ROLE_LINE_AMOUNT);
      double product = copysign (figures.quantity * figures.price, amount);

      if (isnan (amount))
        continue;

      amounts += amount;
      products += isnan (product) ? amount : product;
    }

  forget_table (self);
  self->document = comparison->document;
  self->table = table;
  self->amounts_include_tax = includes_tax (comparison->document, amounts);
  self->prices_include_tax = includes_tax (comparison->document, products);
  self->numbers = group_by_line (comparison->evidence, RV_TYPE_NUMBER);
  self->dates = group_by_line (comparison->evidence, RV_TYPE_DATE);
}

static gboolean
is_about (double computed, double amount)
{
  return fabs (computed - amount) <= 0.01 + amount / 200;
}

/* These need no further figure: a free item, a price per hundred or thousand, an amount rounded to
 * a whole unit, and tax in only one of price and amount. */
static gboolean
is_plain_case (const RvRowExplainer *self, Figures row)
{
  double product = row.quantity * row.price;

  if (row.amount == 0 || is_about (product / 100, row.amount) ||
      is_about (product / 1000, row.amount) ||
      (row.amount == floor (row.amount) && fabs (product - row.amount) < 1))
    return TRUE;
  return row.amount > product
             ? self->amounts_include_tax && row.amount <= product * HIGHEST_TAX_FACTOR
             : self->prices_include_tax && product <= row.amount * HIGHEST_TAX_FACTOR;
}

/* Discounts take too many forms to work out, so any figure may account for a lower amount. A higher
 * one must follow from it: as a number of months or pieces, a rate, or a surcharge. */
static gboolean
accounts_for (double figure, Figures row)
{
  double product = row.quantity * row.price;

  return row.amount < product || is_about (product * figure, row.amount) ||
         is_about (row.price * figure, row.amount) ||
         is_about (row.quantity * figure, row.amount) ||
         is_about (product * (1 + figure / 100), row.amount) ||
         is_about (product + figure, row.amount) ||
         is_about (product + row.quantity * figure, row.amount);
}

static gboolean
is_position_number (const RvSpan *span, const RvPrintedRow *printed)
{
  return span->phrase == printed->line->phrases->pdata[0] && span->match.start == 0 &&
         span->match.decimals == 0 && !span->match.is_measure;
}

/* Crosses @figure off the row's own, each of which is printed once. */
static gboolean
cross_off (Figures *own, double figure)
{
  double *cells[] = { &own->quantity, &own->price, &own->amount };

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    if (*cells[i] == figure)
      {
        *cells[i] = NAN;
        return TRUE;
      }
  return FALSE;
}

static gboolean
has_further_figure (const RvRowExplainer *self, const RvLayout *layout, const RvPrintedRow *printed,
                    Figures row)
{
  guint index = printed->line->index;
  guint first = MAX (printed->first_line + MAX_LINES_AWAY, index) - MAX_LINES_AWAY;
  guint last = MIN (printed->last_line, index + MAX_LINES_AWAY);
  Figures own = row;

  for (guint i = first; i <= last && i < layout->lines->len; i++)
    {
      GPtrArray *numbers = g_hash_table_lookup (self->numbers, layout->lines->pdata[i]);
      GPtrArray *dates = g_hash_table_lookup (self->dates, layout->lines->pdata[i]);

      /* The price of a day or a month is charged for the period between them. */
      if (dates != NULL && dates->len > 1)
        return TRUE;

      for (guint j = 0; numbers != NULL && j < numbers->len; j++)
        {
          const RvSpan *span = numbers->pdata[j];
          double figure = fabs (to_double (span->match.value));

          if (!cross_off (&own, figure) && !is_position_number (span, printed) &&
              accounts_for (figure, row))
            return TRUE;
        }
    }
  return FALSE;
}

RvRowExplainer *
rv_row_explainer_new (const RvAssessor *assessor)
{
  RvRowExplainer *self = g_new0 (RvRowExplainer, 1);

  self->assessor = assessor;
  return self;
}

void
rv_row_explainer_free (RvRowExplainer *self)
{
  forget_table (self);
  g_free (self);
}

gboolean
rv_row_explainer_explains (RvRowExplainer *self, RvDocument *document, const RvRow *row)
{
  const RvComparison *comparison = rv_assessor_compare (self->assessor, document);
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, row);
  Figures figures = read_figures (row);

  if (isnan (figures.quantity * figures.price * figures.amount))
    return FALSE;
  if (self->document != document || self->table != row->table)
    read_table (self, comparison, row->table);
  if (is_plain_case (self, figures))
    return TRUE;

  /* A row that was not found on the page may well have a discount there. */
  if (printed == NULL)
    return figures.amount < figures.quantity * figures.price;
  return has_further_figure (self, rv_evidence_get_layout (comparison->evidence), printed, figures);
}
