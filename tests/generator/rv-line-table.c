/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-line-table.h"

#include "generator/rv-bill-spelling.h"
#include "generator/rv-bill-sums.h"

typedef struct
{
  gboolean is_shown;
  const char *heading;
  const char *cell;
  double width; /* 0 for the column that takes the rest. */
  RvInk ink;
} Column;

typedef struct
{
  RvPaper *paper;
  RvTableStyle style;
  GArray *columns;
} Table;

static GArray *
list_columns (RvBill *bill, RvTableStyle style)
{
  const RvInk figure = RV_INK_RIGHT | RV_INK_ONE_LINE;
  gboolean is_gross = bill->prices_include_tax;
  gboolean has_one_tax_a_line =
      !bill->is_tax_free && g_array_index (bill->taxes, RvBillTax, 0).name[0] == '\0';
  gboolean has_tax = (style & RV_TABLE_TAX_AMOUNTS) && has_one_tax_a_line && !is_gross &&
                     rv_bill_get (bill, "allowance_total") == NULL;
  gboolean has_rate =
      has_one_tax_a_line && (has_tax || (style & RV_TABLE_RATES) || bill->taxes->len > 1);
  gboolean has_currency = (style & RV_TABLE_CURRENCY) && !has_tax;
  gboolean is_quantity_first = (style & RV_TABLE_QUANTITY_FIRST) != 0;
  double money = has_tax ? 19 : 25;
  const Column all[] = {
    { (style & RV_TABLE_POSITIONS) != 0, "[position_head]", "{position}", 9, RV_INK_PLAIN },
    { (style & RV_TABLE_CODES) && !has_tax, "[code_head]", "{code}", 16, RV_INK_ONE_LINE },
    { is_quantity_first, "[quantity_head]", "{quantity}", 16, RV_INK_CENTER },
    { TRUE, "[description_head]", "{description}", 0, RV_INK_PLAIN },
    { !is_quantity_first, "[quantity_head]", "{quantity}", 16, figure },
    { (style & RV_TABLE_UNITS) != 0, "[unit_head]", "{unit}", 13, RV_INK_CENTER },
    { TRUE,
      is_gross            ? "[gross_price_head]"
      : bill->is_tax_free ? "[price_head]"
                          : "[net_price_head]",
      has_currency ? "{unit_price$}" : "{unit_price}", money, figure },
    { bill->has_line_discounts, "[discount]", "{line_discount}", 14, figure },
    { has_tax, "[net_head]", "{amount}", money, figure },
    { has_rate, "[rate_head]", "{line_rate}", 14, figure },
    { has_tax, "[tax_head]", "{line_tax}", money - 2, figure },
    { has_tax, "[gross_head]", "{line_gross}", money, figure },
    { !has_tax, "[amount_head]", has_currency ? "{amount$}" : "{amount}", money + 2, figure },
  };
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (Column));
  double rest = RV_WIDTH;

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    rest -= all[i].is_shown ? all[i].width : 0;

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i].is_shown)
      {
        Column column = all[i];

        column.width = column.width == 0 ? rest : column.width;
        g_array_append_val (columns, column);
      }
  return columns;
}

static RvInk
ink_of (const Table *table, const Column *column, gboolean is_head)
{
  if (!is_head)
    return column->ink;
  return (column->ink & ~RV_INK_ONE_LINE) | RV_INK_BOLD | RV_INK_SMALL |
         (table->style & RV_TABLE_COLORED_HEAD ? RV_INK_WHITE : 0);
}

static double
measure_row (const Table *table, gboolean is_head)
{
  double height = 0;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const Column *column = &g_array_index (table->columns, Column, i);
      double cell =
          rv_paper_measure (table->paper, column->width - 2, ink_of (table, column, is_head),
                            is_head ? column->heading : column->cell);

      height = MAX (height, cell);
    }
  return height + 1.8;
}

static double
draw_row (const Table *table, double y, gboolean is_head)
{
  double height = measure_row (table, is_head);
  double x = RV_LEFT;

  if (is_head && (table->style & (RV_TABLE_COLORED_HEAD | RV_TABLE_GRID)))
    rv_paper_fill (table->paper, x, y, RV_WIDTH, height,
                   table->style & RV_TABLE_COLORED_HEAD ? RV_INK_COLOR : RV_INK_GREY);
  else if (is_head)
    rv_paper_frame (table->paper, x, y + height, RV_WIDTH, 0);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const Column *column = &g_array_index (table->columns, Column, i);

      rv_paper_text (table->paper, x + 1, y + 1.1, column->width - 2,
                     ink_of (table, column, is_head), is_head ? column->heading : column->cell);
      if (table->style & RV_TABLE_GRID)
        rv_paper_frame (table->paper, x, y, column->width, height);
      x += column->width;
    }
  return y + height;
}

/* Ends the page with the sum so far, if that is the custom, and begins the next with it. */
static double
continue_on_next_page (const Table *table, double y, gint64 sum)
{
  RvPaper *paper = table->paper;
  const char *carried = "[carried_forward]    {carried}";
  RvInk ink = RV_INK_RIGHT | RV_INK_BOLD;

  if (!(table->style & RV_TABLE_TAX_AMOUNTS))
    rv_bill_set_amount (paper->bill, "carried", sum);
  rv_paper_text (paper, RV_LEFT, y + 1, RV_WIDTH - 1, ink, carried);
  y = draw_row (table, rv_paper_turn (paper), TRUE);
  return rv_paper_text (paper, RV_LEFT, y + 1, RV_WIDTH - 1, ink, carried);
}

double
rv_draw_line_table (RvPaper *paper, double y, RvTableStyle always, RvTableStyle sometimes)
{
  RvTableStyle style = always | (sometimes & g_rand_int (paper->bill->rand));
  g_autoptr (GArray) columns = list_columns (paper->bill, style);
  Table table = { paper, style, columns };
  gint64 sum = 0;

  y = draw_row (&table, y, TRUE);
  for (guint i = 0; i < paper->bill->lines->len; i++)
    {
      rv_bill_select_line (paper->bill, i);
      if (y + measure_row (&table, FALSE) + 6 > paper->footer_top)
        y = continue_on_next_page (&table, y, sum);
      y = draw_row (&table, y, FALSE);
      sum += g_array_index (paper->bill->lines, RvBillLine, i).amount;
    }

  rv_paper_frame (paper, RV_LEFT, y, RV_WIDTH, 0);
  return y + 3;
}
