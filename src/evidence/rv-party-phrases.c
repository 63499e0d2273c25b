/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-party-phrases.h"

#include "core/rv-language.h"

#define MAX_NAME_WORDS 10
#define MAX_NAME_DIGITS 4
#define MAX_WORDS_AFTER_FORM 2
#define MAX_KEY_WORDS 5
#define ROW_AMOUNTS 3
#define MAX_ARTICLE_LETTERS 2

#define WORD_START "(?<![\\pL\\d])(?! )"
#define TOWN                                                                                       \
  "(?:^|[ ,])(?:\\p{Lu}{1,3}-)?(?:\\d{4,6}|\\d{3} \\d{2}|\\d{2}-\\d{3}|\\d{4}-\\d{3,4}"            \
  "|\\d{4} ?[A-Z]{2})(?:,| -)? +\\p{Lu}[\\pL'.]|〒|{{names.postcodes}}"
#define TOWN_FIRST "^\\p{Lu}[\\pL .'-]+,? (?:- )?(?:\\p{Lu}{1,2}-)?\\d{4,6}(?:$|, \\pL)"
#define NUMBERED_STREET                                                                            \
  "(?:^|, | [-|·•] )(?:\\pL[\\pL .'-]{3,},? \\d{1,4} ?\\pL?(?:[/-]\\d+\\pL?)?\\.?"              \
  "|\\d{1,5}\\pL?(?:-\\d+)?,? \\pL[\\pL .'-]{3,})(?:$|,| [-|·•] )"
#define STREET_WORD WORD_START "(?i){{names.address_words}}(?:(?<!\\pL)|(?!\\pL))"
#define CONTACT                                                                                    \
  "\\w@[\\w-]+\\.\\w|(?i:www\\.|https?:)|(?<!\\w)\\+ ?\\d[\\d ()./-]{7,}"                          \
  "|^\\(?\\d{3}\\)?[ .-]\\d{3}[.-]\\d{4}$|^0\\d(?:[ .]\\d\\d){4}$"                                 \
  "|^(?i){{names.contact_words}}(?:(?<!\\pL)|(?!\\pL))"
#define PHONE "\\d(?:[ ()./-]{0,2}\\d){6}"
#define HOUSE_NUMBER "^, *(?:\\pL{1,2}\\.? ?)?\\d{1,4} ?\\pL?(?:$|/| -|,(?! \\p{Ll}))"
#define REGISTER WORD_START "(?i){{names.register_words}}(?:(?<!\\pL)|(?!\\pL))"
#define VAT_ID                                                                                     \
  WORD_START                                                                                       \
  "(?:AT ?U ?\\d{8}|BE ?[01]\\d{3}[. ]?\\d{3}[. ]?\\d{3}|(?:BG|CZ|RO) ?\\d{7,10}"                  \
  "|CHE[- ]?\\d{3}\\.?\\d{3}\\.?\\d{3}(?: (?:MWST|TVA|IVA))?|CY ?\\d{8}[A-Z]"                      \
  "|(?:DE|EE|EL|EU|GB|PT|XI) ?\\d(?: ?\\d){8}|(?:DK|FI|HU|LU|MT|SI) ?\\d(?: ?\\d){7}"              \
  "|ES ?[\\dA-Z]\\d{7}[\\dA-Z]|FR ?[\\dA-Z]{2}(?: ?\\d{3}){3}|(?:HR|IT|LV) ?\\d{11}"               \
  "|IE ?\\d[\\dA-Z]\\d{5}[A-Z]{1,2}|LT ?\\d{9}(?:\\d{3})?|(?:PL|SK) ?\\d{10}|SE ?\\d{10}01"        \
  "|NL ?\\d{4}\\.?\\d{2}\\.?\\d{3}\\.?B\\.?\\d{2}|(?:NO ?)?\\d(?: ?\\d){8} ?MVA"                   \
  "|\\d{9} ?RT ?\\d{4}|\\d{2}[A-Z]{5}\\d{4}[A-Z][\\dA-Z]Z[\\dA-Z])(?![\\pL\\d]| \\d{2})"
#define NAME_KEY "^(?i){{names.keys}}(?: ?/ ?{{names.keys}})? ?(?:[:：] *|$)"
#define SALUTATION "^(?i){{names.salutations}}(?: +|$)"
#define HONORIFIC " *{{names.honorifics}}$"
#define BANK "(?i){{names.bank_words}}"
#define LEAD_IN WORD_START "(?i){{names.lead_ins}}:? +"
#define NUMBERED_NAME "^\\p{Lu}[\\pL&.'-]*(?: [\\pL&.'-]+)* \\d{1,4}$"
#define STARTS_WITH_FORM "^{{names.legal_forms}}\\.? \\pL"
#define HOLDER WORD_START "(?i){{names.holder_words}}:? +"
#define NO_NAME "^(?i){{names.placeholders}}\\W*$|^(?:\\pL ){4,}\\pL$"
#define COPYRIGHT "^(?:©|\\([cC]\\)) *(?:\\d{4}(?:-\\d{4})? *)?"
#define SEPARATOR " [-|/*] | ?[·•●▪■◦∙|] ?|[,;] "

/* These stand for the labels that belong to no field of the class. */
static const RvField other_party = { .role = RV_FIELD_ROLE_PARTY };
static const RvField title = { .type = RV_TYPE_KIND };

RvSide
rv_side_of_field (const RvField *field)
{
  if (field->role == RV_FIELD_ROLE_ISSUER || field->role == RV_FIELD_ROLE_ISSUER_TAX_ID ||
      field->role == RV_FIELD_ROLE_ISSUER_ACCOUNT)
    return RV_SIDE_ISSUER;
  if (field->role == RV_FIELD_ROLE_RECIPIENT)
    return RV_SIDE_RECIPIENT;
  return field->role == RV_FIELD_ROLE_PARTY ? RV_SIDE_OTHER : RV_SIDE_UNDECIDED;
}

GRegex *
rv_vat_id_get_regex (void)
{
  static GRegex *regex;

  return rv_text_regex (&regex, VAT_ID);
}

RvLabels *
rv_party_labels_new (const RvWording *wording)
{
  const RvClass *klass = rv_wording_get_class (wording);
  RvLabels *labels = rv_labels_new_for (wording);

  for (guint i = 0; i < klass->fields->len; i++)
    {
      const RvField *field = klass->fields->pdata[i];

      if (rv_field_is_party_name (field))
        {
          rv_labels_add (labels, field->cues, (RvMeaning){ field });
          rv_labels_add (labels, (char *[]){ field->title, NULL }, (RvMeaning){ field });
        }
    }
  rv_labels_add (labels, rv_wording_get_words (wording, "vocabularies.invoice.other_cues"),
                 (RvMeaning){ &other_party });

  rv_labels_add_fields (labels, klass->fields);
  for (guint i = 0; i < klass->tables->len; i++)
    rv_labels_add_fields (labels, ((RvTable *) klass->tables->pdata[i])->columns);
  rv_labels_add (labels, klass->other_labels, (RvMeaning){ 0 });

  for (RvKind kind = RV_KIND_UNKNOWN + 1; kind < RV_N_KINDS; kind++)
    {
      g_autofree char *clear = g_strconcat ("titles.clear.", rv_kind_to_string (kind), NULL);
      g_autofree char *weak = g_strconcat ("titles.weak.", rv_kind_to_string (kind), NULL);

      rv_labels_add (labels, rv_wording_get_words (wording, clear), (RvMeaning){ &title });
      rv_labels_add (labels, rv_wording_get_words (wording, weak), (RvMeaning){ &title });
    }
  return labels;
}

static gboolean
matches (GRegex **cache, const char *pattern, const char *text)
{
  return g_regex_match (rv_languages_regex (cache, pattern), text, 0, NULL);
}

/* Moves @text past the first match of @pattern. */
static gboolean
skip (GRegex **cache, const char *pattern, const char **text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int end = 0;

  if (g_regex_match (rv_languages_regex (cache, pattern), *text, 0, &match))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  *text += end;
  return end > 0;
}

static const RvToken *
get_token (const RvCaption *caption, guint index)
{
  return &g_array_index (caption->tokens, RvToken, index);
}

static const char *
get_text_after (const RvCaption *caption, const RvLabel *label)
{
  const char *rest = caption->phrase->text + get_token (caption, label->last)->end;

  return rest + strspn (rest, ". ");
}

/* The field of the class wins over a cue of the packs for any other party. */
static const RvField *
find_cued_field (const RvLabel *label)
{
  const RvField *found = NULL;

  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvField *field = g_array_index (label->meanings, RvMeaning, i).field;

      if (field == NULL || !rv_field_is_party_name (field))
        continue;
      if (found != NULL && field != &other_party)
        return &other_party;
      if (found == NULL)
        found = field;
    }
  return found;
}

/* Returns the text after the phrase's cue, or all of it if it has none. A single word is a cue
 * only if no name runs on from it, as in "Customer Care Ltd". */
static const char *
read_cue (RvPartyPhrase *self, const RvCaption *caption)
{
  const char *text = self->phrase->text;
  const RvLabel *label = (const RvLabel *) caption->labels->data;
  const RvField *field = caption->labels->len > 0 ? find_cued_field (label) : NULL;
  const char *rest;

  if (field == NULL || label->first > 0)
    return text;

  /* The cue may be repeated in a second language. */
  if (caption->labels->len > 1 && label[1].first == label->last + 1 &&
      *get_text_after (caption, label) != ':' && find_cued_field (label + 1) != NULL)
    {
      label++;
      field = field != &other_party ? field : find_cued_field (label);
    }
  rest = get_text_after (caption, label);
  if (*rest == '/' || *rest == '(')
    rest += strcspn (rest, ":");
  if (g_str_has_prefix (rest, "："))
    rest += strlen ("：");
  else if (*rest != '\0' && *rest != ':' && *rest != ')' && label->last == label->first)
    return text;

  self->holds |= RV_HOLDS_CUE;
  self->cue = rv_side_of_field (field);
  self->cue_field = field != &other_party ? field : NULL;
  return rest + strspn (rest, "): ");
}

static RvHolds
read_meanings (const RvLabel *label)
{
  RvHolds holds = 0;

  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvMeaning *meaning = &g_array_index (label->meanings, RvMeaning, i);

      if (meaning->field == NULL || rv_field_is_party_name (meaning->field))
        continue;
      if (meaning->field == &title)
        holds |= RV_HOLDS_TITLE;
      else if (meaning->field->type == RV_TYPE_VAT_ID)
        holds |= meaning->weak ? 0 : RV_HOLDS_TAX_ID;
      else if (meaning->field->type == RV_TYPE_IBAN)
        holds |= RV_HOLDS_ACCOUNT;
      else if (!meaning->weak || meaning->field->is_column)
        holds |= RV_HOLDS_FIELD;
    }
  return holds & RV_HOLDS_DETAILS ? holds & RV_HOLDS_DETAILS : holds;
}

static gboolean
has_title_word (const RvCaption *caption)
{
  for (guint i = 0; i < caption->labels->len; i++)
    if (read_meanings (&g_array_index (caption->labels, RvLabel, i)) & RV_HOLDS_TITLE)
      return TRUE;
  return FALSE;
}

/* Such as "La Poste", which is a name even if both of its words are labels. */
static gboolean
is_article_and_word (const RvCaption *caption)
{
  return caption->tokens->len == 2 && get_token (caption, 0)->end <= MAX_ARTICLE_LETTERS &&
         (caption->labels->len == 0 || g_array_index (caption->labels, RvLabel, 0).first ==
                                           g_array_index (caption->labels, RvLabel, 0).last);
}

static RvSide
find_mentioned_side (const RvCaption *caption)
{
  if (is_article_and_word (caption) || rv_caption_count_words (caption) > MAX_KEY_WORDS)
    return RV_SIDE_UNDECIDED;

  for (guint i = 0; i < caption->labels->len; i++)
    {
      const RvField *field = find_cued_field (&g_array_index (caption->labels, RvLabel, i));

      if (field != NULL)
        return rv_side_of_field (field);
    }
  return RV_SIDE_UNDECIDED;
}

/* Labels count if no other words run on from them. Returns whether one comes first after @from. */
static gboolean
read_labels (RvPartyPhrase *self, const RvCaption *caption, int from)
{
  gboolean is_first = FALSE;
  guint n_labelled = 0;

  for (guint i = 0; i < caption->labels->len; i++)
    {
      const RvLabel *label = &g_array_index (caption->labels, RvLabel, i);
      const char *rest = get_text_after (caption, label);
      gboolean is_last = label->last + 1 == caption->tokens->len;

      n_labelled += label->last + 1 - label->first;
      if (get_token (caption, label->first)->start < from ||
          !rv_caption_leads_with (caption, label) ||
          !(is_last || *rest == ':' || *rest == '/' ||
            get_token (caption, label->last + 1)->kind == RV_TOKEN_FIGURE))
        continue;

      self->holds |= read_meanings (label);
      is_first |= label->first == 0 || get_token (caption, label->first - 1)->end <= from;
    }

  if (n_labelled > 0 && n_labelled == caption->tokens->len && from == 0 &&
      !is_article_and_word (caption))
    {
      self->holds |= read_meanings ((const RvLabel *) caption->labels->data) | RV_HOLDS_KEY;
      return TRUE;
    }
  return is_first;
}

static gboolean
has_amount (const RvPhrase *phrase, RvSpans *spans)
{
  GPtrArray *numbers = rv_spans_in_phrase (spans, phrase, RV_SPAN_NUMBER);

  for (guint i = 0; i < numbers->len; i++)
    if (rv_span_looks_like_money (numbers->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
has_letters (const char *text)
{
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (g_unichar_isalpha (g_utf8_get_char (p)))
      return TRUE;
  return FALSE;
}

static void
read_shapes (RvPartyPhrase *self, const char *text, RvSpans *spans)
{
  static GRegex *contact, *phone, *imprint, *town, *town_first, *street_word, *numbered_street;
  gboolean has_digits = strpbrk (text, G_CSET_DIGITS) != NULL;

  if (matches (&contact, CONTACT, text))
    self->holds |= RV_HOLDS_CONTACT | (matches (&phone, PHONE, text) ? RV_HOLDS_PHONE : 0);
  if (has_letters (text) && matches (&imprint, REGISTER, text))
    self->holds |= RV_HOLDS_REGISTER;
  if (has_digits && g_regex_match (rv_vat_id_get_regex (), text, 0, NULL))
    self->holds |= RV_HOLDS_TAX_ID;
  if (rv_spans_in_phrase (spans, self->phrase, RV_SPAN_IBAN)->len > 0)
    self->holds |= RV_HOLDS_ACCOUNT;

  if (self->holds & RV_HOLDS_DETAILS)
    self->holds &= ~RV_HOLDS_FIELD;
  else if (has_amount (self->phrase, spans))
    self->holds |= RV_HOLDS_FIELD | RV_HOLDS_AMOUNT;
  else if (rv_spans_in_phrase (spans, self->phrase, RV_SPAN_DATE)->len > 0)
    self->holds |= RV_HOLDS_FIELD;
  if (!has_digits || !has_letters (text) ||
      self->holds & (RV_HOLDS_FIELD | RV_HOLDS_TITLE | RV_HOLDS_KEY))
    return;

  if (matches (&town, TOWN, text))
    self->holds |= RV_HOLDS_TOWN;
  if (matches (&street_word, STREET_WORD, text) ||
      matches (&numbered_street, NUMBERED_STREET, text))
    self->holds |= RV_HOLDS_STREET;
  if (!(self->holds & (RV_HOLDS_ADDRESS | RV_HOLDS_DETAILS)) &&
      matches (&town_first, TOWN_FIRST, text))
    self->holds |= RV_HOLDS_TOWN;
}

/* Whether the name goes on after a comma, as in "Acme, Inc." and "Smith, Jones & Co.". */
static gboolean
goes_on (const char *next_part)
{
  static GRegex *form;
  g_autoptr (RvPartyName) next = rv_party_name_new (next_part);

  return *next->key != '\0' &&
         (*next->core == '\0' || matches (&form, STARTS_WITH_FORM, next_part) ||
          (strpbrk (next_part, G_CSET_DIGITS ":") == NULL &&
           (rv_party_name_has_legal_form (next) || strchr (next_part, '&') != NULL)));
}

/* Returns @text up to its first separator. */
static char *
cut_at_separator (const char *text)
{
  static GRegex *separator;
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (rv_text_regex (&separator, SEPARATOR), text, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = NULL;
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      parts = g_regex_split (separator, text + end, 0);
      if (text[start] != ',' || parts[0] == NULL || !goes_on (parts[0]))
        return g_strndup (text, start);
    }
  return g_strdup (text);
}

static guint
count_words (const char *text, gboolean only_lower_case)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  guint count = 0;

  for (char **word = words; *word != NULL; word++)
    count += only_lower_case ? g_unichar_islower (g_utf8_get_char (*word)) : **word != '\0';
  return count;
}

/* A place may follow the legal form, as in "Rohstoff AG Salzgitter", but no address or sentence. */
static void
cut_after_legal_form (char *text)
{
  int end = rv_legal_form_find_end (text);
  const char *rest = text + end;

  if (end > 0 && (strpbrk (rest, G_CSET_DIGITS ":(@") != NULL || count_words (rest, TRUE) > 0 ||
                  count_words (rest, FALSE) > MAX_WORDS_AFTER_FORM))
    text[end] = '\0';
}

/* Without a legal form, a name has digits only in its first word, as "3M" and "O2" have. */
static gboolean
could_be_name (const RvPartyName *name, RvHolds holds)
{
  static GRegex *shape, *no_name, *contact, *imprint;
  const char *text = name->text;
  guint n_words = count_words (text, FALSE);

  if (!matches (&shape, "^[\\pL\\d\"'„“«][^:：@!?=_]*$", text) || n_words > MAX_NAME_WORDS ||
      g_utf8_strlen (name->core, -1) < 2 || matches (&no_name, NO_NAME, text) ||
      rv_text_count_digits (text, 0, (int) strlen (text)) > MAX_NAME_DIGITS)
    return FALSE;
  if (rv_party_name_has_legal_form (name))
    return count_words (text, TRUE) <= MAX_NAME_WORDS / 2 &&
           name->core[strspn (name->core, G_CSET_DIGITS)] != '\0';

  return strpbrk (text + strcspn (text, " "), G_CSET_DIGITS) == NULL &&
         strchr (" ", text[strspn (text, G_CSET_DIGITS ".,/-")]) == NULL &&
         rv_text_count_digits (text, 0, (int) strlen (text)) <= 2 &&
         (n_words <= 3 || 2 * count_words (text, TRUE) <= n_words) &&
         !(holds & RV_HOLDS_CONTACT && matches (&contact, CONTACT, text)) &&
         !(holds & RV_HOLDS_REGISTER && matches (&imprint, REGISTER, text));
}

/* Whether @start, which @rest follows, is the street or the town of an address without a name. */
static gboolean
is_place (const RvPartyPhrase *self, const char *start, const char *rest)
{
  static GRegex *house_number, *street_word;

  return self->holds & RV_HOLDS_ADDRESS && *rest != '\0' &&
         (matches (&house_number, HOUSE_NUMBER, rest) ||
          matches (&street_word, STREET_WORD, start) ||
          (!(self->holds & RV_HOLDS_STREET) && count_words (rest, FALSE) <= MAX_KEY_WORDS) ||
          (!(self->holds & RV_HOLDS_TOWN) && *rest == ',' && strchr (rest + 1, ',') == NULL));
}

/* Returns the words at the start of @text that would be the name if there were one. */
static char *
cut_out_name (const char *text)
{
  char *start = cut_at_separator (text);

  cut_after_legal_form (start);
  return start;
}

static RvPartyName *
read_holder (const char *text)
{
  static GRegex *holder;
  g_autofree char *start = skip (&holder, HOLDER, &text) ? cut_out_name (text) : NULL;
  g_autoptr (RvPartyName) name = start != NULL ? rv_party_name_new (start) : NULL;

  return name != NULL && could_be_name (name, 0) ? g_steal_pointer (&name) : NULL;
}

static void
read_name (RvPartyPhrase *self, const char *text, gboolean starts_with_label)
{
  static GRegex *salutation, *honorific, *copyright, *lead_in, *bank;
  g_autofree char *bare = NULL;
  g_autofree char *start = NULL;
  g_autoptr (RvPartyName) name = NULL;

  skip (&copyright, COPYRIGHT, &text);
  if (skip (&lead_in, LEAD_IN, &text))
    starts_with_label = FALSE;
  bare = g_regex_replace_literal (rv_languages_regex (&honorific, HONORIFIC), text, -1, 0, "", 0,
                                  NULL);
  if (bare == NULL)
    return;
  if (!g_str_equal (bare, text))
    self->holds |= RV_HOLDS_SALUTATION;
  text = bare;
  if (skip (&salutation, SALUTATION, &text))
    self->holds |= RV_HOLDS_SALUTATION;

  start = cut_out_name (text);
  name = rv_party_name_new (start);
  if (*name->core == '\0' && *name->key != '\0' && self->holds == 0)
    self->holds = RV_HOLDS_LEGAL_FORM;
  if (!could_be_name (name, self->holds) ||
      (!rv_party_name_has_legal_form (name) &&
       (starts_with_label || is_place (self, start, text + strlen (start)))))
    return;

  if (strlen (start) == strlen (text))
    self->holds &= RV_HOLDS_CUE | RV_HOLDS_NAME_KEY | RV_HOLDS_SALUTATION;
  else if (self->holds & RV_HOLDS_TITLE && !rv_party_name_has_legal_form (name))
    return;
  if (matches (&bank, BANK, name->text))
    self->holds |= RV_HOLDS_BANK;
  self->name = g_steal_pointer (&name);
}

/* A line with several amounts is a row of a table, and is not worth reading. */
static gboolean
is_table_row (const RvLine *line, RvSpans *spans)
{
  int n_amounts = 0;

  for (guint i = 0; i < line->phrases->len && n_amounts < ROW_AMOUNTS; i++)
    n_amounts += has_amount (line->phrases->pdata[i], spans);
  return n_amounts == ROW_AMOUNTS;
}

RvPartyPhrase *
rv_party_phrase_new (const RvPhrase *phrase, const RvLabels *labels, RvSpans *spans)
{
  static GRegex *name_key;
  RvPartyPhrase *self = g_new0 (RvPartyPhrase, 1);
  g_autoptr (RvCaption) caption = NULL;
  const char *text;
  gboolean starts_with_label;

  self->phrase = phrase;
  self->letters = rv_text_fold (phrase->text, RV_FOLD_ACCENTS);
  if (is_table_row (phrase->line, spans))
    {
      self->holds = RV_HOLDS_FIELD | (has_amount (phrase, spans) ? RV_HOLDS_AMOUNT : 0);
      return self;
    }

  caption = rv_labels_read (labels, phrase, spans);
  text = read_cue (self, caption);
  text += strspn (text, ": ");
  if (skip (&name_key, NAME_KEY, &text))
    self->holds |= RV_HOLDS_NAME_KEY;
  if (*text == '\0' || (g_str_has_suffix (text, ":") && count_words (text, FALSE) <= MAX_KEY_WORDS))
    self->holds |= RV_HOLDS_KEY;

  starts_with_label = read_labels (self, caption, (int) (text - phrase->text));
  if (rv_caption_count_words (caption) > MAX_NAME_WORDS &&
      strpbrk (text, G_CSET_DIGITS ":@|") == NULL)
    return self;

  read_shapes (self, text, spans);
  if (!(self->holds & RV_HOLDS_KEY) && has_letters (text))
    {
      read_name (self, text, starts_with_label);
      self->holder = read_holder (phrase->text);
    }
  self->has_title_word = has_title_word (caption);
  if (text == phrase->text)
    self->mentioned = find_mentioned_side (caption);
  return self;
}

void
rv_party_phrase_free (RvPartyPhrase *self)
{
  g_clear_pointer (&self->name, rv_party_name_free);
  g_clear_pointer (&self->holder, rv_party_name_free);
  g_free (self->letters);
  g_free (self);
}

gboolean
rv_party_phrase_take_as_name (RvPartyPhrase *self)
{
  static GRegex *numbered_name, *street_word;
  const char *text = self->phrase->text;

  if (self->holds != RV_HOLDS_STREET || !matches (&numbered_name, NUMBERED_NAME, text) ||
      matches (&street_word, STREET_WORD, text))
    return FALSE;

  self->holds = 0;
  self->name = rv_party_name_new (text);
  return TRUE;
}

double
rv_party_phrase_get_size (const RvPartyPhrase *self)
{
  return rv_box_height (self->phrase->box);
}

gboolean
rv_party_phrase_is_firm (const RvPartyPhrase *self)
{
  return self != NULL && self->name != NULL && rv_party_name_has_legal_form (self->name);
}
