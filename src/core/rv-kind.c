/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-kind.h"

#include <glib/gi18n.h>

#include "core/rv-text.h"

#define MAX_CODES 14

static const struct
{
  const char *name;
  const char *title;
  gboolean is_booked;
  guint16 codes[MAX_CODES];
} kinds[RV_N_KINDS] = {
  [RV_KIND_QUOTE] = { "quote", N_ ("Quote"), FALSE, { 310 } },
  [RV_KIND_ORDER_CONFIRMATION] = { "order_confirmation",
                                   N_ ("Order confirmation"),
                                   FALSE,
                                   { 220, 231, 320 } },
  [RV_KIND_PRO_FORMA] = { "pro_forma", N_ ("Pro forma invoice"), FALSE, { 325 } },
  [RV_KIND_ADVANCE] = { "advance", N_ ("Advance invoice"), TRUE, { 386, 875 } },
  [RV_KIND_INVOICE] = { "invoice", N_ ("Invoice"), TRUE, { 380 } },
  [RV_KIND_CORRECTION] = { "correction", N_ ("Corrective invoice"), TRUE, { 384, 471, 472, 473 } },
  [RV_KIND_CREDIT_NOTE] = { "credit_note",
                            N_ ("Credit note"),
                            TRUE,
                            { 81, 83, 261, 262, 296, 308, 381, 396, 420, 458, 502, 503, 532 } },
  [RV_KIND_SELF_BILLED] = { "self_billed",
                            N_ ("Self-billed invoice"),
                            TRUE,
                            { 389, 500, 501, 527 } },
  [RV_KIND_STATEMENT] = { "statement", N_ ("Statement of account"), FALSE, { 493 } },
  [RV_KIND_REMINDER] = { "reminder", N_ ("Reminder"), FALSE },
  [RV_KIND_CANCELLED] = { "cancelled", N_ ("Cancelled invoice"), FALSE },
};

const char *
rv_kind_to_string (RvKind self)
{
  return kinds[self].name;
}

const char *
rv_kind_get_english_title (RvKind self)
{
  return kinds[self].title;
}

const char *
rv_kind_get_title (RvKind self)
{
  return self != RV_KIND_UNKNOWN ? _ (kinds[self].title) : NULL;
}

RvKind
rv_kind_from_string (const char *text)
{
  g_autofree char *folded = rv_text_fold (text != NULL ? text : "", RV_FOLD_PUNCTUATION);

  for (RvKind kind = RV_KIND_UNKNOWN + 1; kind < RV_N_KINDS; kind++)
    {
      g_autofree char *name = rv_text_fold (kinds[kind].name, RV_FOLD_PUNCTUATION);

      if (g_str_equal (folded, name))
        return kind;
    }

  for (RvKind kind = RV_KIND_UNKNOWN + 1; kind < RV_N_KINDS; kind++)
    if (rv_text_are_alike (text, rv_kind_get_title (kind)))
      return kind;
  return RV_KIND_UNKNOWN;
}

RvKind
rv_kind_from_code (guint64 code)
{
  for (RvKind kind = RV_KIND_UNKNOWN; kind < RV_N_KINDS; kind++)
    for (int i = 0; i < MAX_CODES && kinds[kind].codes[i] != 0; i++)
      if (kinds[kind].codes[i] == code)
        return kind;
  return RV_KIND_UNKNOWN;
}

gboolean
rv_kind_is_booked (RvKind self)
{
  return kinds[self].is_booked;
}
