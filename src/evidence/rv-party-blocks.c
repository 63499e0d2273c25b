/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-blocks.h"

#define END_PAGES 3 /* read at each end of a document */
#define MAX_PHRASES 40
#define MAX_HEAD_LINES 4
#define MIN_LETTERS 4 /* fewer occur in other words by chance */

/* Distances, as multiples of the height of the type. */
#define LINE_GAP 1.05
#define BLANK_LINES 3.2
#define INDENT 2.5
#define HALF_COLUMN 14
#define VALUE_GAP 22
#define WIDE_VALUE_GAP 40 /* after a colon */

typedef struct
{
  const RvLayout *layout;
  RvPartyPhrase **read; /* by the index of the phrase; NULL on the pages that are left out */
  gboolean *taken;
  GPtrArray *blocks;
} Finder;

static void
block_free (gpointer data)
{
  RvPartyBlock *self = data;

  g_ptr_array_unref (self->names);
  g_ptr_array_unref (self->head);
  g_ptr_array_unref (self->phrases);
  g_free (self);
}

const RvPartyName *
rv_party_block_get_name (const RvPartyBlock *self)
{
  return self->names->len > 0 ? self->names->pdata[0] : NULL;
}

gboolean
rv_party_block_has_name (const RvPartyBlock *self, const RvPartyName *name)
{
  for (guint i = 0; i < self->names->len; i++)
    if (rv_party_name_matches (self->names->pdata[i], name))
      return TRUE;
  return FALSE;
}

gboolean
rv_party_block_mentions (const RvPartyBlock *self, const char *letters)
{
  for (guint i = 0; i < self->phrases->len && strlen (letters) >= MIN_LETTERS; i++)
    if (strstr (((RvPartyPhrase *) self->phrases->pdata[i])->letters, letters) != NULL)
      return TRUE;
  return FALSE;
}

gboolean
rv_party_block_has_particulars (const RvPartyBlock *self)
{
  return self->holds & RV_HOLDS_ADDRESS ||
         (self->holds & RV_HOLDS_NAME_KEY && self->holds & RV_HOLDS_TAX_ID);
}

gboolean
rv_party_block_is_at_head (const RvPartyBlock *self)
{
  return self->first_line->page == 1 && rv_party_block_get_depth (self) < RV_PAGE_MIDDLE;
}

int
rv_party_block_rate_name (const RvPartyBlock *self)
{
  return 8 * rv_party_name_has_legal_form (rv_party_block_get_name (self)) +
         4 * (self->doubt == RV_NAME_DOUBT_NONE) + 2 * ((self->holds & RV_HOLDS_ADDRESS) != 0) +
         (self->cue != RV_SIDE_UNDECIDED);
}

double
rv_party_block_get_depth (const RvPartyBlock *self)
{
  const RvPhrase *first = ((RvPartyPhrase *) self->phrases->pdata[0])->phrase;
  const RvLine *line = first->line;
  RvBox page = rv_box_turn ((RvBox){ 0, 0, line->page_width, line->page_height }, line->turns);

  /* Text that runs along a margin is neither at the head nor at the foot. */
  if (line->turns != line->page_turns)
    return 0.5;
  return (first->box.top - page.top) / rv_box_height (page);
}

static RvPartyPhrase *
get_free (const Finder *finder, const RvPhrase *phrase)
{
  return phrase != NULL && !finder->taken[phrase->index] ? finder->read[phrase->index] : NULL;
}

static RvPartyPhrase *
find_right (const Finder *finder, const RvPartyPhrase *line)
{
  RvPartyPhrase *right = get_free (finder, rv_layout_find_right (finder->layout, line->phrase));
  double reach = g_str_has_suffix (line->phrase->text, ":") ? WIDE_VALUE_GAP : VALUE_GAP;

  return right != NULL && !(right->holds & RV_HOLDS_CUE) &&
                 right->phrase->box.left - line->phrase->box.right <
                     reach * rv_party_phrase_get_size (line)
             ? right
             : NULL;
}

/* How far the boxes are from sharing their left edge, their middle or their right edge. */
static double
measure_offset (RvBox a, RvBox b)
{
  double left = a.left - b.left;
  double right = a.right - b.right;

  return MIN (ABS (left), MIN (ABS (right), ABS (left + right) / 2));
}

/* The next phrase in the column of @line, unless another block has it. */
static RvPartyPhrase *
find_below (const Finder *finder, const RvPartyPhrase *line)
{
  RvBox box = line->phrase->box;
  double height = rv_party_phrase_get_size (line);
  const RvLine *next = line->phrase->line;

  while ((next = rv_layout_next_line (finder->layout, next, 1)) != NULL &&
         next->box.top - box.bottom <= 2 * BLANK_LINES * height)
    for (guint i = 0; i < next->phrases->len; i++)
      {
        const RvPhrase *phrase = next->phrases->pdata[i];

        if (phrase->box.top > box.top + height / 2 &&
            (rv_box_overlap_x (box, phrase->box) > 0 ||
             ABS (phrase->box.left - box.left) < INDENT * height))
          return get_free (finder, phrase);
      }
  return NULL;
}

static double
measure_gap (const RvPartyPhrase *upper, const RvPartyPhrase *lower)
{
  double height =
      MAX (rv_party_phrase_get_size (lower),
           MIN (rv_party_phrase_get_size (upper), 1.5 * rv_party_phrase_get_size (lower)));

  return (lower->phrase->box.top - upper->phrase->box.bottom) / height;
}

static gboolean
heads_address (const Finder *finder, const RvPartyPhrase *line)
{
  for (int i = 0; i < MAX_HEAD_LINES && line != NULL; i++)
    {
      const RvPartyPhrase *next;

      if (line->name == NULL &&
          (i == 0 || (line->holds != RV_HOLDS_LEGAL_FORM && line->holds != RV_HOLDS_CONTACT)))
        return FALSE;

      next = find_below (finder, line);
      if (line->holds & RV_HOLDS_TOWN)
        return TRUE;
      if (next == NULL || measure_gap (line, next) > (i == 0 ? 2 : 1) * LINE_GAP)
        return FALSE;
      if (next->holds & RV_HOLDS_ADDRESS)
        return !rv_party_phrase_is_firm (next);
      line = next;
    }
  return FALSE;
}

/* A name counts until the address starts. @key is nullable, and its value is a name only if it
 * says so. */
static void
add_phrase (Finder *finder, RvPartyBlock *block, RvPartyPhrase *line, const RvPartyPhrase *key)
{
  gboolean is_keyed = ((key != NULL ? key->holds : line->holds) & RV_HOLDS_NAME_KEY) != 0;
  RvHolds enders = block->head->len > 0 ? RV_HOLDS_ADDRESS | RV_HOLDS_DETAILS
                   : block->cue != RV_SIDE_UNDECIDED
                       ? RV_HOLDS_TOWN
                       : RV_HOLDS_ADDRESS | RV_HOLDS_DETAILS | RV_HOLDS_FIELD;

  if (line->name != NULL && (is_keyed || key == NULL) && !(block->holds & enders) &&
      block->head->len < MAX_HEAD_LINES)
    g_ptr_array_add (block->head, line);

  finder->taken[line->phrase->index] = TRUE;
  block->holds |= line->holds;
  block->box = rv_box_union (block->box, line->phrase->box);
  g_ptr_array_add (block->phrases, line);
}

static gboolean
is_separator (gunichar c)
{
  return c == '|' || c == 0xb7 || c == 0x2022 || c == 0x25cf || c == 0x25aa;
}

/* Whether wide spaces around a bullet have split one line of an address. */
static gboolean
runs_on (const RvPhrase *left, const RvPhrase *right)
{
  return is_separator (g_utf8_get_char (right->text)) ||
         is_separator (rv_text_char_before (left->text, left->length));
}

/* An address is not the value of a date's label, nor of a key that has an address under it. */
static gboolean
is_key_of (const Finder *finder, const RvPartyPhrase *line, const RvPartyPhrase *right)
{
  if (line->holds & (RV_HOLDS_CUE | RV_HOLDS_TITLE))
    return FALSE;
  if (*right->phrase->text == ':')
    return TRUE;
  return line->holds & RV_HOLDS_KEY && !(right->holds & RV_HOLDS_KEY) &&
         (line->holds & RV_HOLDS_NAME_KEY || !heads_address (finder, right) ||
          !(line->holds & RV_HOLDS_FIELD || heads_address (finder, find_below (finder, line))));
}

/* Adds @line with what belongs to it on its right. Returns the value if @line is a key. */
static RvPartyPhrase *
add_row (Finder *finder, RvPartyBlock *block, RvPartyPhrase *line)
{
  RvPartyPhrase *right = find_right (finder, line);

  if (right != NULL && is_key_of (finder, line, right))
    {
      g_clear_pointer (&line->name, rv_party_name_free);
      line->holds |= RV_HOLDS_KEY;
      add_phrase (finder, block, line, NULL);

      /* A key that starts a block may be a cue that no pack knows. */
      add_phrase (finder, block, right,
                  block->phrases->len == 1 && block->holds == RV_HOLDS_KEY &&
                          heads_address (finder, right)
                      ? NULL
                      : line);
      return right;
    }

  add_phrase (finder, block, line, NULL);
  for (; right != NULL && runs_on (line->phrase, right->phrase); right = find_right (finder, line))
    {
      add_phrase (finder, block, right, line);
      line = right;
    }
  return NULL;
}

/* Whether @line is the name of another party than the one that @block is about so far. */
static gboolean
starts_party (const Finder *finder, const RvPartyBlock *block, const RvPartyPhrase *line)
{
  gboolean is_complete = block->head->len > 0
                             ? (block->holds & (RV_HOLDS_TOWN | RV_HOLDS_FIELD)) != 0
                             : block->cue == RV_SIDE_UNDECIDED &&
                                   (block->holds & ~(RV_HOLDS_KEY | RV_HOLDS_SALUTATION)) != 0;

  if (block->head->len > 0 && block->holds & RV_HOLDS_ADDRESS && rv_party_phrase_is_firm (line))
    return TRUE;
  if (block->head->len > 0 && block->holds & RV_HOLDS_TOWN && line->holds & RV_HOLDS_SALUTATION)
    return TRUE;
  return is_complete && (rv_party_phrase_is_firm (line) || heads_address (finder, line));
}

/* A blank line ends a block, unless the block still lacks what comes after it. */
static gboolean
bridges_gap (const Finder *finder, const RvPartyBlock *block, const RvPartyPhrase *line)
{
  gboolean is_cued = block->cue != RV_SIDE_UNDECIDED;
  const RvPartyPhrase *next = find_below (finder, line);
  RvHolds holds =
      line->holds | (next != NULL && measure_gap (line, next) <= LINE_GAP ? next->holds : 0);

  if (block->head->len == 0)
    return is_cued && (block->phrases->len == 1 || line->name == NULL ||
                       rv_party_phrase_is_firm (line) || heads_address (finder, line));
  if (line->name == NULL && line->holds & RV_HOLDS_ADDRESS && !(block->holds & RV_HOLDS_TOWN))
    return TRUE;
  if (line->holds & RV_HOLDS_ACCOUNT && block->cue != RV_SIDE_ISSUER)
    return FALSE;
  return (is_cued || block->holds & RV_HOLDS_ADDRESS) && line->name == NULL &&
         (holds & RV_HOLDS_DETAILS ||
          (is_cued && line->holds & RV_HOLDS_KEY && !(block->holds & RV_HOLDS_TOWN)));
}

/* "Contact:" and "Bank:" are rows of a party's block. "Ship to:" has an address of its own. */
static gboolean
is_row_of (const Finder *finder, const RvPartyBlock *block, const RvPartyPhrase *cue)
{
  const RvPartyPhrase *below = find_below (finder, cue);

  if (cue->cue != RV_SIDE_OTHER || block->cue == RV_SIDE_OTHER ||
      (block->head->len == 0 && block->cue == RV_SIDE_UNDECIDED))
    return FALSE;
  /* In a list of keys and values, the party's own address is still to come. */
  if (block->cue != RV_SIDE_UNDECIDED && !(block->holds & RV_HOLDS_ADDRESS) &&
      (block->head->len == 0 || block->phrases->len > 1))
    return TRUE;
  return !(cue->holds & RV_HOLDS_ADDRESS) && !heads_address (finder, below) &&
         !heads_address (finder, find_right (finder, cue)) &&
         (below == NULL || !(below->holds & RV_HOLDS_ADDRESS));
}

static gboolean
continues (const Finder *finder, const RvPartyBlock *block, const RvPartyPhrase *last,
           const RvPartyPhrase *line)
{
  double gap = measure_gap (last, line);
  double indent = INDENT * MAX (rv_party_phrase_get_size (last), rv_party_phrase_get_size (line));

  if ((line->holds & RV_HOLDS_CUE && (gap > LINE_GAP || !is_row_of (finder, block, line))) ||
      gap > BLANK_LINES || block->phrases->len >= MAX_PHRASES ||
      (!(last->holds & RV_HOLDS_CUE) &&
       measure_offset (last->phrase->box, line->phrase->box) > indent &&
       measure_offset (block->box, line->phrase->box) > indent))
    return FALSE;
  if (line->holds & (RV_HOLDS_FIELD | RV_HOLDS_TITLE) &&
      (block->head->len > 0 || (block->cue != RV_SIDE_UNDECIDED && gap > LINE_GAP) ||
       (block->cue != RV_SIDE_UNDECIDED && line->holds & (RV_HOLDS_AMOUNT | RV_HOLDS_TITLE))))
    return FALSE;
  return !starts_party (finder, block, line) &&
         (gap <= LINE_GAP || bridges_gap (finder, block, line));
}

/* Follows the column down from @last. Under a key's value, the value may go on for some lines. */
static void
grow (Finder *finder, RvPartyBlock *block, const RvPartyPhrase *last, const RvPartyPhrase *value)
{
  for (;;)
    {
      RvPartyPhrase *line = find_below (finder, last);
      RvPartyPhrase *sequel = value != NULL ? find_below (finder, value) : NULL;

      if (sequel != NULL && sequel != line &&
          (line == NULL || sequel->phrase->box.bottom <
                               line->phrase->box.top + rv_party_phrase_get_size (line) / 2) &&
          continues (finder, block, value, sequel))
        {
          add_phrase (finder, block, sequel, block->head->len > 0 ? NULL : last);
          value = sequel;
        }
      else if (line != NULL &&
               continues (finder, block,
                          value != NULL && value->phrase->box.top > last->phrase->box.bottom ? value
                                                                                             : last,
                          line))
        {
          if (line->holds & RV_HOLDS_CUE)
            g_clear_pointer (&line->name, rv_party_name_free);
          line->holds &= ~RV_HOLDS_CUE;
          value = add_row (finder, block, line);
          last = line;
        }
      else
        {
          return;
        }
    }
}

static RvPartyBlock *
start_block (Finder *finder, const RvPartyPhrase *first)
{
  RvPartyBlock *block = g_new0 (RvPartyBlock, 1);

  block->phrases = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_party_phrase_free);
  block->head = g_ptr_array_new ();
  block->names = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_party_name_free);
  block->first_line = first->phrase->line;
  block->box = first->phrase->box;
  g_ptr_array_add (finder->blocks, block);
  return block;
}

/* Whether the name stands beside @cue, rather than under it. */
static gboolean
is_beside (const Finder *finder, const RvPartyPhrase *cue, const RvPartyPhrase *right)
{
  const RvPartyPhrase *below = find_below (finder, cue);

  if (right == NULL || right->name == NULL || !(cue->holds & RV_HOLDS_KEY))
    return FALSE;
  if (below == NULL || measure_gap (cue, below) > BLANK_LINES || *right->phrase->text == ':')
    return TRUE;
  if (below->name == NULL)
    return !(below->holds & RV_HOLDS_NAME_KEY) &&
           !heads_address (finder, find_below (finder, below));
  return !rv_party_phrase_is_firm (below) && !heads_address (finder, below) &&
         (rv_party_phrase_is_firm (right) || heads_address (finder, right));
}

static gboolean
has_phrase_above (const Finder *finder, const RvPartyPhrase *line)
{
  const RvLine *above = line->phrase->line;

  while ((above = rv_layout_next_line (finder->layout, above, -1)) != NULL &&
         line->phrase->box.top - above->box.bottom < 2 * rv_party_phrase_get_size (line))
    for (guint i = 0; i < above->phrases->len; i++)
      if (rv_box_overlap_x (((RvPhrase *) above->phrases->pdata[i])->box, line->phrase->box) > 0)
        return TRUE;
  return FALSE;
}

/* A cue may be centred over a block whose short first line it does not reach. */
static RvPartyPhrase *
find_under_centred (const Finder *finder, const RvPartyPhrase *cue)
{
  const RvLine *next = cue->phrase->line;
  const RvPartyPhrase *below = find_below (finder, cue);
  RvBox box = cue->phrase->box;

  while ((next = rv_layout_next_line (finder->layout, next, 1)) != NULL &&
         next->box.top - box.bottom < 2 * rv_party_phrase_get_size (cue) &&
         (below == NULL || below->phrase->line != next))
    for (guint i = 0; i < next->phrases->len; i++)
      {
        RvPartyPhrase *line = get_free (finder, next->phrases->pdata[i]);

        if (line != NULL && line->phrase->box.right < box.left &&
            box.left - line->phrase->box.left < HALF_COLUMN * rv_party_phrase_get_size (cue) &&
            heads_address (finder, line) && !has_phrase_above (finder, line))
          return line;
      }
  return NULL;
}

static void
read_cued_block (Finder *finder, RvPartyPhrase *cue)
{
  RvPartyBlock *block = start_block (finder, cue);
  RvPartyPhrase *right = find_right (finder, cue);
  RvPartyPhrase *under = cue->name == NULL ? find_under_centred (finder, cue) : NULL;
  gboolean beside = under == NULL && is_beside (finder, cue, right);

  block->cue = cue->cue;
  block->cue_field = cue->cue_field;
  add_phrase (finder, block, cue, NULL);
  if (beside || under != NULL)
    add_phrase (finder, block, beside ? right : under, NULL);
  grow (finder, block, under != NULL ? under : cue, beside ? right : NULL);
}

/* "Customer: 4711" and "From 1 May" announce no party. */
static gboolean
announces_party (const Finder *finder, const RvPartyPhrase *cue)
{
  const RvPartyPhrase *below, *right;

  if (!(cue->holds & RV_HOLDS_CUE))
    return FALSE;

  below = find_below (finder, cue);
  right = find_right (finder, cue);

  if (cue->name != NULL || is_beside (finder, cue, right) ||
      find_under_centred (finder, cue) != NULL)
    return TRUE;
  if (!(cue->holds & RV_HOLDS_KEY))
    return cue->holds & RV_HOLDS_DETAILS || (below != NULL && heads_address (finder, below));
  if (right != NULL && right->holds & RV_HOLDS_AMOUNT)
    return below != NULL && (rv_party_phrase_is_firm (below) || heads_address (finder, below));
  return below != NULL;
}

static void
read_block (Finder *finder, RvPartyPhrase *first)
{
  if (announces_party (finder, first))
    {
      read_cued_block (finder, first);
    }
  else
    {
      RvPartyBlock *block = start_block (finder, first);

      grow (finder, block, first, add_row (finder, block, first));
    }
}

/* In the body of a page, words and a number without a town are a product rather than a street. */
static void
drop_false_street (RvPartyBlock *block)
{
  double depth = rv_party_block_get_depth (block);

  if (block->cue == RV_SIDE_UNDECIDED && !(block->holds & (RV_HOLDS_TOWN | RV_HOLDS_DETAILS)) &&
      !rv_party_phrase_is_firm (block->phrases->pdata[0]) && depth > RV_PAGE_HEAD &&
      depth < RV_PAGE_FOOT)
    block->holds &= ~RV_HOLDS_STREET;
}

/* Of two lines that look like streets, the first may be a name that ends in a number. */
static void
find_numbered_name (RvPartyBlock *block)
{
  guint first = block->cue != RV_SIDE_UNDECIDED;
  RvPartyPhrase **lines = (RvPartyPhrase **) block->phrases->pdata;
  RvHolds rest = 0;

  /* A postcode and its town may look like a street too. */
  for (guint i = first + 1; i < block->phrases->len; i++)
    rest |= lines[i]->holds & RV_HOLDS_TOWN && strchr (lines[i]->phrase->text, ',') == NULL
                ? RV_HOLDS_TOWN
                : lines[i]->holds;

  if ((rest & RV_HOLDS_ADDRESS) == RV_HOLDS_ADDRESS &&
      (block->head->len == 0 || block->head->pdata[0] != lines[0]) &&
      rv_party_phrase_take_as_name (lines[first]))
    g_ptr_array_insert (block->head, 0, lines[first]);
}

static int
compare_blocks (gconstpointer a, gconstpointer b)
{
  const RvPartyPhrase *first = (*(RvPartyBlock *const *) a)->phrases->pdata[0];
  const RvPartyPhrase *second = (*(RvPartyBlock *const *) b)->phrases->pdata[0];

  return (int) first->phrase->index - (int) second->phrase->index;
}

GPtrArray *
rv_party_blocks_find (const RvLayout *layout, RvSpans *spans, const RvWording *wording)
{
  guint n_phrases = layout->phrases->len;
  g_autoptr (RvLabels) labels = rv_party_labels_new (wording);
  g_autofree RvPartyPhrase **read = g_new0 (RvPartyPhrase *, n_phrases + 1);
  g_autofree gboolean *taken = g_new0 (gboolean, n_phrases + 1);
  Finder finder = { layout, read, taken, g_ptr_array_new_with_free_func (block_free) };

  for (guint i = 0; i < n_phrases; i++)
    {
      const RvPhrase *phrase = layout->phrases->pdata[i];
      const RvPhrase *last = layout->phrases->pdata[n_phrases - 1];

      if (phrase->line->page <= END_PAGES || phrase->line->page > last->line->page - END_PAGES)
        read[i] = rv_party_phrase_new (phrase, labels, spans);
    }

  for (guint i = 0; i < n_phrases; i++)
    if (read[i] != NULL && !taken[i] && read[i]->cue != RV_SIDE_OTHER &&
        announces_party (&finder, read[i]))
      read_cued_block (&finder, read[i]);

  for (guint i = 0; i < n_phrases; i++)
    if (read[i] != NULL && !taken[i])
      read_block (&finder, read[i]);

  for (guint i = 0; i < finder.blocks->len; i++)
    {
      drop_false_street (finder.blocks->pdata[i]);
      find_numbered_name (finder.blocks->pdata[i]);
    }
  g_ptr_array_sort (finder.blocks, compare_blocks);
  return finder.blocks;
}
