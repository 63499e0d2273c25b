/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-parties.h"

#include "core/rv-debug.h"
#include "evidence/rv-party-signs.h"

/* The weight of signs that shows the sender, and its lead over any other party. */
#define ENOUGH 3
#define LEAD 2

#define UPPER_HALF 0.5

/* The blocks that have the same name. */
typedef struct
{
  GPtrArray *blocks;
  const RvPartyBlock *best; /* has the fullest name */
  RvSigns signs;
  RvHolds holds;
  RvSide side;
} Party;

struct _RvParties
{
  GPtrArray *blocks;
  GHashTable *by_phrase;
  GPtrArray *parties;
  RvSide sender;
  RvSide addressee;
};

static void
party_free (gpointer data)
{
  Party *self = data;

  g_ptr_array_unref (self->blocks);
  g_free (self);
}

static const RvPartyName *
get_name (const Party *party)
{
  return rv_party_block_get_name (party->best);
}

static int
weigh (const Party *party)
{
  return rv_party_signs_weigh (party->signs);
}

/* Whether more than the shape of its words shows that it is a firm or a person. */
static gboolean
is_real (const Party *party)
{
  return party->holds & RV_HOLDS_ADDRESS || (rv_party_name_has_legal_form (get_name (party)) &&
                                             party->signs & ~(RV_SIGN_AT_FOOT | RV_SIGN_PHONE));
}

static gboolean
is_bare (const Party *party)
{
  return !(party->holds & (RV_HOLDS_ADDRESS | RV_HOLDS_TAX_ID)) &&
         !rv_party_name_has_legal_form (get_name (party));
}

static gboolean
is_head_block (const RvPartyBlock *block)
{
  return block->first_line->page == 1 && rv_party_block_get_depth (block) < UPPER_HALF;
}

static gboolean
is_at_head (const Party *party)
{
  return is_head_block (party->blocks->pdata[0]);
}

static gboolean
is_cued_at_head (const Party *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (((RvPartyBlock *) party->blocks->pdata[i])->cue == side)
      return is_head_block (party->blocks->pdata[i]);
  return FALSE;
}

static gboolean
is_cued_as (const Party *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (((RvPartyBlock *) party->blocks->pdata[i])->cue == side)
      return TRUE;
  return FALSE;
}

/* Prefers a name with its legal form, and then one under a cue or over an address. */
static int
rate_name (const RvPartyBlock *block)
{
  return 8 * rv_party_name_has_legal_form (rv_party_block_get_name (block)) +
         4 * (block->doubt == RV_NAME_DOUBT_NONE) + 2 * ((block->holds & RV_HOLDS_ADDRESS) != 0) +
         (block->cue != RV_SIDE_UNDECIDED);
}

static void
add_to_party (RvParties *self, RvPartyBlock *block, RvSigns signs)
{
  Party *party = NULL;

  for (guint i = 0; i < self->parties->len && party == NULL; i++)
    {
      Party *known = self->parties->pdata[i];

      if (rv_party_block_has_name (block, get_name (known)) ||
          rv_party_block_has_name (known->best, rv_party_block_get_name (block)))
        party = known;
    }

  if (party == NULL)
    {
      party = g_new0 (Party, 1);
      party->blocks = g_ptr_array_new ();
      g_ptr_array_add (self->parties, party);
    }
  if (party->best == NULL || rate_name (block) > rate_name (party->best))
    party->best = block;
  party->signs |= signs;
  party->holds |= block->holds;
  g_ptr_array_add (party->blocks, block);
}

static Party *
find_party (const RvParties *self, RvSide side)
{
  Party *found = NULL;

  for (guint i = 0; i < self->parties->len; i++)
    {
      Party *party = self->parties->pdata[i];

      if ((party->side == side || is_cued_as (party, side)) &&
          (found == NULL || (is_real (party) && !is_real (found))))
        found = party;
    }
  return found;
}

/* Whether a cue of @party is about something else: a clerk ("Seller: Ann Lee"), a column, or the
 * sender of a payment slip. It then yields to @other, which has the better claim to @side. */
static gboolean
yields_to (const RvParties *self, const Party *party, const Party *other, RvSide side)
{
  if (other == party || !is_real (other))
    return FALSE;
  if (is_cued_as (other, side))
    return is_bare (party) || (!is_cued_at_head (party, side) && is_cued_at_head (other, side));
  if (is_cued_as (other, self->sender) || is_cued_as (other, self->addressee))
    return FALSE;
  if (side == self->addressee)
    return is_bare (party) && other->signs & RV_SIGN_ADDRESSED;
  return is_bare (party)
             ? weigh (other) > 0
             : !is_cued_at_head (party, side) &&
                   other->signs & (RV_SIGN_FIRST | RV_SIGN_RETURN_LINE) && weigh (other) >= LEAD;
}

static gboolean
has_doubtful_cue (const RvParties *self, const Party *party, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (yields_to (self, party, self->parties->pdata[i], side))
      return TRUE;
  return is_bare (party) &&
         (!is_at_head (party) || (side == self->sender && party->signs & RV_SIGN_AT_FOOT));
}

static void
drop_cue (Party *party, RvSide side)
{
  for (guint i = 0; i < party->blocks->len; i++)
    {
      RvPartyBlock *block = party->blocks->pdata[i];

      if (block->cue == side)
        {
          block->cue = RV_SIDE_UNDECIDED;
          block->cue_field = NULL;
        }
    }
  party->side = RV_SIDE_UNDECIDED;
}

static void
drop_doubtful_cues (RvParties *self, RvSide side)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (is_cued_as (self->parties->pdata[i], side) &&
        has_doubtful_cue (self, self->parties->pdata[i], side))
      drop_cue (self->parties->pdata[i], side);
}

/* A bank that sends an invoice has a letterhead or an imprint. */
static gboolean
is_bank (const Party *party)
{
  return party->best->named_in->holds & RV_HOLDS_BANK && !(party->signs & (RV_SIGN_LARGEST | RV_SIGN_LETTERHEAD | RV_SIGN_ONE_LINE | RV_SIGN_DOMAIN)) && !(is_at_head (party) && party->holds & RV_HOLDS_ADDRESS);
}

/* Goods are often delivered to the recipient, and an account is often held by the issuer. So a
 * party is a third one only if it is named nowhere else. */
static void
follow_cues (RvParties *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    {
      Party *party = self->parties->pdata[i];

      if (is_cued_as (party, self->sender))
        party->side = self->sender;
      else if (is_cued_as (party, self->addressee))
        party->side = self->addressee;
      else if (!is_cued_as (party, RV_SIDE_UNDECIDED) || is_bank (party))
        party->side = RV_SIDE_OTHER;
    }
}

/* The signs of a brand count for the firm whose name starts with it. */
static int
weigh_with_brands (const RvParties *self, const Party *party)
{
  RvSigns signs = party->signs;

  for (guint i = 0; i < self->parties->len; i++)
    {
      const Party *other = self->parties->pdata[i];

      if (!is_real (other) && rv_party_name_is_related (get_name (other), get_name (party)))
        signs |= other->signs & (RV_SIGN_LARGEST | RV_SIGN_FIRST);
    }
  return rv_party_signs_weigh (signs);
}

/* Such as a product, or the address that goods are returned to. */
static gboolean
is_in_passing (const Party *party)
{
  return !is_at_head (party) && !(party->signs & ~RV_SIGN_PHONE);
}

static gboolean
has_street_of (const RvPartyBlock *block, const RvPartyBlock *other)
{
  for (guint i = 0; i < other->phrases->len; i++)
    {
      const RvPartyPhrase *line = other->phrases->pdata[i];

      if (line->holds & RV_HOLDS_STREET)
        return rv_party_block_mentions (block, line->letters);
    }
  return FALSE;
}

/* A second block with a party's street is about that party, whatever heads it. */
static gboolean
is_address_of (const RvPartyBlock *block, const Party *party)
{
  for (guint i = 0; i < party->blocks->len; i++)
    if (has_street_of (block, party->blocks->pdata[i]) ||
        has_street_of (party->blocks->pdata[i], block))
      return TRUE;
  return FALSE;
}

/* An address without a name is the sender's if its name is only in a logo. */
static gboolean
has_nameless_address (const RvParties *self, const Party *party)
{
  for (guint i = 0; i < self->blocks->len && party->holds & RV_HOLDS_ADDRESS; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      if (block->names->len == 0 && block->cue == RV_SIDE_UNDECIDED &&
          block->first_line->page == 1 && (block->holds & RV_HOLDS_ADDRESS) == RV_HOLDS_ADDRESS &&
          !(block->holds & RV_HOLDS_REGISTER && block->phrases->len == 1) &&
          !is_address_of (block, party))
        return TRUE;
    }
  return FALSE;
}

static gboolean
could_be_sender (const RvParties *self, const Party *party)
{
  const Party *addressee = find_party (self, self->addressee);

  return party->side == RV_SIDE_UNDECIDED && is_real (party) &&
         !(party->signs & RV_SIGN_ADDRESSED) &&
         (weigh (party) >= ENOUGH ||
          !(is_in_passing (party) ||
            (addressee != NULL && is_address_of (party->best, addressee))));
}

/* Whether @party is the sender under another name, as a shop is to the firm that runs it. */
static gboolean
is_alias (const Party *party, const Party *sender)
{
  return party->side == RV_SIDE_UNDECIDED && weigh (party) >= LEAD &&
         is_address_of (party->best, sender);
}

/* Returns the party with the most signs of a sender, if no other comes close. */
static Party *
find_leader (const RvParties *self)
{
  g_autoptr (GPtrArray) rivals = g_ptr_array_new ();
  Party *best = NULL;
  int most = G_MININT;

  for (guint i = 0; i < self->parties->len; i++)
    {
      Party *party = self->parties->pdata[i];

      if (!could_be_sender (self, party))
        continue;

      g_ptr_array_add (rivals, party);
      if (weigh_with_brands (self, party) > most)
        {
          best = party;
          most = weigh_with_brands (self, party);
        }
    }

  for (guint i = 0; i < rivals->len; i++)
    if (rivals->pdata[i] != best && most - weigh_with_brands (self, rivals->pdata[i]) < LEAD &&
        !is_alias (rivals->pdata[i], best))
      return NULL;
  return best;
}

/* Few signs will do for a party at the top of the page, or for the only one besides the addressee,
 * unless the page has the address of one more. */
static Party *
find_sender (const RvParties *self)
{
  Party *best = find_leader (self);

  if (best == NULL || weigh_with_brands (self, best) >= ENOUGH)
    return best;
  if (has_nameless_address (self, best))
    return NULL;
  if (best->signs & RV_SIGN_FIRST)
    return best;
  return find_party (self, self->addressee) != NULL && !is_cued_as (best, RV_SIDE_OTHER) &&
                 best->best->first_line->page == 1 &&
                 (weigh (best) > 0 || rv_party_name_has_legal_form (get_name (best)))
             ? best
             : NULL;
}

/* A name without an address or a legal form could be a slogan, or a title in an unknown language.
 * It needs a web site of that name, or must head a page that has a title and no other sender. */
static gboolean
is_brand (const RvParties *self, const Party *party, gboolean is_alone)
{
  gboolean has_title = FALSE;

  if (party->side != RV_SIDE_UNDECIDED || is_real (party) ||
      !(party->signs & (RV_SIGN_LARGEST | RV_SIGN_FIRST)))
    return FALSE;
  if (party->signs & (RV_SIGN_DOMAIN | RV_SIGN_ACCOUNT) &&
      (party->signs & RV_SIGN_LARGEST || is_alone))
    return TRUE;

  for (guint i = 0; i < self->blocks->len; i++)
    has_title |= (((RvPartyBlock *) self->blocks->pdata[i])->holds & RV_HOLDS_TITLE) != 0;
  return is_alone && has_title && party->signs & RV_SIGN_FIRST &&
         (party->signs & RV_SIGN_LARGEST || party->best == self->blocks->pdata[0]);
}

static gboolean
has_undecided_firm (const RvParties *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (((Party *) self->parties->pdata[i])->side == RV_SIDE_UNDECIDED &&
        is_real (self->parties->pdata[i]) && !is_in_passing (self->parties->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
decide_sender (RvParties *self)
{
  Party *sender = find_party (self, self->sender);
  Party *addressee = find_party (self, self->addressee);

  if (sender == NULL && (sender = find_sender (self)) != NULL)
    sender->side = self->sender;

  for (guint i = 0; i < self->parties->len; i++)
    {
      Party *party = self->parties->pdata[i];
      gboolean is_akin = sender != NULL && party->side == RV_SIDE_UNDECIDED &&
                         party->signs & RV_SIGN_LARGEST && !(party->holds & RV_HOLDS_ADDRESS) &&
                         rv_party_name_is_related (get_name (party), get_name (sender)) &&
                         strlen (get_name (party)->core) <= strlen (get_name (sender)->core);

      if (addressee != NULL && rv_party_name_is_related (get_name (party), get_name (addressee)))
        continue;
      if (is_akin || (sender != NULL && is_alias (party, sender)) ||
          is_brand (self, party, sender == NULL && !has_undecided_firm (self)))
        {
          party->side = self->sender;
          sender = sender != NULL ? sender : party;
        }
    }
}

static gboolean
could_be_addressee (const Party *party, const Party *sender)
{
  for (guint i = 0; i < party->blocks->len; i++)
    {
      const RvPartyBlock *block = party->blocks->pdata[i];

      if (block->cue == RV_SIDE_UNDECIDED && block->holds & RV_HOLDS_ADDRESS &&
          is_head_block (block))
        return party->side == RV_SIDE_UNDECIDED &&
               weigh (party) < (party->signs & RV_SIGN_FIRST ? LEAD : ENOUGH) &&
               ((RvPartyPhrase *) block->phrases->pdata[0])->mentioned != sender->side &&
               !rv_party_name_is_related (get_name (party), get_name (sender)) &&
               !is_address_of (party->best, sender);
    }
  return FALSE;
}

/* The addressee is the only other party with an address at the head of the first page. A bare name
 * after a cue is then the person who ordered. */
static void
infer_addressee (RvParties *self)
{
  const Party *sender = find_party (self, self->sender);
  Party *cued = find_party (self, self->addressee);
  Party *found = NULL;

  if (sender == NULL || (cued != NULL && !is_bare (cued)))
    return;

  for (guint i = 0; i < self->parties->len; i++)
    if (could_be_addressee (self->parties->pdata[i], sender))
      {
        if (found != NULL)
          return;
        found = self->parties->pdata[i];
      }
  if (found == NULL)
    return;

  if (cued != NULL && !rv_party_name_is_related (get_name (cued), get_name (found)))
    drop_cue (cued, self->addressee);
  found->side = self->addressee;
}

/* A form whose only address besides the sender's is under "Consignee" is written to that party. */
static void
promote_third_party (RvParties *self)
{
  const Party *sender = find_party (self, self->sender);
  RvPartyBlock *found = NULL;

  if (sender == NULL || !is_cued_at_head (sender, self->sender))
    return;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      RvPartyBlock *block = self->blocks->pdata[i];

      if (block->cue == self->addressee)
        return;
      if (!is_head_block (block) || !(block->holds & RV_HOLDS_TOWN) || block->names->len == 0 || block->holds & RV_HOLDS_ACCOUNT ||
          g_ptr_array_find (sender->blocks, block, NULL))
        continue;
      if (found != NULL || block->cue != RV_SIDE_OTHER || block->cue_field != NULL)
        return;
      found = block;
    }
  if (found != NULL)
    found->cue = self->addressee;
}

static void
find_addressed (RvParties *self)
{
  for (guint i = 0; i < self->parties->len && find_party (self, self->addressee) == NULL; i++)
    {
      Party *party = self->parties->pdata[i];

      if (party->side == RV_SIDE_UNDECIDED && party->signs & RV_SIGN_ADDRESSED && weigh (party) < 0)
        party->side = self->addressee;
    }
}

/* The details at the foot of a page are the sender's, unless they have another firm's name. */
static void
assign_blocks (RvParties *self, const RvSigns *signs)
{
  for (guint i = 0; i < self->blocks->len; i++)
    {
      RvPartyBlock *block = self->blocks->pdata[i];

      block->side = block->cue;
      if (block->cue == RV_SIDE_UNDECIDED && signs[i] & RV_SIGN_AT_FOOT && block->names->len == 0)
        block->side = self->sender;
    }

  for (guint i = 0; i < self->parties->len; i++)
    {
      const Party *party = self->parties->pdata[i];

      rv_debug (RV_LOG_EVIDENCE, "The party “%s” has the signs %#x and is on side %d",
                get_name (party)->text, party->signs, party->side);
      for (guint j = 0; j < party->blocks->len; j++)
        {
          RvPartyBlock *block = party->blocks->pdata[j];

          if (block->cue == RV_SIDE_UNDECIDED)
            block->side = party->side;
        }
    }
}

RvParties *
rv_parties_new (const RvLayout *layout, RvSpans *spans, const RvWording *wording, RvSide sender)
{
  RvParties *self = g_new0 (RvParties, 1);
  g_autofree RvSigns *signs = NULL;

  self->sender = sender;
  self->addressee = sender == RV_SIDE_ISSUER ? RV_SIDE_RECIPIENT : RV_SIDE_ISSUER;
  self->blocks = rv_party_blocks_find (layout, spans, wording);
  self->by_phrase = g_hash_table_new (NULL, NULL);
  self->parties = g_ptr_array_new_with_free_func (party_free);
  signs = rv_party_signs_read (self->blocks);

  for (guint i = 0; i < self->blocks->len; i++)
    {
      RvPartyBlock *block = self->blocks->pdata[i];

      for (guint j = 0; j < block->phrases->len; j++)
        g_hash_table_insert (self->by_phrase,
                             (gpointer) ((RvPartyPhrase *) block->phrases->pdata[j])->phrase,
                             block);
      if (block->names->len > 0)
        add_to_party (self, block, signs[i]);
    }

  drop_doubtful_cues (self, self->addressee);
  drop_doubtful_cues (self, self->sender);
  promote_third_party (self);
 follow_cues (self);
 find_addressed (self);
  decide_sender (self);
  infer_addressee (self);
  assign_blocks (self, signs);
  return self;
}

void
rv_parties_free (RvParties *self)
{
  g_ptr_array_unref (self->parties);
  g_hash_table_unref (self->by_phrase);
  g_ptr_array_unref (self->blocks);
  g_free (self);
}

GPtrArray *
rv_parties_get_blocks (const RvParties *self)
{
  return self->blocks;
}

const RvPartyBlock *
rv_parties_find_block (const RvParties *self, const RvPhrase *phrase)
{
  return g_hash_table_lookup (self->by_phrase, phrase);
}

GPtrArray *
rv_parties_list_phrases (const RvParties *self, RvSide side)
{
  GPtrArray *phrases = g_ptr_array_new ();

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      for (guint j = 0; j < block->phrases->len && block->side == side; j++)
        g_ptr_array_add (phrases, (gpointer) ((RvPartyPhrase *) block->phrases->pdata[j])->phrase);
    }
  return phrases;
}

gboolean
rv_party_block_is_of (const RvPartyBlock *self, const RvField *field)
{
  return field->role == RV_FIELD_ROLE_PARTY ? self->cue_field == field
                                            : self->side == rv_side_of_field (field);
}

const RvPartyBlock *
rv_parties_get_named (const RvParties *self, const RvField *field)
{
  const RvPartyBlock *best = NULL;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      if (block->names->len > 0 && rv_party_block_is_of (block, field) &&
          (best == NULL || rate_name (block) > rate_name (best)))
        best = block;
    }
  return best;
}

static int
compare_as_senders (gconstpointer a, gconstpointer b)
{
  const Party *first = *(Party *const *) a;
  const Party *second = *(Party *const *) b;

  return weigh (second) + LEAD * is_real (second) - weigh (first) - LEAD * is_real (first);
}

static int
compare_as_addressees (gconstpointer a, gconstpointer b)
{
  return weigh (*(Party *const *) a) - weigh (*(Party *const *) b);
}

GPtrArray *
rv_parties_list_names (const RvParties *self, const RvField *field)
{
  const RvPartyBlock *named = rv_parties_get_named (self, field);
  gboolean wants_sender = rv_side_of_field (field) == self->sender;
  g_autoptr (GPtrArray) guesses = g_ptr_array_new ();
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  if (named != NULL)
    g_ptr_array_add (names, g_strdup (rv_party_block_get_name (named)->text));

  for (guint i = 0; i < self->parties->len && field->role != RV_FIELD_ROLE_PARTY; i++)
    {
      Party *party = self->parties->pdata[i];

      if (party->side == RV_SIDE_UNDECIDED
              ? (is_real (party) && !is_in_passing (party)) ||
                    (wants_sender && named == NULL &&
                     party->signs & (RV_SIGN_FIRST | RV_SIGN_LARGEST))
              : party->side == RV_SIDE_OTHER && !wants_sender && named == NULL && is_real (party))
        g_ptr_array_add (guesses, party);
    }
  g_ptr_array_sort (guesses, wants_sender ? compare_as_senders : compare_as_addressees);

  for (guint i = 0; i < guesses->len; i++)
    g_ptr_array_add (names, g_strdup (get_name (guesses->pdata[i])->text));
  return names;
}
