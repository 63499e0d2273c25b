/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-parties.h"

#include "core/rv-debug.h"
#include "evidence/rv-block-names.h"
#include "evidence/rv-party-sides.h"

/* An address or a legal form counts as much as a domain does when guesses are ranked. */
#define FOR_BEING_REAL 2

struct _RvParties
{
  GPtrArray *blocks;
  GHashTable *by_phrase;
  GPtrArray *parties;
  RvSide sender;
  gboolean lacks_sender;
};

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
      const RvParty *party = self->parties->pdata[i];

      rv_debug (RV_LOG_EVIDENCE, "The party “%s” has the signs %#x and is on side %d",
                rv_party_get_name (party)->text, party->signs, party->side);
      for (guint j = 0; j < party->blocks->len; j++)
        {
          RvPartyBlock *block = party->blocks->pdata[j];

          if (block->cue == RV_SIDE_UNDECIDED)
            block->side = party->side;
          block->likely_side = party->likely_side;
        }
    }
}

/* Whether the addressee is the only party that the text names, as under a logo. */
static gboolean
lacks_sender (const RvParties *self)
{
  gboolean has_addressee = FALSE;

  for (guint i = 0; i < self->parties->len; i++)
    {
      const RvParty *party = self->parties->pdata[i];
      RvSide side = party->side != RV_SIDE_UNDECIDED ? party->side : party->likely_side;

      if (side == self->sender || (side == RV_SIDE_UNDECIDED && rv_party_is_real (party)))
        return FALSE;
      has_addressee |= side != RV_SIDE_UNDECIDED && side != RV_SIDE_OTHER;
    }
  return has_addressee;
}

RvParties *
rv_parties_new (const RvLayout *layout, RvSpans *spans, const RvWording *wording, RvSide sender)
{
  RvParties *self = g_new0 (RvParties, 1);
  g_autofree RvSigns *signs = NULL;

  self->sender = sender;
  self->blocks = rv_party_blocks_find (layout, spans, wording);
  self->by_phrase = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->blocks->len; i++)
    if (((RvPartyBlock *) self->blocks->pdata[i])->head->len > 0)
      rv_block_names_read (self->blocks->pdata[i]);
  signs = rv_party_signs_read (self->blocks);
  self->parties = rv_party_group_blocks (self->blocks, signs);

  for (guint i = 0; i < self->blocks->len; i++)
    {
      RvPartyBlock *block = self->blocks->pdata[i];

      for (guint j = 0; j < block->phrases->len; j++)
        g_hash_table_insert (self->by_phrase,
                             (gpointer) ((RvPartyPhrase *) block->phrases->pdata[j])->phrase,
                             block);
    }

  rv_party_sides_decide (self->parties, self->blocks, sender);
  assign_blocks (self, signs);
  self->lacks_sender = lacks_sender (self);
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
          (best == NULL || rv_party_block_rate_name (block) > rv_party_block_rate_name (best)))
        best = block;
    }
  return best;
}

static gboolean
has_address (const RvParties *self, const RvPartyName *name)
{
  for (guint i = 0; i < self->parties->len; i++)
    {
      const RvParty *party = self->parties->pdata[i];

      if ((party->holds & RV_HOLDS_ADDRESS || party->side == RV_SIDE_RECIPIENT) &&
          rv_party_name_is_related (rv_party_get_name (party), name))
        return TRUE;
    }
  return FALSE;
}

const RvPartyPhrase *
rv_parties_find_holder (const RvParties *self, const RvField *field)
{
  if (field->role != RV_FIELD_ROLE_ISSUER || !self->lacks_sender || self->sender != RV_SIDE_ISSUER)
    return NULL;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const RvPartyBlock *block = self->blocks->pdata[i];

      for (guint j = 0; j < block->phrases->len && block->side != RV_SIDE_RECIPIENT; j++)
        {
          const RvPartyPhrase *line = block->phrases->pdata[j];

          if (line->holder != NULL && !has_address (self, line->holder))
            return line;
        }
    }
  return NULL;
}

static int
compare_as_senders (gconstpointer a, gconstpointer b)
{
  const RvParty *first = *(RvParty *const *) a;
  const RvParty *second = *(RvParty *const *) b;

  return rv_party_weigh (second) + FOR_BEING_REAL * rv_party_is_real (second) -
         rv_party_weigh (first) - FOR_BEING_REAL * rv_party_is_real (first);
}

static int
compare_as_addressees (gconstpointer a, gconstpointer b)
{
  return rv_party_weigh (*(RvParty *const *) a) - rv_party_weigh (*(RvParty *const *) b);
}

/* For want of a better name, the sender may be the first words of the page, and the addressee the
 * party that the goods go to. */
static gboolean
is_worth_guessing (const RvParty *party, gboolean wants_sender, gboolean has_better)
{
  if (party->side == RV_SIDE_OTHER)
    return !has_better && !wants_sender && party->holds & RV_HOLDS_TOWN;
  if (party->side != RV_SIDE_UNDECIDED)
    return FALSE;
  return (rv_party_is_real (party) && !rv_party_is_in_passing (party)) ||
         (!has_better && wants_sender && party->signs & (RV_SIGN_FIRST | RV_SIGN_LARGEST));
}

/* A letterhead of two like lines, of which the second has the legal form, is mostly one name. */
static const RvPartyName *
choose_spelling (const RvPartyBlock *block)
{
  return block->doubt == RV_NAME_DOUBT_SECOND_LINE && block->side == RV_SIDE_ISSUER &&
                 block->phrases->len == 2 && rv_party_block_get_depth (block) < RV_PAGE_HEAD
             ? block->names->pdata[block->names->len - 1]
             : rv_party_block_get_name (block);
}

GPtrArray *
rv_parties_list_names (const RvParties *self, const RvField *field)
{
  const RvPartyBlock *named = rv_parties_get_named (self, field);
  gboolean wants_sender = rv_side_of_field (field) == self->sender;
  const RvPartyPhrase *holder = rv_parties_find_holder (self, field);
  g_autoptr (GPtrArray) guesses = g_ptr_array_new ();
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  if (named != NULL)
    g_ptr_array_add (names, g_strdup (choose_spelling (named)->text));
  else if (holder != NULL)
    g_ptr_array_add (names, g_strdup (holder->holder->text));

  for (guint i = 0; i < self->parties->len && field->role != RV_FIELD_ROLE_PARTY; i++)
    {
      RvParty *party = self->parties->pdata[i];

      if (is_worth_guessing (party, wants_sender, named != NULL))
        g_ptr_array_add (guesses, party);
    }
  g_ptr_array_sort (guesses, wants_sender ? compare_as_senders : compare_as_addressees);

  for (guint i = 0; i < guesses->len; i++)
    g_ptr_array_add (names, g_strdup (rv_party_get_name (guesses->pdata[i])->text));
  return names;
}
