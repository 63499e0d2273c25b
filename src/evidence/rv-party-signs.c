/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-signs.h"

/* An address window starts above this fraction of the height of a page. */
#define WINDOW 0.4

#define LARGE 1.25
#define WINDOW_GAP 4 /* times the height of the type */

#define SENTENCE "^\\p{Lu}\\p{Ll}+(?: \\p{Ll}+){2,} \\p{Lu}"
#define DOMAIN                                                                                     \
  "(?i)(@|www\\.|//|(?<![\\w.@-])(?=[\\w-]+\\.[a-z]{2,3}(?:$|[ /])))(?:[\\w-]+\\.)*?([\\w-]{2,})"  \
  "\\.(?:com?\\.)?[a-z]{2,}(?![\\w@-]|\\.\\w)"

typedef struct
{
  char *name;
  gboolean is_mail;
  const RvPartyBlock *block;
} Domain;

typedef struct
{
  GPtrArray *blocks;
  RvSigns *signs;
  GArray *domains;
} Reader;

int
rv_party_signs_weigh (RvSigns signs)
{
  static const int weights[] = { 3, 4, 2, 2, 2, 2, 1, 1, 1, 1, 2, 1, -4 };
  int weight = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (weights); i++)
    if (signs & (1 << i))
      weight += weights[i];
  return weight;
}

static void
domain_clear (gpointer data)
{
  g_free (((Domain *) data)->name);
}

static void
add_domains (GArray *domains, const RvPartyBlock *block, const char *text)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (rv_text_regex (&regex, DOMAIN), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *lead = g_match_info_fetch (match, 1);
      Domain domain = { g_match_info_fetch (match, 2), *lead == '@', block };

      g_array_append_val (domains, domain);
    }
}

static GArray *
list_domains (GPtrArray *blocks)
{
  GArray *domains = g_array_new (FALSE, FALSE, sizeof (Domain));

  g_array_set_clear_func (domains, domain_clear);
  for (guint i = 0; i < blocks->len; i++)
    {
      const RvPartyBlock *block = blocks->pdata[i];

      for (guint j = 0; j < block->phrases->len; j++)
        {
          const RvPartyPhrase *line = block->phrases->pdata[j];

          if (line != block->named_in || line->holds & RV_HOLDS_CONTACT)
            add_domains (domains, block, line->phrase->text);
        }
    }
  return domains;
}

gboolean
rv_party_signs_have_domain (GPtrArray *blocks, const RvPartyName *name)
{
  g_autoptr (GArray) domains = list_domains (blocks);

  for (guint i = 0; i < domains->len; i++)
    {
      g_autofree char *letters =
          rv_text_fold (g_array_index (domains, Domain, i).name, RV_FOLD_ACCENTS);

      if (g_str_equal (letters, name->core))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_party_signs_block_has_domain (const RvPartyBlock *block, const RvPartyName *name)
{
  g_autoptr (GPtrArray) blocks = g_ptr_array_new ();
  g_autoptr (GArray) domains = NULL;

  g_ptr_array_add (blocks, (gpointer) block);
  domains = list_domains (blocks);
  for (guint i = 0; i < domains->len; i++)
    if (rv_party_name_fits_domain (name, g_array_index (domains, Domain, i).name))
      return TRUE;
  return FALSE;
}

/* A buyer's e-mail address is printed too, but in its own block or among the references. */
static RvSigns
read_domains (const Reader *reader, const RvPartyBlock *block)
{
  RvSigns signs = 0;

  for (guint i = 0; i < reader->domains->len; i++)
    {
      const Domain *domain = &g_array_index (reader->domains, Domain, i);

      if (!rv_party_name_fits_domain (rv_party_block_get_name (block), domain->name))
        continue;
      if (!domain->is_mail || rv_party_block_get_depth (domain->block) > RV_PAGE_FOOT)
        signs |= RV_SIGN_DOMAIN;
      else if (domain->block == block || domain->block->holds & RV_HOLDS_PHONE)
        signs |= RV_SIGN_OWN_MAIL;
    }
  return signs;
}

/* A name that only heads the lines of an account may be the bank's. */
static gboolean
holds_account (const Reader *reader, const RvPartyBlock *block)
{
  for (guint i = 0; i < reader->blocks->len; i++)
    {
      const RvPartyBlock *other = reader->blocks->pdata[i];

      if (other->holds & RV_HOLDS_ACCOUNT &&
          (other == block
               ? block->holds & RV_HOLDS_ADDRESS && block->first_line->page == 1 &&
                     rv_party_block_get_depth (block) < WINDOW
               : other->cue != RV_SIDE_RECIPIENT &&
                     rv_party_block_mentions (other, rv_party_block_get_name (block)->core)))
        return TRUE;
    }
  return FALSE;
}

/* What the blocks at the height of @block hold together, as the columns of a footer do. A payment
 * slip has two parties side by side, and then @block has only what it holds itself. */
static RvHolds
gather_row (const Reader *reader, const RvPartyBlock *block)
{
  double margin = block->named_in != NULL ? rv_box_height (block->named_in->phrase->box) : 0;
  RvHolds holds = 0;

  for (guint i = 0; i < reader->blocks->len; i++)
    {
      const RvPartyBlock *other = reader->blocks->pdata[i];

      if (other->first_line->page != block->first_line->page ||
          other->first_line->turns != block->first_line->turns ||
          other->box.top > block->box.bottom + 2 * margin || other->box.bottom < block->box.top)
        continue;
      if (other->names->len > 0 && other->holds & RV_HOLDS_TOWN &&
          !(other->holds & RV_HOLDS_BANK) &&
          !rv_party_block_has_name (other, rv_party_block_get_name (block)))
        return block->holds;
      holds |= other->holds;
    }
  return holds;
}

static gboolean
is_imprint (const Reader *reader, const RvPartyBlock *block)
{
  RvHolds row = gather_row (reader, block);
  RvHolds numbers = RV_HOLDS_REGISTER | RV_HOLDS_TAX_ID;

  /* A key over the name may be a cue that no pack knows. */
  if (((RvPartyPhrase *) block->phrases->pdata[0])->holds == RV_HOLDS_KEY)
    return (row & RV_HOLDS_ACCOUNT) != 0 && (row & (numbers | RV_HOLDS_CONTACT)) != 0;
  if (block->holds & RV_HOLDS_ADDRESS)
    return (row & (numbers | RV_HOLDS_CONTACT)) != 0;

  /* A firm that has nothing but an account under it may be a bank. */
  return rv_party_name_has_legal_form (rv_party_block_get_name (block)) &&
         (block->holds & numbers || (row & numbers && !(block->holds & RV_HOLDS_ACCOUNT)));
}

/* Whether a name with an address starts above @block. */
static gboolean
has_party_above (const Reader *reader, const RvPartyBlock *block)
{
  for (guint i = 0; reader->blocks->pdata[i] != block; i++)
    {
      const RvPartyBlock *other = reader->blocks->pdata[i];

      if (other->names->len > 0 && other->holds & RV_HOLDS_ADDRESS &&
          other->named_in->phrase->box.bottom < block->box.top)
        return TRUE;
    }
  return FALSE;
}

/* The foot is the bottom of a page, the margin beside it, or what ends a short one. */
static gboolean
is_at_foot (const Reader *reader, guint index)
{
  const RvPartyBlock *block = reader->blocks->pdata[index];
  gboolean follows_amount = FALSE;

  if (rv_party_block_get_depth (block) > RV_PAGE_FOOT)
    return TRUE;

  /* A receipt has its buyer after the totals, perhaps with a tax id. */
  if (block->named_in != NULL && block->cue == RV_SIDE_UNDECIDED &&
      block->holds & RV_HOLDS_ADDRESS &&
      !(gather_row (reader, block) & (RV_HOLDS_REGISTER | RV_HOLDS_CONTACT | RV_HOLDS_ACCOUNT)))
    return FALSE;

  for (guint i = 0; i < reader->blocks->len; i++)
    {
      const RvPartyBlock *other = reader->blocks->pdata[i];

      if (other->first_line->page < block->first_line->page || !(other->holds & RV_HOLDS_AMOUNT))
        continue;
      if (other->first_line->page > block->first_line->page)
        return FALSE;
      if (other->first_line->turns != block->first_line->turns)
        return TRUE;
      if (other->box.bottom > block->box.top)
        return FALSE;
      follows_amount = TRUE;
    }
  return follows_amount && rv_party_block_get_depth (block) > RV_PAGE_HEAD;
}

static gboolean
is_one_line (const RvPartyBlock *block)
{
  const RvPartyPhrase *name = block->named_in;

  for (guint i = 0; i < block->phrases->len; i++)
    {
      const RvPartyPhrase *line = block->phrases->pdata[i];

      if (line->holds & RV_HOLDS_ADDRESS && line->phrase->line == name->phrase->line)
        return TRUE;
    }
  return FALSE;
}

/* Finds the address right under the return line @sender, whose print is no larger. */
static gboolean
find_window (const Reader *reader, const RvPartyBlock *sender, guint *index)
{
  double size = sender->named_in != NULL ? rv_box_height (sender->named_in->phrase->box) : 0;

  if (rv_box_height (sender->box) > 2.5 * size || rv_party_block_get_depth (sender) > WINDOW)
    return FALSE;

  for (*index = 0; *index < reader->blocks->len; (*index)++)
    {
      const RvPartyBlock *block = reader->blocks->pdata[*index];
      double height = block->named_in != NULL ? rv_box_height (block->named_in->phrase->box) : 0;
      double gap = block->box.top - sender->box.bottom;

      if (block != sender && block->first_line->page == sender->first_line->page &&
          block->holds & RV_HOLDS_ADDRESS && height > 1.05 * size && gap > -height / 2 &&
          gap < WINDOW_GAP * height && rv_box_overlap_x (block->box, sender->box) > 0)
        return TRUE;
    }
  return FALSE;
}

static RvSigns
read_place (const Reader *reader, guint index)
{
  const RvPartyBlock *block = reader->blocks->pdata[index];
  gboolean is_low = (reader->signs[index] & RV_SIGN_AT_FOOT) != 0;
  gboolean is_firm = rv_party_name_has_legal_form (rv_party_block_get_name (block));
  double depth = rv_party_block_get_depth (block);
  RvSigns signs = 0;
  guint window;

  if (is_low && is_imprint (reader, block))
    signs |= RV_SIGN_IMPRINT;
  if (!is_low && depth < RV_PAGE_TOP && block->first_line->page == 1 &&
      !has_party_above (reader, block))
    signs |= RV_SIGN_FIRST;
  if (is_firm && block->holds == 0 &&
      (signs & RV_SIGN_FIRST || (index == 0 && depth < RV_PAGE_HEAD)))
    signs |= RV_SIGN_FIRST | RV_SIGN_LETTERHEAD;

  if (is_one_line (block) && find_window (reader, block, &window))
    {
      signs |= RV_SIGN_RETURN_LINE;
      reader->signs[window] |= RV_SIGN_ADDRESSED;
    }
  else if (is_one_line (block) && (depth < RV_PAGE_TOP || depth > RV_PAGE_FOOT))
    {
      signs |= RV_SIGN_ONE_LINE;
    }
  return signs;
}

static RvSigns
read_contents (const Reader *reader, const RvPartyBlock *block)
{
  return read_domains (reader, block) | (holds_account (reader, block) ? RV_SIGN_ACCOUNT : 0) |
         (block->holds & RV_HOLDS_PHONE ? RV_SIGN_PHONE : 0) |
         (block->holds & RV_HOLDS_REGISTER ? RV_SIGN_REGISTER : 0) |
         (block->holds & RV_HOLDS_SALUTATION && block->holds & RV_HOLDS_ADDRESS &&
                  rv_party_block_get_depth (block) < WINDOW
              ? RV_SIGN_ADDRESSED
              : 0);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* An address window is often set a little larger than the rest, but all of it and not as a logo. */
static gboolean
is_set_like_its_address (const RvPartyBlock *block, double size)
{
  for (guint i = 0; i < block->phrases->len && rv_party_block_get_depth (block) >= RV_PAGE_TOP; i++)
    {
      const RvPartyPhrase *line = block->phrases->pdata[i];

      if (line->holds & RV_HOLDS_ADDRESS && size < 1.2 * rv_party_phrase_get_size (line))
        return TRUE;
    }
  return FALSE;
}

/* Only names compete, since the title is often larger still. */
static void
mark_largest (const Reader *reader)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (double));
  guint largest = 0;
  double most = 0;

  for (guint i = 0; i < reader->blocks->len; i++)
    {
      const RvPartyBlock *block = reader->blocks->pdata[i];

      for (guint j = 0; j < block->phrases->len && block->first_line->page == 1; j++)
        {
          const RvPartyPhrase *line = block->phrases->pdata[j];
          double size = rv_box_height (line->phrase->box);

          g_array_append_val (sizes, size);
          if (size > most && line->name != NULL &&
              rv_party_block_get_depth (block) < RV_PAGE_HEAD &&
              rv_party_block_has_name (block, line->name) && !is_set_like_its_address (block, size))
            {
              most = size;
              largest = i;
            }
        }
    }

  g_array_sort (sizes, compare_sizes);
  if (most > 0 && most >= LARGE * g_array_index (sizes, double, sizes->len / 2))
    reader->signs[largest] |= RV_SIGN_LARGEST;
}

/* A footer has headings such as "Head office" over its columns, banks, and credits for the program
 * that made it. So words there are a name only if they look like a firm's or the page repeats them.
 */
static gboolean
is_stray (const Reader *reader, const RvPartyBlock *block)
{
  static GRegex *sentence;
  const RvPartyName *name = rv_party_block_get_name (block);

  if (block->cue != RV_SIDE_UNDECIDED || read_domains (reader, block) != 0)
    return FALSE;
  if (block->named_in->holds & RV_HOLDS_BANK && block->holds & RV_HOLDS_ACCOUNT &&
      !is_one_line (block))
    return TRUE;
  if ((rv_party_name_has_legal_form (name) || is_one_line (block)) &&
      !g_regex_match (rv_text_regex (&sentence, SENTENCE), name->text, 0, NULL))
    return FALSE;

  for (guint i = 0; i < reader->blocks->len; i++)
    {
      const RvPartyBlock *other = reader->blocks->pdata[i];

      if (other != block &&
          (other->first_line->page == block->first_line->page ||
           rv_party_block_get_depth (other) < RV_PAGE_FOOT) &&
          (rv_party_block_mentions (other, name->core) ||
           (rv_party_block_get_depth (other) < RV_PAGE_TOP && other->names->len > 0 &&
            rv_party_name_is_related (name, rv_party_block_get_name (other)))))
        return FALSE;
    }
  return TRUE;
}

RvSigns *
rv_party_signs_read (GPtrArray *blocks)
{
  g_autoptr (GArray) domains = list_domains (blocks);
  Reader reader = { blocks, g_new0 (RvSigns, blocks->len + 1), domains };

  for (guint i = 0; i < blocks->len; i++)
    {
      RvPartyBlock *block = blocks->pdata[i];

      if ((block->names->len > 0 || block->holds & (RV_HOLDS_DETAILS | RV_HOLDS_ADDRESS)) &&
          is_at_foot (&reader, i))
        reader.signs[i] |= RV_SIGN_AT_FOOT;
      if (reader.signs[i] != 0 && block->names->len > 0 && is_stray (&reader, block))
        {
          g_ptr_array_set_size (block->names, 0);
          block->named_in = NULL;
        }
    }

  for (guint i = 0; i < blocks->len; i++)
    if (((RvPartyBlock *) blocks->pdata[i])->names->len > 0)
      {
        RvSigns signs = read_place (&reader, i) | read_contents (&reader, blocks->pdata[i]);

        reader.signs[i] |= signs;
      }
  mark_largest (&reader);
  return reader.signs;
}
