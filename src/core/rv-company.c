/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-company.h"

#include "core/rv-json.h"
#include "core/rv-search-terms.h"
#include "core/rv-text.h"

/* A shorter part of a number could be somebody else's by chance. */
#define MIN_PART_LENGTH 7

RvCompany
rv_company_read (JsonObject *settings)
{
  return (RvCompany){ rv_json_strings (settings, "names"), rv_json_strings (settings, "tax_ids"),
                      rv_json_strings (settings, "accounts") };
}

void
rv_company_clear (RvCompany *self)
{
  g_clear_pointer (&self->names, g_strfreev);
  g_clear_pointer (&self->tax_ids, g_strfreev);
  g_clear_pointer (&self->accounts, g_strfreev);
}

RvNameLikeness
rv_company_compare_names (const char *a, const char *b)
{
  g_autoptr (RvSearchTerms) one = rv_search_terms_new (a);
  g_autoptr (RvSearchTerms) other = rv_search_terms_new (b);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  double likeness;
  guint best;

  g_ptr_array_add (cells, other);
  likeness = rv_search_terms_compare (one, cells, &best);
  if (likeness >= 1)
    return RV_NAME_SAME;
  return likeness >= RV_CATALOG_SAME_NAME ? RV_NAME_SIMILAR : RV_NAME_OTHER;
}

RvNameLikeness
rv_company_match_name (const RvCompany *self, const char *name)
{
  RvNameLikeness best = RV_NAME_OTHER;

  for (char **own = self->names; *own != NULL; own++)
    {
      RvNameLikeness likeness = rv_company_compare_names (name, *own);

      best = MAX (best, likeness);
    }
  return best;
}

static gboolean
has_code (GStrv codes, const char *code, gboolean (*holds) (const char *whole, const char *part))
{
  g_autofree char *sought = rv_text_fold (code, RV_FOLD_PUNCTUATION);

  for (; *codes != NULL && *sought != '\0'; codes++)
    {
      g_autofree char *own = rv_text_fold (*codes, RV_FOLD_PUNCTUATION);

      if (g_str_equal (own, sought) || (MIN (strlen (own), strlen (sought)) >= MIN_PART_LENGTH &&
                                        (holds (own, sought) || holds (sought, own))))
        return TRUE;
    }
  return FALSE;
}

/* As "CHE-214.883.907 MWST" holds "214.883.907". */
static gboolean
adds_only_letters (const char *whole, const char *part)
{
  return strstr (whole, part) != NULL && rv_text_count_digits (whole, 0, (int) strlen (whole)) ==
                                             rv_text_count_digits (part, 0, (int) strlen (part));
}

gboolean
rv_company_has_tax_id (const RvCompany *self, const char *tax_id)
{
  return has_code (self->tax_ids, tax_id, adds_only_letters);
}

gboolean
rv_company_has_account (const RvCompany *self, const char *account)
{
  return has_code (self->accounts, account, g_str_has_suffix);
}
