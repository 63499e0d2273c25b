/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/rv-kind.h"

G_BEGIN_DECLS

/* What a document's e-invoice says, whatever becomes of its fields. All members are zero for a
 * document without an e-invoice. */
typedef struct
{
  RvKind kind;
  GStrv accounts; /* nullable: every account that may be paid into */
  char *payee;    /* nullable: who is to be paid, if that is not the seller */
  gboolean is_direct_debit;
  char *debited_account; /* nullable: the buyer's */
  JsonObject *values;    /* nullable: the text of each field that it has */
} RvEinvoiceTerms;

/* These read and write the stored form. @object is nullable. */
RvEinvoiceTerms rv_einvoice_terms_read (JsonObject *object);
JsonObject *rv_einvoice_terms_write (const RvEinvoiceTerms *self);

RvEinvoiceTerms rv_einvoice_terms_copy (const RvEinvoiceTerms *self);
void rv_einvoice_terms_clear (RvEinvoiceTerms *self);

G_END_DECLS
