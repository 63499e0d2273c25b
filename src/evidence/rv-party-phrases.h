/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labels.h"
#include "evidence/rv-party-names.h"

G_BEGIN_DECLS

/* Tells what a single phrase could be in the block of a party: a cue, a name, a street and so
 * on. Shapes such as that of a postcode or an e-mail address work in any language. */

typedef enum
{
  RV_SIDE_UNDECIDED,
  RV_SIDE_ISSUER,
  RV_SIDE_RECIPIENT,
  RV_SIDE_OTHER, /* a delivery address, a bank, a carrier */
} RvSide;

typedef enum
{
  RV_HOLDS_STREET = 1 << 0,
  RV_HOLDS_TOWN = 1 << 1,
  RV_HOLDS_CONTACT = 1 << 2,  /* a phone number, an e-mail address or a web site */
  RV_HOLDS_REGISTER = 1 << 3, /* the words of an imprint, such as the share capital */
  RV_HOLDS_TAX_ID = 1 << 4,
  RV_HOLDS_ACCOUNT = 1 << 5,
  RV_HOLDS_FIELD = 1 << 6, /* a date, an amount, or the label of a field that is no party's */
  RV_HOLDS_AMOUNT = 1 << 7,
  RV_HOLDS_TITLE = 1 << 8,
  RV_HOLDS_KEY = 1 << 9, /* nothing but a label, whose value is another phrase */
  RV_HOLDS_NAME_KEY = 1 << 10,
  RV_HOLDS_CUE = 1 << 11,
  RV_HOLDS_SALUTATION = 1 << 12,
  RV_HOLDS_BANK = 1 << 13,
  RV_HOLDS_PHONE = 1 << 14,
  RV_HOLDS_LEGAL_FORM = 1 << 15, /* and nothing else, as the last line of a long name does */

  RV_HOLDS_ADDRESS = RV_HOLDS_STREET | RV_HOLDS_TOWN,
  RV_HOLDS_DETAILS = RV_HOLDS_CONTACT | RV_HOLDS_REGISTER | RV_HOLDS_TAX_ID | RV_HOLDS_ACCOUNT,
} RvHolds;

typedef struct
{
  const RvPhrase *phrase;
  char *letters; /* its text, folded without accents */
  RvHolds holds;
  RvSide cue;               /* whose block its cue announces */
  const RvField *cue_field; /* nullable */
  RvPartyName *name;        /* nullable: its first words, if they could be a name */
  RvSide mentioned;         /* by a cue among other words, as in "Customer details" */
  RvPartyName *holder;      /* nullable: in whose name an account is */
  gboolean has_title_word;  /* as "Outbound invoice" has, and as a firm's name may */
} RvPartyPhrase;

/* The labels that rv_party_phrase_new() needs. */
RvLabels *rv_party_labels_new (const RvWording *wording);

RvPartyPhrase *rv_party_phrase_new (const RvPhrase *phrase, const RvLabels *labels, RvSpans *spans);
void rv_party_phrase_free (RvPartyPhrase *self);

/* Reads a phrase such as "Studio 54" as a name, unless it has a word of streets. */
gboolean rv_party_phrase_take_as_name (RvPartyPhrase *self);

double rv_party_phrase_get_size (const RvPartyPhrase *self);

/* Whether it has a name with a legal form. @self is nullable. */
gboolean rv_party_phrase_is_firm (const RvPartyPhrase *self);

/* The side whose name, tax id or account @field holds. */
RvSide rv_side_of_field (const RvField *field);

/* The shapes of VAT IDs that can be told from other numbers without a label. */
GRegex *rv_vat_id_get_regex (void);

G_END_DECLS
