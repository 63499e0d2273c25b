/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The name of a firm or a person, in the forms in which names are compared. */
typedef struct
{
  char *text;
  char *key;  /* without case, accents, spaces and punctuation */
  char *core; /* the same, and without the legal form */
} RvPartyName;

RvPartyName *rv_party_name_new (const char *text);
void rv_party_name_free (RvPartyName *self);
gboolean rv_party_name_has_legal_form (const RvPartyName *self);

/* Whether the names are equal, or differ only in that one leaves out the legal form. */
gboolean rv_party_name_matches (const RvPartyName *self, const RvPartyName *other);

/* Whether one name has the other in it, as a firm's name has its brand. */
gboolean rv_party_name_is_related (const RvPartyName *self, const RvPartyName *other);

/* Whether @domain, such as "harbour-tools", is made of the name or of its first words. */
gboolean rv_party_name_fits_domain (const RvPartyName *self, const char *domain);

/* Returns the offset at which the last legal form in @text ends, or 0 if none follows other words.
 */
int rv_legal_form_find_end (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPartyName, rv_party_name_free)

G_END_DECLS
