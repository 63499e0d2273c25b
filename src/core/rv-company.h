/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Our company: the business that the project's documents are addressed to. Each list is as the user
 * typed it, and may be empty. */
typedef struct
{
  GStrv names;
  GStrv tax_ids;
  GStrv accounts;
} RvCompany;

typedef enum
{
  RV_NAME_OTHER,
  RV_NAME_SIMILAR, /* as a catalog would match it: a typo, or another legal form or none */
  RV_NAME_SAME,    /* but for case, accents, spacing and punctuation */
} RvNameLikeness;

/* @settings is the section "company". */
RvCompany rv_company_read (JsonObject *settings);
void rv_company_clear (RvCompany *self);

RvNameLikeness rv_company_compare_names (const char *a, const char *b);

/* The likeness of @name to the nearest of the company's. */
RvNameLikeness rv_company_match_name (const RvCompany *self, const char *name);

/* A tax number matches with or without its country's letters. */
gboolean rv_company_has_tax_id (const RvCompany *self, const char *tax_id);

/* An IBAN also matches the national account number that it ends with. */
gboolean rv_company_has_account (const RvCompany *self, const char *account);

G_END_DECLS
