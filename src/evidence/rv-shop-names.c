/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-shop-names.h"

#include <string.h>

#include "core/rv-debug.h"
#include "core/rv-language.h"
#include "core/rv-text.h"
#include "document/rv-pdf.h"

#define MAX_HEAD_LINES 16
#define MAX_WORDS 8
#define MIN_LETTERS 3
#define MIN_REPEATED 5 /* in bytes; a shorter name occurs in other words by chance */
#define MAX_GAP 3      /* between the words of a name, in heights of the type */
#define LARGE_TYPE 1.3
#define LEGIBLE 75 /* a confidence of OCR */

#define WORD(list) "(?i)(?<!\\pL){{" list "}}(?!\\pL)"
#define BODY "[0-9][.,][0-9]{2}(?![0-9.,])|[0-9]:[0-5][0-9]|[0-9]([-/.])[0-9]{1,2}\\1[0-9]{2}"
#define CONTACT                                                                                    \
  "\\w@[\\w-]+\\.\\w|(?i:www\\.|https?:|\\.com\\b)|^(?i){{names.contact_words}}(?:(?<!\\pL)|(?!\\pL))"
#define LONG_NUMBER "[0-9](?:[ ()./-]{0,2}[0-9]){6}"
#define PLACE                                                                                      \
  "{{names.postcodes}}|(?:^|[ ,])[0-9]{4,6},? +\\pL{2}|\\pL, ?[A-Z]{2}\\.?$"                       \
  "|^(?i:no\\.?:? ?)?[0-9]{1,5}[\\pL]?(?:[-/][0-9]+)?,? \\pL|\\pL{4}\\.? [0-9]{1,3} ?[a-z]?$"
#define REGISTRY_NUMBER "(?<![0-9-])[0-9]{5,9} ?- ?[A-Z]\\b|" WORD ("names.register_words")
/* What follows a name on its line: the number of a branch or in a registry. */
#define TAIL " *(?:\\(\\W*\\pL{0,3}\\W*[0-9]|# ?[0-9]|(?<= )[0-9]{4}).*$|[^\\pL0-9.)'!]+$"

typedef enum
{
  KIND_NOISE,
  KIND_NAME,
  KIND_DETAIL, /* an address, a phone number or a tax number */
  KIND_BODY,   /* a date, a time or an amount */
} Kind;

typedef struct
{
  const RvLine *line;
  char *text;
  double height;
  int confidence; /* of OCR, or 100 */
  Kind kind;
} HeadLine;

static gboolean
matches (GRegex **cache, const char *pattern, const char *text)
{
  return g_regex_match (rv_languages_regex (cache, pattern), text, 0, NULL);
}

static char *
erase (GRegex **cache, const char *pattern, const char *text)
{
  return g_regex_replace_literal (rv_languages_regex (cache, pattern), text, -1, 0, "", 0, NULL);
}

static int
count_letters (const char *text)
{
  int count = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    count += g_unichar_isalpha (g_utf8_get_char (p)) * (1 + g_unichar_iswide (g_utf8_get_char (p)));
  return count;
}

/* Takes the run of close phrases with the most letters, since a photo may have other print beside
 * the receipt. */
static HeadLine
read_line (const RvLine *line)
{
  g_autoptr (GString) run = g_string_new (NULL);
  HeadLine best = { line, g_strdup ("") };
  int sum = 0;
  int length = 0;

  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];
      const RvPhrase *left = i > 0 ? line->phrases->pdata[i - 1] : phrase;
      int ocr = rv_phrase_get_ocr (phrase, 0, phrase->length);

      if (phrase->box.left - left->box.right > MAX_GAP * rv_box_height (phrase->box))
        {
          g_string_truncate (run, 0);
          sum = length = 0;
        }
      g_string_append_printf (run, "%s%s", run->len > 0 ? " " : "", phrase->text);
      sum += (ocr > 0 ? ocr : 100) * phrase->length;
      length += phrase->length;
      if (count_letters (run->str) > count_letters (best.text) || *best.text == '\0')
        {
          rv_text_replace (&best.text, run->str);
          best.height = rv_box_height (phrase->box);
          best.confidence = sum / MAX (length, 1);
        }
    }
  return best;
}

static gboolean
names_trade (const char *text)
{
  static GRegex *trade;

  return matches (&trade, WORD ("receipts.trades") "|" WORD ("receipts.firm_words"), text);
}

/* Such as "Restaurant", or "Stationery Ltd". */
static gboolean
is_generic (const char *text)
{
  static GRegex *trades;
  g_autofree char *rest =
      erase (&trades, WORD ("receipts.trades") "|" WORD ("receipts.firm_words"), text);
  g_autoptr (RvPartyName) name = rv_party_name_new (rest);

  return *name->core == '\0';
}

static char *
cut_out_name (const char *text)
{
  static GRegex *lead, *tail;
  g_autofree char *rest = erase (&lead, "^[^\\pL0-9]*(?:(?i){{receipts.lead_ins}}\\b[: ]*)?", text);
  int end = rv_legal_form_find_end (rest);

  if (end > 0)
    rest[end] = '\0';
  return erase (&tail, TAIL, rest);
}

static gboolean
is_sentence (const char *text)
{
  static GRegex *sentence;
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  return g_strv_length (words) > MAX_WORDS ||
         matches (&sentence,
                  " .* .*(?:[!?]|\\p{Ll}{3}\\.)$|(?:(?:^| )\\p{Ll}\\S*){4}|^\\S+(?: \\p{Ll}+){2,}$",
                  text);
}

gboolean
rv_shop_name_is_of_card (const char *text)
{
  static GRegex *card;

  return matches (&card, WORD ("receipts.card_words"), text);
}

static Kind
find_kind (const char *text, const char *name)
{
  static GRegex *figure, *body, *contact, *long_number, *street, *place, *registry, *no_name,
      *placeholder, *till_word;

  if (rv_shop_name_is_of_card (name) || matches (&till_word, "^(?i){{receipts.till_words}}$", name))
    return KIND_NOISE;
  if (rv_legal_form_find_end (name) > 0 && strchr (name, ':') == NULL && !is_sentence (name) &&
      !matches (&figure, "[0-9][.,:][0-9]{2}\\b", text))
    return KIND_NAME;
  if (matches (&contact, CONTACT, text) && strpbrk (text, G_CSET_DIGITS ":.@") != NULL)
    return KIND_DETAIL;
  if (matches (&body, BODY, text) && !matches (&long_number, "[0-9]{3}[-.][0-9]{4}", text))
    return KIND_BODY;
  if (matches (&registry, REGISTRY_NUMBER, text) && count_letters (name) <= MIN_LETTERS + 1)
    return KIND_DETAIL;
  if (count_letters (name) <
          MAX (MIN_LETTERS, rv_text_count_digits (name, 0, (int) strlen (name))) ||
      matches (&no_name, WORD ("receipts.not_names"), name) ||
      matches (&placeholder, "^(?i){{names.placeholders}}\\W*$", name))
    return KIND_NOISE;
  if (matches (&street, WORD ("names.address_words"), text) &&
      (strpbrk (text, G_CSET_DIGITS ",") != NULL || !names_trade (name)))
    return KIND_DETAIL;
  if (matches (&place, PLACE, text) && !names_trade (name))
    return KIND_DETAIL;
  return strchr (name, ':') != NULL || is_sentence (name) ? KIND_NOISE : KIND_NAME;
}

static gboolean
ends_in_amount (const RvLine *line)
{
  static GRegex *amount;
  g_autofree char *text = rv_line_get_text (line);

  return matches (&amount, "\\| \\D{0,4}[0-9]{1,5}[.,][0-9]{2}\\D{0,6}$", text);
}

static void
head_line_clear (gpointer data)
{
  g_free (((HeadLine *) data)->text);
}

static GArray *
read_head (const RvLayout *layout)
{
  static GRegex *long_number, *customer;
  GArray *head = g_array_new (FALSE, FALSE, sizeof (HeadLine));
  gboolean has_name = FALSE;
  gboolean is_under_customer = FALSE;

  g_array_set_clear_func (head, head_line_clear);
  for (guint i = 0; i < MIN (layout->lines->len, MAX_HEAD_LINES); i++)
    {
      HeadLine line = read_line (layout->lines->pdata[i]);
      g_autofree char *name = cut_out_name (line.text);
      gboolean is_customer;

      line.kind = ends_in_amount (line.line) ? KIND_BODY : find_kind (line.text, name);
      if (line.kind == KIND_NOISE && has_name && matches (&long_number, LONG_NUMBER, line.text))
        line.kind = KIND_DETAIL;
      is_customer = matches (&customer, "^(?i){{receipts.customer_headings}}\\W*$", line.text);
      if (line.kind == KIND_NAME && (is_customer || is_under_customer))
        line.kind = KIND_NOISE;
      is_under_customer = is_customer;
      has_name |= line.kind == KIND_NAME;
      g_array_append_val (head, line);
    }
  return head;
}

/* Whether another line has the name, as a web address or a word of thanks may. */
static gboolean
is_repeated (const RvLayout *layout, const RvShopName *self)
{
  static GRegex *trades;
  g_autofree char *bare = erase (&trades, WORD ("receipts.trades"), self->name->text);
  g_autoptr (RvPartyName) name = rv_party_name_new (bare);
  const char *key = strlen (name->core) >= MIN_REPEATED ? name->core : self->name->core;

  for (guint i = 0; strlen (key) >= MIN_REPEATED && i < layout->lines->len; i++)
    {
      static GRegex *address;
      g_autofree char *text = rv_line_get_text (layout->lines->pdata[i]);
      g_autofree char *letters = rv_text_fold (text, RV_FOLD_ACCENTS);

      if (i != self->line->index && strstr (letters, key) != NULL &&
          !matches (&address, WORD ("names.address_words") "|(?-i){{names.postcodes}}|[0-9]{5}",
                    text))
        return TRUE;
    }
  return FALSE;
}

static double
get_usual_height (const RvLayout *layout)
{
  double sum = 0;

  for (guint i = 0; i < layout->phrases->len; i++)
    sum += rv_box_height (((RvPhrase *) layout->phrases->pdata[i])->box);
  return sum / layout->phrases->len;
}

/* A name that someone has written on top is mostly in small letters, and hard to read. */
static int
rate_looks (const RvLayout *layout, const HeadLine *line, const char *text)
{
  static GRegex *number;
  g_autofree char *lower = g_utf8_strdown (text, -1);
  g_autofree char *upper = g_utf8_strup (text, -1);

  return (line->height > LARGE_TYPE * get_usual_height (layout)) -
         3 * (g_str_equal (lower, text) && !g_str_equal (upper, text)) -
         2 * (line->confidence <= RV_OCR_DISPUTED) - (line->confidence < LEGIBLE) -
         (count_letters (text) <= MIN_LETTERS + 1) - matches (&number, " [0-9]{3}", text);
}

static void
shop_name_free (gpointer data)
{
  rv_party_name_free (((RvShopName *) data)->name);
  g_free (data);
}

/* Whether the name goes on in @next, which has no name of its own: "Caldera / Brewery". */
static gboolean
continues_name (const char *text, const HeadLine *next)
{
  g_autofree char *rest = cut_out_name (next->text);

  return rv_legal_form_find_end (text) == 0 && next->kind != KIND_DETAIL &&
         next->kind != KIND_BODY &&
         (g_str_has_suffix (text, "&") || g_str_equal (next->text, "&") ||
          (next->kind == KIND_NAME && is_generic (rest) &&
           (strpbrk (next->text, G_CSET_DIGITS) == NULL || !names_trade (rest))));
}

/* Reads the name that starts on the line at @index, and moves that to its last line. */
static RvShopName *
read_name (const RvLayout *layout, GArray *head, guint *index)
{
  static GRegex *firm, *registry;
  const HeadLine *first = &g_array_index (head, HeadLine, *index);
  const HeadLine *end = &g_array_index (head, HeadLine, 0) + head->len;
  const HeadLine *next = first + 1;
  g_autoptr (GString) text = g_string_new (first->text);
  g_autofree char *words = NULL;
  RvShopName *self = g_new0 (RvShopName, 1);
  gboolean repeats;

  for (; next < end && continues_name (text->str, next); next++, (*index)++)
    g_string_append_printf (text, " %s", next->text);
  words = cut_out_name (text->str);
  self->name = rv_party_name_new (words);
  self->line = first->line;
  self->is_firm =
      !is_generic (words) &&
      (rv_party_name_has_legal_form (self->name) ||
       matches (&firm, WORD ("receipts.firm_words"), words) ||
       matches (&registry, REGISTRY_NUMBER, text->str) ||
       (next < end && next->kind != KIND_NAME && matches (&registry, REGISTRY_NUMBER, next->text)));
  self->is_over_address = next < end && next->kind == KIND_DETAIL;
  repeats = is_repeated (layout, self);
  self->is_evident = self->is_firm || repeats || (names_trade (words) && !is_generic (words));
  self->rating = 4 * self->is_firm + 2 * rv_party_name_has_legal_form (self->name) +
                 (is_generic (words) ? -2 : 2 * names_trade (words)) + 2 * repeats +
                 self->is_over_address + rate_looks (layout, first, words);
  return self;
}

/* A logo may have a part of the name that is printed in full under it. */
static void
prefer_whole_names (GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    for (guint j = i + 1; j < names->len; j++)
      {
        const RvShopName *part = names->pdata[i];
        RvShopName *whole = names->pdata[j];

        if (!part->is_firm && whole->rating >= 0 && strlen (part->name->key) >= MIN_REPEATED &&
            strlen (whole->name->key) > strlen (part->name->key) &&
            strstr (whole->name->key, part->name->key) != NULL)
          whole->rating = MAX (whole->rating, part->rating + 1);
      }
}

static int
compare_ratings (gconstpointer a, gconstpointer b)
{
  return (*(RvShopName *const *) b)->rating - (*(RvShopName *const *) a)->rating;
}

/* The name stands over the address. Under it, a line is a name only if it is a firm's, or if the
 * address has no name over it and the line names a trade. */
GPtrArray *
rv_shop_names_read (const RvLayout *layout)
{
  g_autoptr (GArray) head = read_head (layout);
  GPtrArray *names = g_ptr_array_new_with_free_func (shop_name_free);
  gboolean is_under_address = FALSE;
  gboolean is_named = FALSE;
  gboolean has_firm = FALSE;

  for (guint i = 0; i < head->len; i++)
    {
      Kind kind = g_array_index (head, HeadLine, i).kind;
      RvShopName *name = kind == KIND_NAME ? read_name (layout, head, &i) : NULL;

      if (kind == KIND_BODY && (is_named || is_under_address))
        break;
      is_under_address |= kind == KIND_DETAIL && (is_named || i < 2);
      if (name == NULL)
        continue;

      if (is_under_address && (has_firm || rv_legal_form_find_end (name->name->text) == 0) &&
          (is_named || (i > 1 && !names_trade (name->name->text))))
        {
          shop_name_free (name);
          continue;
        }
      name->rating += !is_named && name->rating >= 0;
      is_named |= name->rating > 0;
      has_firm |= name->is_firm;
      g_ptr_array_add (names, name);
    }
  prefer_whole_names (names);
  g_ptr_array_sort (names, compare_ratings);
  for (guint i = 0; i < names->len; i++)
    rv_debug (RV_LOG_EVIDENCE, "The shop may be “%s”, with the rating %d",
              ((RvShopName *) names->pdata[i])->name->text,
              ((RvShopName *) names->pdata[i])->rating);
  return names;
}

gboolean
rv_shop_name_covers (const RvShopName *self, const RvPartyName *name)
{
  if (is_generic (name->text))
    return g_str_equal (self->name->key, name->key);
  if (strstr (name->key, self->name->key) != NULL)
    return TRUE;
  return strstr (self->name->key, name->core) != NULL &&
         (g_str_has_prefix (self->name->key, name->core) ? 3 : 2) * strlen (name->core) >=
             strlen (self->name->core);
}
