/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-labels.h"

#include <string.h>

#define MAX_WORDS 10
#define MIN_SLIPPED_LENGTH 5

typedef struct
{
  RvMeaning meaning;
  guint64 second_bytes; /* a bit for each that it can have, to spare most attempts at matching */
  guint n_words;
  /* For each word, its folded alternatives. An empty one makes the word optional. */
  GStrv words[MAX_WORDS];
} Pattern;

struct _RvLabels
{
  GPtrArray *patterns;
  GPtrArray *by_initial[256];
  GHashTable *fillers;
  const RvWording *wording; /* nullable */
};

typedef struct
{
  const char *letters;
  GArray *tokens;
  int *token_ending_at; /* for each letter offset; -1 inside a token */
  gboolean may_slip;    /* a long word may have one letter that only looks like its own */
} Text;

/* Capitals do not tell a Greek final sigma or a Turkish dotless i from the usual letter, and
 * programs that print no accents also leave out the stroke of a letter. */
static gunichar
get_base_letter (gunichar c)
{
  switch (g_unichar_tolower (c))
    {
    case u'ς':
      return u'σ';
    case u'ı':
      return 'i';
    case u'ł':
      return 'l';
    case u'đ':
      return 'd';
    default:
      return c;
    }
}

/* Folds @c, and spells out "#" and "%", which act as words in a label. */
static void
fold_label_char (GString *letters, gunichar c)
{
  if (c == '#')
    g_string_append (letters, "no");
  else if (c == '%')
    g_string_append (letters, "percent");
  else
    rv_text_fold_char (letters, get_base_letter (c), RV_FOLD_ACCENTS);
}

static GStrv
parse_word (const char *word)
{
  g_auto (GStrv) choices = g_strsplit (word, "|", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; choices[i] != NULL; i++)
    {
      g_autoptr (GString) letters = g_string_new (*choices[i] == '*' ? "*" : "");

      for (const char *p = choices[i]; *p != '\0'; p = g_utf8_next_char (p))
        if (!g_ascii_isdigit (*p))
          fold_label_char (letters, g_utf8_get_char (p));
      g_strv_builder_add (builder, letters->str);
    }
  if (g_str_has_suffix (word, "?") || choices[0] == NULL)
    g_strv_builder_add (builder, "");
  return g_strv_builder_end (builder);
}

static void
pattern_free (gpointer data)
{
  Pattern *self = data;

  for (guint i = 0; i < self->n_words; i++)
    g_strfreev (self->words[i]);
  g_free (self);
}

static guint64
get_byte_bit (char byte)
{
  return (guint64) 1 << ((guchar) byte % 64);
}

static void
file_pattern (RvLabels *self, Pattern *pattern)
{
  for (guint i = 0; i < pattern->n_words; i++)
    {
      for (char **choice = pattern->words[i]; *choice != NULL; choice++)
        {
          GPtrArray *bucket = self->by_initial[(guchar) * *choice];

          if (**choice != '\0')
            pattern->second_bytes |=
                **choice == '*' || (*choice)[1] == '\0' ? G_MAXUINT64 : get_byte_bit ((*choice)[1]);
          if (bucket->len == 0 || bucket->pdata[bucket->len - 1] != pattern)
            g_ptr_array_add (bucket, pattern);
        }
      if (!g_strv_contains ((const char *const *) pattern->words[i], ""))
        return;
    }
}

RvLabels *
rv_labels_new (GStrv filler_words)
{
  RvLabels *self = g_new0 (RvLabels, 1);

  self->patterns = g_ptr_array_new_with_free_func (pattern_free);
  for (gsize i = 0; i < G_N_ELEMENTS (self->by_initial); i++)
    self->by_initial[i] = g_ptr_array_new ();

  self->fillers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; filler_words[i] != NULL; i++)
    {
      g_auto (GStrv) choices = parse_word (filler_words[i]);

      for (guint j = 0; choices[j] != NULL; j++)
        g_hash_table_add (self->fillers, g_strdup (choices[j]));
    }
  return self;
}

RvLabels *
rv_labels_new_for (const RvWording *wording)
{
  RvLabels *self =
      rv_labels_new (rv_wording_narrow (wording, rv_wording_get_class (wording)->filler_words));

  self->wording = wording;
  return self;
}

void
rv_labels_free (RvLabels *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->by_initial); i++)
    g_ptr_array_unref (self->by_initial[i]);
  g_ptr_array_unref (self->patterns);
  g_hash_table_unref (self->fillers);
  g_free (self);
}

void
rv_labels_add (RvLabels *self, GStrv patterns, RvMeaning meaning)
{
  if (self->wording != NULL)
    patterns = rv_wording_narrow (self->wording, patterns);

  for (guint i = 0; patterns[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (patterns[i], " ", MAX_WORDS);
      Pattern *pattern = g_new0 (Pattern, 1);

      pattern->meaning = meaning;
      for (; words[pattern->n_words] != NULL; pattern->n_words++)
        pattern->words[pattern->n_words] = parse_word (words[pattern->n_words]);
      g_ptr_array_add (self->patterns, pattern);
      file_pattern (self, pattern);
    }
}

void
rv_labels_add_text (RvLabels *self, const char *text, RvMeaning meaning)
{
  g_autofree char *pattern = g_strdelimit (g_strdup (text), "|?*", '.');

  rv_labels_add (self, (char *[]){ pattern, NULL }, meaning);
}

void
rv_labels_add_fields (RvLabels *self, GPtrArray *fields)
{
  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      rv_labels_add (self, field->labels, (RvMeaning){ field, .listed = TRUE });
      rv_labels_add (self, field->weak_labels, (RvMeaning){ field, .weak = TRUE, .listed = TRUE });
    }
}

static const RvSpan *
span_at (RvSpans *spans, const RvPhrase *phrase, RvSpanKind kind, int offset)
{
  return spans != NULL ? rv_spans_at (spans, phrase, kind, offset) : NULL;
}

static gboolean
is_word_char (const char *p)
{
  return g_unichar_isalnum (g_utf8_get_char (p)) || g_unichar_ismark (g_utf8_get_char (p));
}

static int
skip_char (const char *text, int offset)
{
  return (int) (g_utf8_next_char (text + offset) - text);
}

/* An aside inside a label, as in "Invoice (380) no.". */
static gboolean
is_code_in_brackets (const RvSpan *span)
{
  const char *text = span->phrase->text;
  int digits = span->match.start + (text[span->match.start] == '(');
  const char *end = text + digits + strspn (text + digits, G_CSET_DIGITS);

  return digits > 1 && text[digits - 1] == '(' && end[0] == ')' && end[1] != '\0';
}

/* Sets the kind and the end of @token from its start. Returns FALSE if no token starts there. */
static gboolean
measure_token (const RvPhrase *phrase, RvSpans *spans, RvToken *token)
{
  const char *text = phrase->text;

  for (RvSpanKind kind = RV_SPAN_NUMBER; kind < RV_SPAN_TEXT; kind++)
    {
      const RvSpan *span = span_at (spans, phrase, kind, token->start);

      if (span != NULL)
        {
          token->end = span->match.end;
          token->kind = kind == RV_SPAN_CURRENCY || g_str_has_suffix (span->words, "%")
                            ? RV_TOKEN_FILLER
                            : RV_TOKEN_FIGURE;
          token->is_money = kind == RV_SPAN_NUMBER && rv_span_looks_like_money (span);
          if (kind == RV_SPAN_NUMBER && is_code_in_brackets (span))
            token->kind = RV_TOKEN_FILLER;
          return TRUE;
        }
    }

  token->end = skip_char (text, token->start);
  if (!is_word_char (text + token->start))
    return text[token->start] == '#' || text[token->start] == '%' ||
           g_str_has_prefix (text + token->start, "№");

  while (!rv_text_is_boundary (text, token->end))
    token->end = skip_char (text, token->end);
  if (rv_text_count_digits (text, token->start, token->end) > 0)
    token->kind = RV_TOKEN_FIGURE;
  else
    for (token->end = skip_char (text, token->start);
         is_word_char (text + token->end) && !rv_text_is_boundary (text, token->end);)
      token->end = skip_char (text, token->end);
  return TRUE;
}

static gboolean
is_break (const char *text, int offset)
{
  gunichar c = g_utf8_get_char (text + offset);

  if (c == '-' || c == '/')
    return offset > 0 && text[offset - 1] == ' ' && text[offset + 1] == ' ';
  return c == '|' || c == ',' || c == ';' || c == 0xb7 || c == 0x2022 || c == 0x25cf;
}

static GArray *
split_tokens (const RvLabels *self, const RvPhrase *phrase, RvSpans *spans, GString *letters)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (RvToken));
  gboolean after_break = FALSE;

  for (int offset = 0; offset < phrase->length;)
    {
      RvToken token = { RV_TOKEN_WORD, offset, .after_break = after_break,
                        .first_letter = (int) letters->len };
      gboolean found = measure_token (phrase, spans, &token);

      after_break = found ? token.kind == RV_TOKEN_FILLER && phrase->text[token.end - 1] == ')'
                          : after_break || is_break (phrase->text, offset);
      offset = token.end;
      if (!found)
        continue;

      for (int i = token.start; token.kind == RV_TOKEN_WORD && i < token.end;
           i = skip_char (phrase->text, i))
        fold_label_char (letters, g_utf8_get_char (phrase->text + i));
      token.end_letter = (int) letters->len;
      if (g_hash_table_contains (self->fillers, letters->str + token.first_letter))
        token.kind = RV_TOKEN_FILLER;

      /* A label may run across a rate or a reference, as in "incl. 19% VAT", but not an amount. */
      if (token.is_money)
        g_string_append_c (letters, ' ');
      g_array_append_val (tokens, token);
    }
  return tokens;
}

/* Whether @letters start with @word, but for one letter after the first that OCR has mistaken. */
static gboolean
starts_with_slip (const char *letters, const char *word)
{
  int n_slips = 0;

  for (int i = 0; word[i] != '\0'; i++)
    if (letters[i] != word[i] &&
        (n_slips++ > 0 || i == 0 || !rv_text_look_alike (letters[i], word[i])))
      return FALSE;
  return TRUE;
}

/* Returns where @choice ends if it matches at letter @at, and otherwise -1. */
static int
match_choice (const Text *text, const char *choice, int at)
{
  int length = (int) strlen (choice);
  int end = at + 1;

  if (text->may_slip && *choice != '*' && length >= MIN_SLIPPED_LENGTH)
    return starts_with_slip (text->letters + at, choice) ? at + length : -1;
  if (*choice != '*')
    return strncmp (text->letters + at, choice, length) == 0 ? at + length : -1;
  if (text->letters[at] == '\0')
    return -1;

  while (text->letters[end] != '\0' && text->token_ending_at[end] < 0)
    end++;
  return end - at >= length - 1 &&
                 strncmp (text->letters + end - length + 1, choice + 1, length - 1) == 0
             ? end
             : -1;
}

/* Adds to @ends each end of a token at which the rest of @pattern can end. */
static void
match_words (const Text *text, const Pattern *pattern, guint index, int at, GArray *ends)
{
  if (index == pattern->n_words)
    {
      if (text->token_ending_at[at] >= 0)
        g_array_append_val (ends, at);
      return;
    }

  for (char **choice = pattern->words[index]; *choice != NULL; choice++)
    {
      int end = **choice == text->letters[at] || **choice == '*' || **choice == '\0'
                    ? match_choice (text, *choice, at)
                    : -1;

      if (end >= 0)
        match_words (text, pattern, index + 1, end, ends);
    }
}

static gboolean
has_figure (GArray *tokens, guint first, guint last)
{
  for (guint i = first; i <= last; i++)
    if (g_array_index (tokens, RvToken, i).kind == RV_TOKEN_FIGURE)
      return TRUE;
  return FALSE;
}

static void
offer (RvLabel *label, const Text *text, int end, const RvMeaning *meaning)
{
  int length = end - g_array_index (text->tokens, RvToken, label->first).first_letter;

  if (length <= 0 || length < label->length)
    return;

  if (label->meanings == NULL)
    label->meanings = g_array_new (FALSE, FALSE, sizeof (RvMeaning));
  if (length > label->length)
    g_array_set_size (label->meanings, 0);
  for (guint i = 0; i < label->meanings->len; i++)
    {
      RvMeaning *known = &g_array_index (label->meanings, RvMeaning, i);

      if (known->field != meaning->field || known->subtotal != meaning->subtotal)
        continue;
      if (meaning->overturned || (meaning->remembered && !known->overturned))
        *known = *meaning;
      known->languages |= meaning->languages;
      return;
    }

  label->length = length;
  label->last = text->token_ending_at[end];
  g_array_append_val (label->meanings, *meaning);
}

/* Finds two labels that start at token @first: the longest without a figure in it, and the longest
 * that runs across one. "Invoice no. 12 of" has a label for the number, and one for the date after
 * it. */
static void
match_labels (const RvLabels *self, const Text *text, guint first, RvLabel found[2])
{
  int at = g_array_index (text->tokens, RvToken, first).first_letter;
  GPtrArray *buckets[] = { self->by_initial[(guchar) text->letters[at]], self->by_initial['*'] };
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (int));

  for (gsize i = 0; i < G_N_ELEMENTS (buckets); i++)
    for (guint j = 0; j < buckets[i]->len; j++)
      {
        const Pattern *pattern = buckets[i]->pdata[j];

        if (!text->may_slip && (pattern->second_bytes & get_byte_bit (text->letters[at + 1])) == 0)
          continue;

        g_array_set_size (ends, 0);
        match_words (text, pattern, 0, at, ends);
        for (guint k = 0; k < ends->len; k++)
          {
            int end = g_array_index (ends, int, k);

            if (end > at)
              offer (&found[has_figure (text->tokens, first, text->token_ending_at[end])], text,
                     end, &pattern->meaning);
          }
      }
}

static void
label_clear (gpointer data)
{
  g_array_unref (((RvLabel *) data)->meanings);
}

/* A label with a slip counts only if it is longer than the one that is there to the letter. */
static void
match_slipped_labels (const RvLabels *self, Text text, guint first, RvLabel found[2])
{
  RvLabel slipped[2] = { { first }, { first } };

  text.may_slip = TRUE;
  match_labels (self, &text, first, slipped);
  for (gsize i = 0; i < G_N_ELEMENTS (slipped); i++)
    {
      RvLabel shorter = slipped[i].length > found[i].length ? found[i] : slipped[i];

      if (slipped[i].length > found[i].length)
        found[i] = slipped[i];
      g_clear_pointer (&shorter.meanings, g_array_unref);
    }
}

static RvCaption *
read_phrase (const RvLabels *self, const RvPhrase *phrase, RvSpans *spans, gboolean is_scanned)
{
  RvCaption *caption = g_new0 (RvCaption, 1);
  g_autoptr (GString) letters = g_string_new (NULL);
  g_autofree int *endings = NULL;
  Text text;

  caption->phrase = phrase;
  caption->tokens = split_tokens (self, phrase, spans, letters);
  caption->labels = g_array_new (FALSE, FALSE, sizeof (RvLabel));
  g_array_set_clear_func (caption->labels, label_clear);

  endings = g_new (int, letters->len + 1);
  memset (endings, 0xff, (letters->len + 1) * sizeof (int));
  for (guint i = 0; i < caption->tokens->len; i++)
    {
      const RvToken *token = &g_array_index (caption->tokens, RvToken, i);

      if (token->end_letter > token->first_letter)
        endings[token->end_letter] = (int) i;
    }
  text = (Text){ letters->str, caption->tokens, endings };

  for (guint i = 0; i < caption->tokens->len; i++)
    {
      const RvToken *token = &g_array_index (caption->tokens, RvToken, i);
      RvLabel found[2] = { { i }, { i } };

      if (token->end_letter > token->first_letter)
        match_labels (self, &text, i, found);
      if (token->end_letter > token->first_letter && is_scanned)
        match_slipped_labels (self, text, i, found);
      for (gsize j = 0; j < G_N_ELEMENTS (found); j++)
        if (found[j].meanings != NULL)
          {
            g_array_append_val (caption->labels, found[j]);
            i = found[j].last;
          }
    }
  return caption;
}

RvCaption *
rv_labels_read (const RvLabels *self, const RvPhrase *phrase, RvSpans *spans)
{
  return read_phrase (self, phrase, spans,
                      spans != NULL && rv_phrase_get_ocr (phrase, 0, phrase->length) > 0);
}

RvCaption *
rv_labels_read_words (const RvLabels *self, const RvPhrase *phrase, gboolean is_scanned)
{
  return read_phrase (self, phrase, NULL, is_scanned);
}

gboolean
rv_labels_have (const RvLabels *self, const char *text, const RvField *field)
{
  RvPhrase phrase = { .text = (char *) text, .length = (int) strlen (text) };
  g_autoptr (RvCaption) caption = rv_labels_read (self, &phrase, NULL);
  const RvLabel *label =
      caption->labels->len == 1 ? &g_array_index (caption->labels, RvLabel, 0) : NULL;

  if (label == NULL || label->first > 0 || label->last + 1 < caption->tokens->len)
    return FALSE;

  for (guint i = 0; i < label->meanings->len; i++)
    if (g_array_index (label->meanings, RvMeaning, i).field == field)
      return TRUE;
  return FALSE;
}

char *
rv_caption_get_label_text (const RvCaption *self, const RvLabel *label)
{
  int start = g_array_index (self->tokens, RvToken, label->first).start;

  return g_strndup (self->phrase->text + start,
                    g_array_index (self->tokens, RvToken, label->last).end - start);
}

void
rv_caption_free (RvCaption *self)
{
  g_array_unref (self->tokens);
  g_array_unref (self->labels);
  g_free (self);
}

/* Whether no word before @label could change its sense, as "Delivery" does that of "Date". */
gboolean
rv_caption_leads_with (const RvCaption *self, const RvLabel *label)
{
  for (guint i = label->first; i > 0; i--)
    {
      const RvToken *token = &g_array_index (self->tokens, RvToken, i);

      if (token->after_break || token[-1].kind != RV_TOKEN_FILLER)
        return token->after_break || token[-1].kind == RV_TOKEN_FIGURE;
    }
  return TRUE;
}

/* Only the tokens from index @from on are looked at. */
gboolean
rv_caption_has_figure (const RvCaption *self, guint from)
{
  return from < self->tokens->len && has_figure (self->tokens, from, self->tokens->len - 1);
}

int
rv_caption_count_words (const RvCaption *self)
{
  int count = 0;

  for (guint i = 0; i < self->tokens->len; i++)
    count += g_array_index (self->tokens, RvToken, i).kind == RV_TOKEN_WORD;
  return count;
}

int
rv_caption_count_letters (const RvCaption *self)
{
  int count = 0;

  for (guint i = 0; i < self->tokens->len; i++)
    {
      const RvToken *token = &g_array_index (self->tokens, RvToken, i);

      count +=
          token->kind == RV_TOKEN_WORD
              ? (int) g_utf8_strlen (self->phrase->text + token->start, token->end - token->start)
              : 0;
    }
  return count;
}
