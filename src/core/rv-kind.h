/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What sort of invoice a document is. */
typedef enum
{
  RV_KIND_UNKNOWN,
  RV_KIND_QUOTE,
  RV_KIND_ORDER_CONFIRMATION,
  RV_KIND_PRO_FORMA,
  RV_KIND_ADVANCE,
  RV_KIND_INVOICE,
  RV_KIND_CORRECTION,
  RV_KIND_CREDIT_NOTE,
  RV_KIND_SELF_BILLED,
  RV_KIND_STATEMENT,
  RV_KIND_REMINDER,
  RV_KIND_CANCELLED,
  RV_N_KINDS,
} RvKind;

/* NULL for RV_KIND_UNKNOWN. */
const char *rv_kind_to_string (RvKind self);
const char *rv_kind_get_title (RvKind self);
const char *rv_kind_get_english_title (RvKind self);

/* Accepts a kind's name or its title, in any case and spacing. @text is nullable. */
RvKind rv_kind_from_string (const char *text);

/* Maps a document type code of UNTDID 1001, which e-invoices use. */
RvKind rv_kind_from_code (guint64 code);

/* FALSE for what only looks like an invoice, such as a quote. */
gboolean rv_kind_is_booked (RvKind self);

G_END_DECLS
