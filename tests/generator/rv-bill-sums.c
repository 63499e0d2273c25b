/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-bill-sums.h"

#include "generator/rv-bill-spelling.h"

#include <math.h>

static const struct
{
  const char *key;
  int most_quantity;
  int most_price;
} trades[] = {
  [RV_TRADE_GOODS] = { "goods", 12, 90 },    [RV_TRADE_SERVICES] = { "services", 16, 140 },
  [RV_TRADE_HOSTING] = { "hosting", 2, 45 }, [RV_TRADE_ENERGY] = { "energy", 1, 25 },
  [RV_TRADE_TELECOM] = { "telecom", 2, 35 },
};

static double
custom_number (RvBill *self, const char *key)
{
  const char *text = rv_bill_custom (self, key);

  return text != NULL ? g_ascii_strtod (text, NULL) : 0;
}

static gint64
round_to (double hundredths, gint64 step)
{
  return llround (hundredths / (double) step) * step;
}

static gint64
share (RvBill *self, gint64 amount, double per_cent)
{
  return round_to ((double) amount * per_cent / 100, rv_bill_get_smallest_amount (self));
}

static gint64
tax_of (RvBill *self, gint64 amount, double rate)
{
  return share (self, amount, self->prices_include_tax ? 100 * rate / (100 + rate) : rate);
}

static gint64
invent_price (RvBill *self, int least_euro_cents, int most_euro_cents)
{
  int euro_cents = rv_bill_between (self, least_euro_cents, most_euro_cents);
  double price = euro_cents * custom_number (self, "per_euro");
  gboolean is_round = price > 500 && rv_bill_chance (self, 45);

  return round_to (price, rv_bill_get_smallest_amount (self) * (is_round ? 50 : 1));
}

static void
invent_lines (RvBill *self)
{
  const char *const *items = rv_wording_get (self->language, trades[self->trade].key);
  int n_items = (int) g_strv_length ((GStrv) items);
  gboolean is_goods = self->trade == RV_TRADE_GOODS;
  gboolean is_long = is_goods && !self->style.is_till_roll && rv_bill_chance (self, 20);
  gboolean has_two_rates =
      is_goods && rv_bill_custom (self, "reduced_rates") != NULL && rv_bill_chance (self, 55);
  int n_lines = is_long ? rv_bill_between (self, 22, 34)
                        : rv_bill_between (self, self->trade >= RV_TRADE_ENERGY ? 2 : 1, n_items);
  int first = self->trade >= RV_TRADE_ENERGY ? 0 : rv_bill_between (self, 0, n_items - 1);

  for (int i = 0; i < n_lines; i++)
    {
      int item = (first + i) % n_items;
      RvBillLine line = { .unit = rv_bill_word (self, "piece") };

      if (is_long)
        g_snprintf (line.description, sizeof line.description, "%s (%c%d)", items[item], 'A' + item,
                    110 + 7 * i);
      else
        g_strlcpy (line.description, items[item], sizeof line.description);

      line.quantity = rv_bill_chance (self, 35)
                          ? 1
                          : rv_bill_between (self, 1, trades[self->trade].most_quantity);
      line.price = invent_price (self, 200, trades[self->trade].most_price * 100);
      if (self->trade == RV_TRADE_SERVICES && line.quantity > 1)
        {
          line.unit = rv_bill_word (self, "hour");
          line.quantity += rv_bill_chance (self, 25) ? 0.5 : 0;
        }
      else if (self->trade == RV_TRADE_ENERGY && item < 2)
        {
          line.unit = "kWh";
          line.quantity = i == 0 ? rv_bill_between (self, 120, 980)
                                 : g_array_index (self->lines, RvBillLine, 0).quantity;
          line.price = invent_price (self, 6, 28);
        }

      /* The first two goods of each list are food and books, which have a reduced rate. */
      if (!self->is_tax_free)
        line.rate = custom_number (self, has_two_rates && item < 2 ? "reduced_rates" : "rates");
      if (self->has_line_discounts && (i == 0 || rv_bill_chance (self, 40)))
        line.discount = 5 * rv_bill_between (self, 1, 4);
      line.amount = share (self, line.price, line.quantity * (100 - line.discount));
      g_array_append_val (self->lines, line);
    }
}

static void
add_to_base (RvBill *self, double rate, gint64 amount)
{
  RvBillTax new_tax = { .rate = rate, .base = amount };

  for (guint i = 0; i < self->taxes->len; i++)
    if (g_array_index (self->taxes, RvBillTax, i).rate == rate)
      {
        g_array_index (self->taxes, RvBillTax, i).base += amount;
        return;
      }
  g_array_append_val (self->taxes, new_tax);
}

/* Replaces the only tax with several on the same base, given as "CGST 9 SGST 9". */
static void
split_tax (RvBill *self, const char *joint_taxes)
{
  g_auto (GStrv) words = g_strsplit (joint_taxes, " ", -1);
  RvBillTax tax = g_array_index (self->taxes, RvBillTax, 0);

  g_array_set_size (self->taxes, 0);
  for (guint i = 0; words[i] != NULL; i += 2)
    {
      g_strlcpy (tax.name, words[i], sizeof tax.name);
      tax.rate = g_ascii_strtod (words[i + 1], NULL);
      g_array_append_val (self->taxes, tax);
    }
}

/* Returns the sum of the lines, less a discount and with shipping. */
static gint64
sum_lines (RvBill *self)
{
  gboolean is_shipped = self->trade == RV_TRADE_GOODS && !self->style.is_till_roll;
  gint64 sum = 0;
  gint64 discount = 0;
  gint64 shipping = 0;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const RvBillLine *line = &g_array_index (self->lines, RvBillLine, i);

      add_to_base (self, line->rate, line->amount);
      sum += line->amount;
    }

  if (self->taxes->len == 1 && !self->has_line_discounts && rv_bill_chance (self, 14))
    {
      int per_cent = 5 * rv_bill_between (self, 1, 3);

      discount = share (self, sum, per_cent);
      rv_bill_set_decimal (self, "discount_rate", per_cent, rv_bill_custom (self, "per_cent"));
      rv_bill_set_amount (self, "allowance_total", discount);
    }
  if (is_shipped && rv_bill_chance (self, 35))
    {
      shipping = invent_price (self, 390, 1500);
      rv_bill_set_amount (self, "charge_total", shipping);
    }
  if (discount != 0 || shipping != 0)
    rv_bill_set_amount (self, "subtotal", sum);

  g_array_index (self->taxes, RvBillTax, 0).base -= discount;
  if (shipping != 0)
    add_to_base (self, self->is_tax_free ? 0 : custom_number (self, "rates"), shipping);
  return sum - discount + shipping;
}

static gint64
sum_taxes (RvBill *self)
{
  gint64 sum = 0;

  if (self->is_tax_free)
    g_array_set_size (self->taxes, 0);
  else if (rv_bill_custom (self, "joint_taxes") != NULL && !self->prices_include_tax &&
           rv_bill_chance (self, 60))
    split_tax (self, rv_bill_custom (self, "joint_taxes"));

  for (guint i = 0; i < self->taxes->len; i++)
    {
      RvBillTax *tax = &g_array_index (self->taxes, RvBillTax, i);

      tax->amount = tax_of (self, tax->base, tax->rate);
      if (self->prices_include_tax)
        tax->base -= tax->amount;
      sum += tax->amount;
    }
  return sum;
}

/* Sets the total and what lies between it and the amount due. */
static void
invent_payment (RvBill *self, gint64 net, gint64 total)
{
  gint64 coin = llround (custom_number (self, "smallest_coin"));
  gint64 rounding = coin != 0 ? round_to ((double) total, coin) - total : 0;
  gint64 due = total;

  if (self->is_sole_trader && rv_bill_word (self, "withheld") != NULL && rv_bill_chance (self, 70))
    {
      gint64 withheld = share (self, net, custom_number (self, "withholding_rates"));

      rv_bill_set_decimal (self, "withholding_rate", custom_number (self, "withholding_rates"),
                           "%");
      rv_bill_set_amount (self, "withheld_total", withheld);
      due -= withheld;
    }
  else if (self->trade >= RV_TRADE_ENERGY && rv_bill_chance (self, 35))
    {
      gint64 balance = invent_price (self, 800, 9000);

      rv_bill_set_amount (self, "previous_balance", balance);
      due += balance;
    }
  else if (rounding != 0 && rv_bill_chance (self, 60))
    {
      self->total_includes_rounding = rv_bill_chance (self, 65);
      rv_bill_set_amount (self, "rounding", rounding);
      rv_bill_set_amount (self, "other_total",
                          self->total_includes_rounding ? total : total + rounding);
      due += rounding;
      total += self->total_includes_rounding ? rounding : 0;
    }
  else if (!self->style.is_till_roll && self->trade <= RV_TRADE_HOSTING &&
           rv_bill_chance (self, 22))
    {
      gboolean is_deposit = self->trade != RV_TRADE_HOSTING && rv_bill_chance (self, 50);
      gint64 paid = is_deposit ? round_to ((double) total * 0.3, 100) : total;

      rv_bill_set (self, "prepayment", RV_PRINTED_TEXT,
                   rv_bill_word (self, is_deposit ? "deposit" : "paid"), NULL);
      rv_bill_set_amount (self, "prepaid_total", paid);
      due -= paid;
      self->is_paid = !is_deposit;
    }
  else
    rv_bill_set_amount (self, "early_total", share (self, total, 98));

  rv_bill_set_amount (self, "total", total);
  rv_bill_set_amount (self, "amount_due", due);
}

/* An invoice in euros from a country with another currency repeats its tax in that currency. */
static void
switch_to_euros (RvBill *self)
{
  static const char *const customs[][2] = { { "money", "~ EUR" },
                                            { "per_euro", "1" },
                                            { "smallest_coin", "0" } };
  double deviation = rv_bill_between (self, -200, 200) / 1e4;
  double rate = custom_number (self, "per_euro") * (1 + deviation);

  rv_bill_set (self, "home_currency", RV_PRINTED_TEXT, rv_bill_custom (self, "currency_code"),
               NULL);
  rv_bill_set (self, "currency", RV_PRINTED_TEXT, "EUR", NULL);
  rv_bill_set_decimal (self, "exchange_rate", round (rate * 1e4) / 1e4, "");
  for (guint i = 0; i < G_N_ELEMENTS (customs); i++)
    rv_bill_set_custom (self, customs[i][0], customs[i][1]);
}

void
rv_bill_invent_sums (RvBill *self)
{
  gboolean may_include_tax = !self->is_tax_free && rv_bill_word (self, "included_tax") != NULL &&
                             rv_bill_custom (self, "adds_tax") == NULL;
  gint64 sum;
  gint64 tax;
  gint64 net;

  self->prices_include_tax =
      may_include_tax &&
      (self->style.is_till_roll || (self->trade != RV_TRADE_SERVICES && rv_bill_chance (self, 22)));
  self->has_line_discounts =
      !self->style.is_till_roll && self->trade == RV_TRADE_GOODS && rv_bill_chance (self, 18);
  if (rv_bill_word (self, "exchange_note") != NULL && !self->is_tax_free &&
      !self->style.is_till_roll && self->trade <= RV_TRADE_HOSTING &&
      rv_bill_get_smallest_amount (self) == 1 &&
      rv_bill_chance (self, self->second_language != NULL ? 70 : 12))
    switch_to_euros (self);

  invent_lines (self);
  sum = sum_lines (self);
  tax = sum_taxes (self);
  net = self->prices_include_tax ? sum - tax : sum;

  if (!self->is_tax_free)
    {
      rv_bill_set_amount (self, "net_total", net);
      rv_bill_set_amount (self, "tax_total", tax);
      rv_bill_set_amount (self, "gross_total", net + tax);
    }
  if (rv_bill_get (self, "exchange_rate") != NULL)
    rv_bill_set_amount (
        self, "home_tax",
        share (self, tax,
               100 * g_ascii_strtod (rv_bill_get (self, "exchange_rate")->canonical, NULL)));
  if (self->trade >= RV_TRADE_ENERGY && rv_bill_chance (self, 60))
    rv_bill_set_amount (self, "last_total",
                        share (self, net + tax, rv_bill_between (self, 70, 130)));
  invent_payment (self, net, net + tax);
}

void
rv_bill_select_line (RvBill *self, guint index)
{
  const RvBillLine *line = &g_array_index (self->lines, RvBillLine, index);
  gint64 tax = tax_of (self, line->amount, line->rate);
  g_autofree char *code =
      g_strdup_printf ("%05u", (g_str_hash (line->description) + index * 37) % 100000);

  self->row = index + 1;
  rv_bill_set_count (self, "position", self->row);
  rv_bill_set (self, "code", RV_PRINTED_TEXT, code, NULL);
  rv_bill_set (self, "description", RV_PRINTED_TEXT, line->description, NULL);
  rv_bill_set (self, "unit", RV_PRINTED_TEXT, line->unit, NULL);
  rv_bill_set_decimal (self, "quantity", line->quantity, "");
  rv_bill_set_decimal (self, "line_rate", line->rate, rv_bill_custom (self, "per_cent"));
  rv_bill_set_decimal (self, "line_discount", line->discount, rv_bill_custom (self, "per_cent"));
  rv_bill_set_amount (self, "unit_price", line->price);
  rv_bill_set_amount (self, "amount", line->amount);
  rv_bill_set_amount (self, "line_tax", tax);
  rv_bill_set_amount (self, "line_gross", line->amount + tax);
  self->row = 0;
}

void
rv_bill_select_tax (RvBill *self, guint index)
{
  const RvBillTax *tax = &g_array_index (self->taxes, RvBillTax, index);

  rv_bill_set (self, "tax_name", RV_PRINTED_TEXT, tax->name, NULL);
  rv_bill_set_decimal (self, "rate", tax->rate, rv_bill_custom (self, "per_cent"));
  rv_bill_set_amount (self, "base", tax->base);
  rv_bill_set_amount (self, "tax", tax->amount);
  rv_bill_set_amount (self, "gross", tax->base + tax->amount);
}
