/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-names.h"

#include "core/rv-language.h"
#include "core/rv-text.h"

/* A legal form that no pack knows is mostly a row of initials at the end, such as "d.o.o.". */
#define LEGAL_FORM                                                                                 \
  "(?![\\d ,])(?<![\\p{Lu}\\p{Ll}\\d.@])(?:{{names.legal_forms}}(?![\\p{Lu}\\p{Ll}\\d]|-\\pL)\\.?" \
  "|(?<=\\pL |, )(?:\\p{Ll}\\. ?){2,}$)"

/* Shorter names occur in other words by chance. */
#define MIN_LETTERS 4

static GRegex *
get_legal_forms (void)
{
  static GRegex *regex;

  return rv_languages_regex (&regex, LEGAL_FORM);
}

RvPartyName *
rv_party_name_new (const char *text)
{
  RvPartyName *self = g_new (RvPartyName, 1);
  g_autofree char *bare = NULL;

  self->text = rv_text_tidy (text);
  bare = g_regex_replace_literal (get_legal_forms (), self->text, -1, 0, "", 0, NULL);
  self->key = rv_text_fold (self->text, RV_FOLD_ACCENTS);
  self->core = rv_text_fold (bare != NULL ? bare : self->text, RV_FOLD_ACCENTS);
  return self;
}

void
rv_party_name_free (RvPartyName *self)
{
  g_free (self->text);
  g_free (self->key);
  g_free (self->core);
  g_free (self);
}

gboolean
rv_party_name_has_legal_form (const RvPartyName *self)
{
  return !g_str_equal (self->key, self->core);
}

gboolean
rv_party_name_matches (const RvPartyName *self, const RvPartyName *other)
{
  return g_str_equal (self->key, other->key) || g_str_equal (self->key, other->core) ||
         g_str_equal (self->core, other->key);
}

static gboolean
starts_with (const char *text, const char *start)
{
  return strlen (start) >= MIN_LETTERS && g_str_has_prefix (text, start);
}

static gboolean
contains (const char *text, const char *part)
{
  return starts_with (text, part) ||
         (strlen (part) >= (gsize) 2 * MIN_LETTERS && strstr (text, part) != NULL);
}

gboolean
rv_party_name_is_related (const RvPartyName *self, const RvPartyName *other)
{
  return g_str_equal (self->core, other->core) || contains (self->core, other->core) ||
         contains (other->core, self->core);
}

gboolean
rv_party_name_fits_domain (const RvPartyName *self, const char *domain)
{
  g_autofree char *letters = rv_text_fold (domain, RV_FOLD_ACCENTS);

  return g_str_equal (self->core, letters) || starts_with (self->core, letters) ||
         starts_with (letters, self->core);
}

int
rv_legal_form_find_end (const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int start = 0, end = 0;

  for (g_regex_match (get_legal_forms (), text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_match_info_fetch_pos (match, 0, &start, &end);
  return start > 0 ? end : 0;
}
