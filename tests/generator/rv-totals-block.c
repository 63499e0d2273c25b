/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-totals-block.h"

#include "generator/rv-bill-sums.h"
#include "generator/rv-text-blocks.h"

typedef struct
{
  RvPaper *paper;
  RvBill *bill;
  double left;
  double right;
  double y;
  gboolean repeats_currency;
  gboolean has_minus_signs;
  RvInk label_ink;
} Totals;

typedef enum
{
  ROW_ADDED,
  ROW_DEDUCTED,
  ROW_FINAL,
} RowKind;

static void
draw_row (Totals *self, const char *label, const char *name, RowKind kind)
{
  g_autofree char *caption = g_strconcat (label, "{:}", NULL);
  g_autofree char *amount =
      g_strdup_printf ("%s{%s%s}", kind == ROW_DEDUCTED && self->has_minus_signs ? "-" : "", name,
                       kind == ROW_FINAL || self->repeats_currency ? "$" : "");
  RvInk ink = RV_INK_ONE_LINE | (kind == ROW_FINAL ? RV_INK_BOLD : 0);
  double amount_width = MIN (32, (self->right - self->left) * 0.4);

  if (rv_bill_get (self->bill, name) == NULL)
    return;

  rv_paper_text (self->paper, self->left, self->y, self->right - self->left - amount_width - 2,
                 ink | self->label_ink, caption);
  self->y = rv_paper_text (self->paper, self->right - amount_width - 1, self->y, amount_width,
                           ink | RV_INK_RIGHT, amount) +
            1;
}

static gboolean
has_joint_taxes (RvBill *bill)
{
  return bill->taxes->len > 0 && g_array_index (bill->taxes, RvBillTax, 0).name[0] != '\0';
}

static void
draw_tax_rows (Totals *self, const char *label)
{
  guint n_taxes = self->bill->taxes->len;

  for (guint i = 0; i < n_taxes; i++)
    {
      rv_bill_select_tax (self->bill, i);
      draw_row (self, has_joint_taxes (self->bill) ? "[joint_tax]" : label,
                n_taxes == 1 ? "tax_total" : "tax", ROW_ADDED);
    }
  if (n_taxes > 1 && rv_bill_chance (self->bill, 45))
    draw_row (self, "[tax_total]", "tax_total", ROW_ADDED);
}

static void
draw_tax_table_row (Totals *self, RvInk ink, const char *row)
{
  g_auto (GStrv) cells = g_strsplit (row, "\t", -1);
  double width = (self->right - self->left) / g_strv_length (cells);

  for (guint i = 0; cells[i] != NULL; i++)
    rv_paper_text (self->paper, self->left + i * width + 1, self->y + 0.8, width - 2,
                   ink | RV_INK_RIGHT | RV_INK_ONE_LINE, cells[i]);
  self->y += 5;
}

static void
draw_tax_table (Totals *self)
{
  gboolean is_single = self->bill->taxes->len == 1;
  gboolean has_sum_row = rv_bill_chance (self->bill, is_single ? 45 : 80);

  draw_tax_table_row (self, RV_INK_SMALL | RV_INK_BOLD,
                      "[rate_head]\t[base_head]\t[tax_head]\t[gross_head]");
  rv_paper_frame (self->paper, self->left, self->y, self->right - self->left, 0);
  for (guint i = 0; i < self->bill->taxes->len; i++)
    {
      rv_bill_select_tax (self->bill, i);
      draw_tax_table_row (self, RV_INK_PLAIN,
                          is_single ? "{rate}\t{net_total}\t{tax_total}\t{gross}"
                                    : "{rate}\t{base}\t{tax}\t{gross}");
    }
  rv_paper_frame (self->paper, self->left, self->y, self->right - self->left, 0);
  if (has_sum_row)
    draw_tax_table_row (self, RV_INK_BOLD, "[sum]\t{net_total}\t{tax_total}\t{gross_total}");
  self->y += 3;
}

static gboolean
total_is_due (RvBill *bill)
{
  return g_str_equal (rv_bill_get (bill, "total")->text, rv_bill_get (bill, "amount_due")->text);
}

static void
draw_total (Totals *self)
{
  if (self->bill->total_includes_rounding)
    draw_row (self, "[rounding]", "rounding", ROW_ADDED);

  if (total_is_due (self->bill) && rv_bill_chance (self->bill, 40))
    {
      /* One figure is both the total and the amount due. */
      draw_row (self, "[amount_due]", "amount_due", ROW_FINAL);
      rv_printed_values_add (self->bill->printed, rv_bill_get (self->bill, "total"));
    }
  else
    draw_row (self, self->bill->is_tax_free ? "[sum]" : "[total]", "total", ROW_FINAL);
}

static void
draw_payments (Totals *self)
{
  if (total_is_due (self->bill))
    return;

  draw_row (self, "[withheld]", "withheld_total", ROW_DEDUCTED);
  draw_row (self, "[previous_balance]", "previous_balance", ROW_ADDED);
  draw_row (self, "{prepayment}", "prepaid_total", ROW_DEDUCTED);
  draw_row (self, "[rounding]", "rounding", ROW_ADDED);
  draw_row (self, "[amount_due]", "amount_due", ROW_FINAL);
}

static void
draw_list (Totals *self)
{
  if (self->bill->prices_include_tax)
    {
      draw_total (self);
      draw_tax_rows (self, "[included_tax]");
      if (rv_bill_chance (self->bill, 50))
        draw_row (self, "[net_sum]", "net_total", ROW_ADDED);
      return;
    }

  if (rv_bill_get (self->bill, "subtotal") == NULL)
    draw_row (self, "[net_total]", "net_total", ROW_ADDED);
  else if (rv_bill_custom (self->bill, "adds_tax") == NULL)
    draw_row (self, "[net_sum]", "net_total", ROW_ADDED);
  draw_tax_rows (self, "[tax]");
  rv_paper_frame (self->paper, self->left, self->y - 0.6, self->right - self->left, 0);
  draw_total (self);
}

double
rv_draw_totals_between (RvPaper *paper, double left, double right, double y, RvTotalsStyle style)
{
  RvBill *bill = paper->bill;
  Totals self = { paper, bill, left, right, y };

  self.repeats_currency = rv_bill_chance (bill, 55);
  self.has_minus_signs = rv_bill_chance (bill, 65);
  self.label_ink =
      !bill->style.is_till_roll && rv_bill_chance (bill, 40) ? RV_INK_RIGHT : RV_INK_PLAIN;
  if (bill->is_tax_free || has_joint_taxes (bill) || rv_bill_custom (bill, "adds_tax") != NULL)
    style = RV_TOTALS_LIST;

  draw_row (&self, "[subtotal]", "subtotal", ROW_ADDED);
  draw_row (&self, "[discount] {discount_rate}", "allowance_total", ROW_DEDUCTED);
  draw_row (&self, "[shipping]", "charge_total", ROW_ADDED);

  switch (style)
    {
    case RV_TOTALS_LIST:
      draw_list (&self);
      break;

    case RV_TOTALS_TAX_TABLE:
      draw_tax_table (&self);
      draw_total (&self);
      break;

    case RV_TOTALS_STRIP:
      self.y =
          3 +
          rv_draw_strip (
              paper, self.y + 2, TRUE,
              bill->total_includes_rounding
                  ? "[net_sum]\t{net_total}\n[tax_total]\t{tax_total}\n[rounding]\t{rounding}\n*[total]\t{total$}"
                  : "[net_sum]\t{net_total}\n[tax_total]\t{tax_total}\n*[total]\t{total$}");
      break;
    }

  draw_payments (&self);
  return self.y + 4;
}

double
rv_draw_totals (RvPaper *paper, double y, RvTotalsStyle style)
{
  double width = style == RV_TOTALS_TAX_TABLE || paper->bill->second_language != NULL ? 108 : 84;

  return rv_draw_totals_between (paper, RV_RIGHT - width, RV_RIGHT,
                                 rv_paper_make_room (paper, y, 52), style);
}
