/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-generated-invoice.h"
#include "generator/rv-wording.h"

G_BEGIN_DECLS

typedef enum
{
  RV_TRADE_GOODS,
  RV_TRADE_SERVICES,
  RV_TRADE_HOSTING,
  RV_TRADE_ENERGY,
  RV_TRADE_TELECOM,
} RvTrade;

typedef enum
{
  RV_LABELS_LOCAL,
  RV_LABELS_OFTEN_ENGLISH,
  RV_LABELS_BILINGUAL,
} RvLabelLanguage;

/* What a layout asks of the bills that it prints. */
typedef struct
{
  RvTrade first_trade;
  RvTrade last_trade;
  RvLabelLanguage labels;
  gboolean has_month_names;
  gboolean is_till_roll;
} RvBillStyle;

/* Amounts are in hundredths of the currency, and rates in per cent. */
typedef struct
{
  char description[200];
  const char *unit;
  double quantity;
  double rate;
  int discount;
  gint64 price;
  gint64 amount;
} RvBillLine;

typedef struct
{
  char name[16]; /* Empty unless several taxes are levied on the same base. */
  double rate;
  gint64 base;
  gint64 amount;
} RvBillTax;

/* An invoice before it has pages: its chosen words, and its values by name. */
typedef struct
{
  GRand *rand;
  guint round; /* How many bills of its country come before it. */
  RvWording *country;
  RvWording *language;
  RvWording *second_language;
  RvBillStyle style;
  RvTrade trade;
  gboolean is_sole_trader;
  gboolean is_tax_free;
  gboolean is_paid;
  gboolean prices_include_tax;
  gboolean has_line_discounts;
  gboolean total_includes_rounding;
  GArray *lines;
  GArray *taxes;

  GHashTable *choices;
  GHashTable *values;
  guint row;
  GPtrArray *printed;
} RvBill;

RvBill *rv_bill_new (const char *country, guint32 seed, guint round);
void rv_bill_free (RvBill *self);
void rv_bill_set_style (RvBill *self, const RvBillStyle *style);

gboolean rv_bill_chance (RvBill *self, int per_cent);
int rv_bill_between (RvBill *self, int least, int most);

/* These return a variant of a key, or NULL if it has none. A pick is new each time, and a choice
 * holds for the whole bill. A custom is the country's choice, and a word that of the language. */
const char *rv_bill_pick (RvBill *self, const char *key);
const char *rv_bill_custom (RvBill *self, const char *key);
const char *rv_bill_word (RvBill *self, const char *key);

/* Overrules the choice for a key that the country has. @variant is not copied. */
void rv_bill_set_custom (RvBill *self, const char *key, const char *variant);

/* A NULL text leaves the value as it is. Without @canonical, the text is the canonical form. */
void rv_bill_set (RvBill *self, const char *name, RvPrintedKind kind, const char *text,
                  const char *canonical);
void rv_bill_set_count (RvBill *self, const char *name, guint count);
const RvPrintedValue *rv_bill_get (RvBill *self, const char *name);

/* Fills in a template, and notes its values as printed. "[key]" is a word, which may be a template
 * itself, "{name}" a value, and "{name$}" an amount with its currency. Returns NULL if the bill
 * lacks any of them. */
char *rv_bill_print (RvBill *self, const char *template);

/* These try rv_bill_print() without noting anything as printed. */
char *rv_bill_spell (RvBill *self, const char *template);
gboolean rv_bill_can_print (RvBill *self, const char *template);

GPtrArray *rv_printed_values_new (void);
void rv_printed_values_add (GPtrArray *values, const RvPrintedValue *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvBill, rv_bill_free)

G_END_DECLS
