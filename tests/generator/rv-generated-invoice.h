/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

typedef enum
{
  RV_PRINTED_TEXT,
  RV_PRINTED_DATE,
  RV_PRINTED_NUMBER,
  RV_PRINTED_AMOUNT,
  RV_PRINTED_NAME,
} RvPrintedKind;

typedef struct
{
  const char *name; /* The field or column, or what a decoy is, such as "order_date". */
  RvPrintedKind kind;
  guint row; /* A cell's row, counted from 1. It is 0 for other values. */
  char *canonical;
  char *text;
} RvPrintedValue;

/* A fictional invoice. The arrays hold RvPrintedValue, and only what the pages show. */
typedef struct
{
  char *name; /* The country, the layout and the seed, as in "cz-boxed-17". */
  GBytes *pdf;
  GPtrArray *fields;
  GPtrArray *cells;
  GPtrArray *decoys; /* Dates, numbers, amounts and names that are the value of no field. */

  /* If the total is printed both before and after rounding, either is right. This is the canonical
   * form of the one that is not in the fields, or NULL. */
  char *other_total;
} RvGeneratedInvoice;

/* Consecutive seeds go through the countries in turn. Returns NULL if no installed font has the
 * script of the seed's country. */
RvGeneratedInvoice *rv_generated_invoice_new (guint32 seed);
void rv_generated_invoice_free (RvGeneratedInvoice *self);

/* Returns NULL if the invoice does not print that field. */
const RvPrintedValue *rv_generated_invoice_get_field (const RvGeneratedInvoice *self,
                                                      const char *name);

/* The true values in the form of an extraction file. */
JsonObject *rv_generated_invoice_to_truth (const RvGeneratedInvoice *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvGeneratedInvoice, rv_generated_invoice_free)

G_END_DECLS
