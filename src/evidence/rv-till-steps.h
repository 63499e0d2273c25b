/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-till-lines.h"

G_BEGIN_DECLS

/* A till goes from one sum to the next by the amounts that it prints between them: from the
 * subtotal by the tax to the total, and from there by the rounding to what is paid. */

#define RV_TILL_MAX_TERMS 10

typedef struct
{
  const RvTillAmount *start; /* NULL if no step leads to the amount */
  const RvTillAmount *terms[RV_TILL_MAX_TERMS];
  guint n_terms;
  gboolean is_exact; /* FALSE if the till has rounded without saying by how much */
} RvTillStep;

/* The shortest step that ends in the amount at @index. */
RvTillStep rv_till_step_find (GArray *amounts, guint index);

gboolean rv_till_step_has (const RvTillStep *self, RvFieldRole role);

G_END_DECLS
