/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-block-names.h"

/* Ratios of the size of two lines. */
#define SMALLER 0.82
#define LARGER 1.4

static void
add_name (RvPartyBlock *block, const RvPartyPhrase *line, const char *text)
{
  if (block->names->len == 0)
    block->named_in = line;
  g_ptr_array_add (block->names, rv_party_name_new (text));
}

/* Adds the name of @line, and then the shorter and longer spellings that its line allows. */
static void
add_spellings (RvPartyBlock *block, const RvPartyPhrase *line)
{
  const char *text = line->name->text;
  g_autofree char *firm = g_strndup (text, rv_legal_form_find_end (text));
  g_autoptr (RvPartyName) shorter = rv_party_name_new (firm);

  /* A comma that no address follows is a part of the name. */
  if (line->holds == 0 && !rv_party_phrase_is_firm (line) &&
      g_str_has_prefix (line->phrase->text, text) && line->phrase->text[strlen (text)] == ',' &&
      strpbrk (line->phrase->text, G_CSET_DIGITS ":") == NULL)
    {
      add_name (block, line, line->phrase->text);
      return;
    }

  add_name (block, line, text);
  if (*shorter->core != '\0' && !g_str_equal (firm, text))
    add_name (block, line, firm);
  if (line->holds == RV_HOLDS_SALUTATION ||
      (line->holds == 0 && strlen (text) < (gsize) line->phrase->length))
    add_name (block, line, line->phrase->text);
}

static void
add_joined (RvPartyBlock *block, const RvPartyPhrase *first, const RvPartyPhrase *second)
{
  g_autofree char *text =
      g_strjoin (" ", first->name != NULL ? first->name->text : first->phrase->text,
                 second->name != NULL ? second->name->text : second->phrase->text, NULL);

  add_name (block, first->name != NULL ? first : second, text);
}

static gboolean
have_same_size (const RvPartyPhrase *a, const RvPartyPhrase *b)
{
  return ABS (rv_party_phrase_get_size (a) - rv_party_phrase_get_size (b)) <
         0.08 * rv_party_phrase_get_size (a);
}

static gboolean
has_open_quote (const char *text)
{
  static GRegex *regex;

  return g_regex_match (rv_text_regex (&regex, "^[^\"«„“]*[\"«„“][^\"»“”]*$"), text, 0, NULL);
}

/* Whether @second cannot be a name by itself, so that it must be the rest of @first. */
static gboolean
must_wrap (const RvPartyPhrase *first, const RvPartyPhrase *second)
{
  g_autofree char *text = g_strjoin (" ", first->name->text, second->phrase->text, NULL);
  g_autoptr (RvPartyName) whole = rv_party_name_new (text);

  return (strlen (whole->core) <= strlen (first->name->core) && *second->letters != '\0') ||
         (second->name != NULL &&
          (g_str_has_suffix (first->phrase->text, "&") ||
           g_str_has_suffix (first->phrase->text, "-") || has_open_quote (first->name->text))) ||
         (*second->phrase->text == '&' && second->holds == 0);
}

static const RvPartyPhrase *
get_neighbour (const RvPartyBlock *block, const RvPartyPhrase *line, int step)
{
  guint index = 0;

  g_ptr_array_find (block->phrases, line, &index);
  index += step;
  return index < block->phrases->len ? block->phrases->pdata[index] : NULL;
}

static gboolean
is_heading (const RvPartyPhrase *line, const RvPartyPhrase *next)
{
  return line->mentioned != RV_SIDE_UNDECIDED ||
         rv_party_phrase_get_size (line) < SMALLER * rv_party_phrase_get_size (next);
}

/* Headings are one word or in the case of a sentence, and another name or a key follows them. */
static gboolean
may_be_unknown_cue (const RvPartyBlock *block, const RvPartyPhrase *line,
                    const RvPartyPhrase *below)
{
  static GRegex *heading;

  return line == block->phrases->pdata[0] && !rv_party_phrase_is_firm (line) && line->holds == 0 &&
         rv_party_phrase_get_size (line) < LARGER * rv_party_phrase_get_size (below) &&
         (g_ptr_array_find (block->head, below, NULL) || below->holds & RV_HOLDS_KEY) &&
         g_regex_match (rv_text_regex (&heading, "^\\S+$| \\p{Ll}\\S*$"), line->name->text, 0,
                        NULL);
}

/* Such a line ends in a number, or follows one that could not be read and may be the real name. */
static gboolean
may_be_of_address (const RvPartyPhrase *line, const RvPartyPhrase *above)
{
  static GRegex *numbered;

  if (rv_party_phrase_is_firm (line) || line->holds & (RV_HOLDS_CUE | RV_HOLDS_NAME_KEY))
    return FALSE;
  return g_regex_match (rv_text_regex (&numbered, " \\d+$"), line->name->text, 0, NULL) ||
         (above != NULL && above->name == NULL && above->mentioned == RV_SIDE_UNDECIDED &&
          !(above->holds & ~RV_HOLDS_ADDRESS) && have_same_size (above, line) &&
          above->letters[strspn (above->letters, G_CSET_DIGITS)] != '\0');
}

/* The name is the first line with a legal form, or else the first that is no heading. A later line
 * that starts in lower case, as "c/o" does, names somebody else. */
static const RvPartyPhrase *
choose_line (GPtrArray *head)
{
  guint first = 0;

  for (guint i = 0; i < head->len; i++)
    {
      const RvPartyPhrase *line = head->pdata[i];

      if (rv_party_phrase_is_firm (line) &&
          (i == first || !g_unichar_islower (g_utf8_get_char (line->name->text))))
        return line;
      if (i == first && i + 1 < head->len && is_heading (line, head->pdata[i + 1]))
        first++;
    }
  return head->pdata[first];
}

/* The line above a firm is a brand, a heading, a contact person or the start of its name. The
 * line under a logo may have the name in full. */
void
rv_block_names_read (RvPartyBlock *block)
{
  const RvPartyPhrase *line = choose_line (block->head);
  const RvPartyPhrase *above = get_neighbour (block, line, -1);
  const RvPartyPhrase *below = get_neighbour (block, line, 1);

  if (below != NULL && must_wrap (line, below))
    {
      add_joined (block, line, below);
      return;
    }
  if (above != NULL && above->name != NULL && must_wrap (above, line))
    {
      add_joined (block, above, line);
      return;
    }

  add_spellings (block, line);
  if (above != NULL && above->name != NULL && rv_party_name_is_related (above->name, line->name))
    add_name (block, above, above->name->text);
  else if (above != NULL && have_same_size (above, line) && above->mentioned == RV_SIDE_UNDECIDED &&
           (above->name != NULL || above->holds == RV_HOLDS_SALUTATION))
    {
      add_joined (block, above, line);
      if (above->name != NULL && above->holds == 0 && strchr (above->name->text, ' ') != NULL)
        block->doubt = RV_NAME_DOUBT_SECOND_LINE;
    }
  if (below != NULL && below->name != NULL && have_same_size (line, below) &&
      g_ptr_array_find (block->head, below, NULL))
    add_joined (block, line, below);
  if (below != NULL && below->name != NULL && g_ptr_array_find (block->head, below, NULL) &&
      rv_party_phrase_get_size (below) < SMALLER * rv_party_phrase_get_size (line) &&
      strstr (below->name->core, line->name->core) != NULL)
    add_name (block, below, below->name->text);
  if (may_be_of_address (line, above))
    block->doubt = RV_NAME_DOUBT_ADDRESS;
  if (block->cue == RV_SIDE_UNDECIDED && below != NULL && may_be_unknown_cue (block, line, below))
    block->doubt = RV_NAME_DOUBT_HEADING;
}
