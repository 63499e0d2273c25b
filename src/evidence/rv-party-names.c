/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* A party's name has no label. It follows a cue such as "Bill to", starts an address, or ends in a
 * legal form. The sender's name comes first on the page, and often again in one line with its
 * address. */

#include "evidence/rv-party-names.h"

#include "core/rv-language.h"
#include "evidence/rv-labels.h"

#define MAX_PAGES 2 /* after the first page, only cues count */
#define MAX_WORDS 8
#define MAX_DIGITS 4
#define BLOCK_LINES 5

#define LEGAL_FORM "(?<![\\pL.]){{names.legal_forms}}(?!\\pL)"
#define POSTCODE "(?:^|[ ,-])\\d{4,6} \\p{Lu}\\pL|{{names.postcodes}}"
#define SEPARATOR " [-|/] | ?[·•] ?|, (?!" LEGAL_FORM ")"
#define NAME_KEY "^(?i){{names.keys}} ?:?$"

enum
{
  FOR_A_MENTION = 1,
  FOR_AN_ADDRESS = 3,
  FOR_A_LEGAL_FORM = 4,
  FOR_THE_SENDER = 5,
  FOR_A_CUE = 9,
};

typedef struct
{
  char *name;
  char *key;
  int score;
  gboolean has_address;
  gboolean has_cue;
  gboolean is_sender;
  gboolean is_another; /* it follows only the cues of other fields */
} Guess;

typedef struct
{
  const RvLayout *layout;
  const RvField *field;
  RvLabels *labels;
  GPtrArray *guesses;
} Search;

static void
guess_free (gpointer data)
{
  Guess *self = data;

  g_free (self->name);
  g_free (self->key);
  g_free (self);
}

static gboolean
has_legal_form (const char *text)
{
  static GRegex *regex;

  return g_regex_match (rv_languages_regex (&regex, LEGAL_FORM), text, 0, NULL);
}

static gboolean
has_postcode (const char *text)
{
  static GRegex *regex;

  return g_regex_match (rv_languages_regex (&regex, POSTCODE), text, 0, NULL);
}

static gboolean
is_label (const Search *search, char *text)
{
  RvPhrase phrase = { .text = text, .length = (int) strlen (text) };
  g_autoptr (RvCaption) caption = rv_labels_read (search->labels, &phrase, NULL);
  guint n_labelled = 0;

  for (guint i = 0; i < caption->labels->len; i++)
    n_labelled += g_array_index (caption->labels, RvLabel, i).last + 1 -
                  g_array_index (caption->labels, RvLabel, i).first;
  return n_labelled >= caption->tokens->len;
}

/* The start of @text, if that could be a name. */
static char *
read_name (const Search *search, const char *text)
{
  static GRegex *separator;
  g_auto (GStrv) parts = g_regex_split (rv_languages_regex (&separator, SEPARATOR), text, 0);
  g_autofree char *name = parts[0] != NULL ? rv_text_tidy (parts[0]) : g_strdup ("");
  g_auto (GStrv) words = g_strsplit (name, " ", -1);

  if (g_utf8_strlen (name, -1) < 3 || !g_unichar_isalnum (g_utf8_get_char (name)) ||
      g_strv_length (words) > MAX_WORDS || strpbrk (name, ":@") != NULL ||
      strstr (name, "www.") != NULL || is_label (search, name) ||
      (!has_legal_form (name) && rv_text_count_digits (name, 0, (int) strlen (name)) > 0) ||
      rv_text_count_digits (name, 0, (int) strlen (name)) > MAX_DIGITS)
    return NULL;
  return g_steal_pointer (&name);
}

/* Finds or adds the guess for the name that @text starts with. Returns NULL if it starts with
 * none. */
static Guess *
ensure_guess (Search *search, const char *text)
{
  g_autofree char *name = read_name (search, text);
  g_autofree char *key = name != NULL ? rv_text_fold (name, RV_FOLD_ACCENTS) : NULL;
  Guess *guess;

  if (name == NULL)
    return NULL;
  for (guint i = 0; i < search->guesses->len; i++)
    if (g_str_equal (((Guess *) search->guesses->pdata[i])->key, key))
      return search->guesses->pdata[i];

  guess = g_new0 (Guess, 1);
  guess->name = g_steal_pointer (&name);
  guess->key = g_steal_pointer (&key);
  g_ptr_array_add (search->guesses, guess);
  return guess;
}

static const RvPhrase *
find_next (const Search *search, const RvPhrase *phrase, double reach)
{
  return rv_layout_find_below (search->layout, phrase, phrase->box, reach);
}

static const char *
skip_colon (const char *text)
{
  return text + strspn (text, ": ");
}

/* Returns the name that follows @cue. The block under a cue may be a list of keys and values. */
static Guess *
follow_cue (Search *search, const RvPhrase *cue, const char *rest)
{
  static GRegex *name_key;
  const RvPhrase *phrase = cue;
  const RvPhrase *right = rv_layout_find_right (search->layout, cue);
  Guess *guess = *rest == ':' ? ensure_guess (search, skip_colon (rest)) : NULL;

  for (int i = 0; guess == NULL && i < BLOCK_LINES; i++)
    {
      const RvPhrase *value;

      phrase = find_next (search, phrase, 3);
      if (phrase == NULL || has_postcode (phrase->text))
        break;

      value = rv_layout_find_right (search->layout, phrase);
      if (value != NULL &&
          g_regex_match (rv_languages_regex (&name_key, NAME_KEY), phrase->text, 0, NULL))
        guess = ensure_guess (search, skip_colon (value->text));
      else if (value == NULL || *value->text != ':')
        guess = ensure_guess (search, phrase->text);
    }
  return guess == NULL && right != NULL ? ensure_guess (search, skip_colon (right->text)) : guess;
}

static void
read_cue (Search *search, const RvPhrase *phrase)
{
  g_autoptr (RvCaption) caption = rv_labels_read (search->labels, phrase, NULL);
  const RvLabel *label =
      caption->labels->len > 0 ? &g_array_index (caption->labels, RvLabel, 0) : NULL;
  const char *rest =
      label != NULL ? phrase->text + g_array_index (caption->tokens, RvToken, label->last).end : "";

  rest += strspn (rest, " ");
  if (label == NULL || label->first > 0 || strchr (":/", *rest) == NULL)
    return;

  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvField *field = g_array_index (label->meanings, RvMeaning, i).field;
      Guess *guess = field != NULL && !field->is_column ? follow_cue (search, phrase, rest) : NULL;

      if (guess != NULL)
        {
          guess->has_cue |= field == search->field;
          guess->is_another = !guess->has_cue;
        }
    }
}

/* Whether @head is the first line of an address. Marks the address's other lines in @within, so
 * that they are not taken for first lines too. */
static gboolean
heads_address (const Search *search, const RvPhrase *head, gboolean *within)
{
  const RvPhrase *phrase = head;

  for (int i = 0; i < BLOCK_LINES && (phrase = find_next (search, phrase, 1.5)) != NULL; i++)
    if (has_postcode (phrase->text))
      {
        for (const RvPhrase *line = head; line != phrase;)
          within[(line = find_next (search, line, 1.5))->index] = TRUE;
        return TRUE;
      }
  return FALSE;
}

static void
read_phrase (Search *search, const RvPhrase *phrase, gboolean *within)
{
  Guess *guess = phrase->line->page == 1 ? ensure_guess (search, phrase->text) : NULL;

  read_cue (search, phrase);
  if (guess == NULL)
    return;

  guess->score = MIN (guess->score + FOR_A_MENTION, 2 * FOR_A_MENTION);
  if (has_postcode (phrase->text))
    guess->is_sender = guess->has_address = TRUE;
  else if (!within[phrase->index] && heads_address (search, phrase, within))
    guess->has_address = TRUE;
}

/* The first guess with an address, a legal form or a cue is the likeliest sender, and so an
 * unlikely recipient. If no guess has any of those, the first words of the page are taken for the
 * sender. */
static void
score (GPtrArray *guesses, gboolean wants_sender)
{
  gboolean is_first = TRUE;

  for (guint i = 0; i < guesses->len; i++)
    {
      Guess *guess = guesses->pdata[i];
      int merit = FOR_AN_ADDRESS * guess->has_address +
                  FOR_A_LEGAL_FORM * has_legal_form (guess->name) + FOR_A_CUE * guess->has_cue;
      int sender = FOR_THE_SENDER * guess->is_sender + FOR_AN_ADDRESS * (is_first && merit > 0);

      is_first &= merit == 0;
      if (merit == 0)
        guess->score = wants_sender && i == 0;
      else
        guess->score += merit + (wants_sender ? sender : -sender) - FOR_A_CUE * guess->is_another;
    }
}

static int
compare_guesses (gconstpointer a, gconstpointer b)
{
  return (*(Guess *const *) b)->score - (*(Guess *const *) a)->score;
}

GPtrArray *
rv_party_names_guess (const RvLayout *layout, const RvClass *klass, const RvField *field)
{
  g_autoptr (RvLabels) labels = rv_labels_new (klass->filler_words);
  g_autoptr (GPtrArray) guesses = g_ptr_array_new_with_free_func (guess_free);
  g_autofree gboolean *within = g_new0 (gboolean, layout->phrases->len + 1);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  Search search = { layout, field, labels, guesses };

  for (guint i = 0; i < klass->fields->len; i++)
    {
      const RvField *other = klass->fields->pdata[i];

      rv_labels_add (labels, other->cues, (RvMeaning){ other });
      rv_labels_add (labels, other->labels, (RvMeaning){ 0 });
      rv_labels_add (labels, other->weak_labels, (RvMeaning){ 0 });
    }
  for (guint i = 0; i < klass->tables->len; i++)
    rv_labels_add_fields (labels, ((RvTable *) klass->tables->pdata[i])->columns);
  rv_labels_add (labels, klass->other_labels, (RvMeaning){ 0 });

  for (guint i = 0; i < layout->phrases->len; i++)
    if (((RvPhrase *) layout->phrases->pdata[i])->line->page <= MAX_PAGES)
      read_phrase (&search, layout->phrases->pdata[i], within);

  score (guesses, field == rv_class_get_issuer (klass));
  g_ptr_array_sort (guesses, compare_guesses);
  for (guint i = 0; i < guesses->len; i++)
    if (((Guess *) guesses->pdata[i])->score > 0)
      g_ptr_array_add (names, g_strdup (((Guess *) guesses->pdata[i])->name));
  return names;
}
