/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-lines.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-hints.h"

#define MAX_STRAY_WORDS 3
#define MAX_AMOUNTS 2000
#define UNIT 1000 /* in thousandths */

/* The lists of the packs, for the roles that the class has no field for. */
static const struct
{
  const char *name;
  RvField field;
} terms[] = {
  { "total", { .role = RV_FIELD_ROLE_TOTAL } },
  { "net_total", { .role = RV_FIELD_ROLE_NET_TOTAL } },
  { "tax_total", { .role = RV_FIELD_ROLE_TAX_TOTAL } },
  { "allowances", { .role = RV_FIELD_ROLE_ALLOWANCES } },
  { "charges", { .role = RV_FIELD_ROLE_CHARGES } },
  { "rounding", { .role = RV_FIELD_ROLE_ROUNDING } },
  { "tip", { .role = RV_FIELD_ROLE_TIP } },
  { "payment", { .role = RV_FIELD_ROLE_PAYMENT } },
  { "change", { .role = RV_FIELD_ROLE_CHANGE } },
};

static void
add_from_packs (RvLabels *labels, const RvWording *wording, const char *list, const RvField *field)
{
  g_autofree char *clear = g_strdup_printf ("vocabularies.receipt.%s.labels", list);
  g_autofree char *weak = g_strdup_printf ("vocabularies.receipt.%s.weak_labels", list);

  rv_labels_add (labels, rv_wording_get_words (wording, clear), (RvMeaning){ field });
  rv_labels_add (labels, rv_wording_get_words (wording, weak), (RvMeaning){ field, .weak = TRUE });
}

static RvLabels *
collect_labels (const RvLabelledText *labelled)
{
  const RvClass *klass = labelled->klass;
  RvLabels *labels = rv_labels_new_for (labelled->wording);

  for (gsize i = 0; i < G_N_ELEMENTS (terms); i++)
    if (!klass->is_receipt || rv_class_find_field_with_role (klass, terms[i].field.role) == NULL)
      add_from_packs (labels, labelled->wording, terms[i].name, &terms[i].field);
  if (klass->is_receipt)
    {
      rv_labels_add_fields (labels, klass->fields);
      rv_hints_add_labels (labelled->hints, klass, labels);
    }
  rv_labels_add (labels, klass->other_labels, (RvMeaning){ 0 });
  return labels;
}

/* Of a wording with several meanings, that of an amount counts. NULL if it has none. */
static const RvMeaning *
find_meaning (const RvLabel *label)
{
  const RvMeaning *best = NULL;

  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvMeaning *meaning = &g_array_index (label->meanings, RvMeaning, i);

      if (meaning->field != NULL && !rv_field_role_is_of_sums (meaning->field->role))
        continue;
      if (best == NULL || best->field == NULL || meaning->remembered ||
          (meaning->field != NULL && !best->remembered &&
           (meaning->field->role >= RV_FIELD_ROLE_TIP || best->weak > meaning->weak)))
        best = meaning;
    }
  return best;
}

static RvFieldRole
get_role (const RvMeaning *meaning)
{
  if (meaning->field == NULL || meaning->overturned)
    return RV_FIELD_ROLE_OTHER;
  return meaning->field->role == RV_FIELD_ROLE_AMOUNT_DUE ? RV_FIELD_ROLE_TOTAL
                                                          : meaning->field->role;
}

/* Anything can be totalled, so a bare "Total" yields to any other label: "Total item discount".
 * And change is often given in cash. */
static int
rate_label (const RvLabel *label, const RvMeaning *meaning)
{
  if (meaning->weak && get_role (meaning) == RV_FIELD_ROLE_TOTAL)
    return 1;
  return label->length + (get_role (meaning) == RV_FIELD_ROLE_CHANGE ? label->length : 0);
}

/* Whether @self is about as large as the sum before it, as no tax and no rounding is. */
static gboolean
is_as_large_as_sum (const RvTillAmount *self, GArray *earlier)
{
  gint64 size = 0;

  for (guint i = earlier->len; i-- > 0;)
    {
      const RvTillAmount *amount = rv_till_lines_at (earlier, i);

      if (amount->role == RV_FIELD_ROLE_NET_TOTAL || amount->role == RV_FIELD_ROLE_TOTAL)
        return 2 * ABS (self->amount) >= ABS (amount->amount) && amount->amount != 0;
      size = MAX (size, ABS (amount->amount));
    }
  return size > 0 && 2 * ABS (self->amount) >= size;
}

static void
read_label (RvTillAmount *self, const RvLabels *labels, const char *words, GArray *earlier)
{
  static GRegex *figures;
  g_autofree char *bare =
      g_regex_replace_literal (rv_text_regex (&figures, "[0-9%#]+"), words, -1, 0, " ", 0, NULL);
  RvPhrase phrase = { .text = bare, .length = (int) strlen (bare) };
  g_autoptr (RvCaption) caption =
      rv_labels_read_words (labels, &phrase, rv_span_get_ocr (self->span) > 0);
  int n_stray_words = rv_caption_count_words (caption);
  const RvLabel *best = NULL;

  for (guint i = 0; i < caption->labels->len; i++)
    {
      const RvLabel *label = &g_array_index (caption->labels, RvLabel, i);
      const RvMeaning *meaning = find_meaning (label);

      n_stray_words -= (int) (label->last + 1 - label->first);
      /* "Total sales with GST" in a wording that no pack has. */
      if (meaning != NULL && best != NULL && get_role (meaning) == RV_FIELD_ROLE_TAX_TOTAL &&
          get_role (find_meaning (best)) == RV_FIELD_ROLE_TOTAL &&
          is_as_large_as_sum (self, earlier))
        continue;
      if (meaning != NULL &&
          (best == NULL || rate_label (label, meaning) >= rate_label (best, find_meaning (best))))
        best = label;
    }
  if (best == NULL || n_stray_words > MAX_STRAY_WORDS)
    return;

  self->role = get_role (find_meaning (best));
  if (self->role == RV_FIELD_ROLE_ROUNDING && ABS (self->amount) > RV_TILL_SMALL_COIN &&
      is_as_large_as_sum (self, earlier))
    self->role = RV_FIELD_ROLE_TOTAL;
  self->label = rv_caption_get_label_text (caption, best);
}

static gboolean
has_word (const char *text)
{
  static GRegex *word;

  return g_regex_match (rv_text_regex (&word, "\\pL{2}"), text, 0, NULL);
}

static gboolean
is_in_sentence (const RvSpan *span)
{
  static GRegex *words;

  return g_regex_match (rv_text_regex (&words, "^ ?\\pL{2,} \\pL{3,} \\pL"),
                        span->phrase->text + span->match.end, 0, NULL);
}

/* Where prices have no cents, any number at the end of a line may be one. */
static gboolean
is_amount (const RvSpan *span, gboolean has_cents)
{
  GPtrArray *phrases = span->phrase->line->phrases;

  if (span->match.is_measure || span->overprinted || is_in_sentence (span))
    return FALSE;
  return span->match.decimals == 2 || span->match.has_currency ||
         (!has_cents && span->phrase == phrases->pdata[phrases->len - 1] &&
          span->match.end == span->phrase->length);
}

static gboolean
prints_cents (RvSpans *spans)
{
  GPtrArray *numbers = rv_spans_list (spans, RV_SPAN_NUMBER);
  int count = 0;

  for (guint i = 0; i < numbers->len; i++)
    count += ((RvSpan *) numbers->pdata[i])->match.decimals == 2 &&
             !((RvSpan *) numbers->pdata[i])->match.is_measure;
  return count >= 2;
}

static gboolean
has_currency_without_small_coins (RvSpans *spans)
{
  const char *const *codes =
      (const char *const *) rv_languages_get_words ("receipts.whole_unit_currencies");
  GPtrArray *currencies = rv_spans_list (spans, RV_SPAN_CURRENCY);

  for (guint i = 0; i < currencies->len; i++)
    if (g_strv_contains (codes, ((RvSpan *) currencies->pdata[i])->match.value))
      return TRUE;
  return FALSE;
}

static gboolean
read_thousandths (const RvSpan *span, gint64 *amount)
{
  RvDecimal number;

  if (strlen (span->match.value) > 13 || !rv_decimal_parse (span->match.value, &number) ||
      number.scale > 3)
    return FALSE;
  for (*amount = (gint64) number.units; number.scale < 3; number.scale++)
    *amount *= 10;
  return TRUE;
}

typedef struct
{
  const RvLabelledText *labelled;
  RvLabels *labels;
  gboolean has_cents;
  GArray *amounts;
  GString *words; /* since the last amount */
  gboolean is_paid_in_whole_units;
} Reader;

/* @above is nullable: the line before, if that has no amount. */
static void
add_amount (Reader *reader, RvTillAmount amount, const char *above)
{
  GArray *amounts = reader->amounts;
  RvTillAmount *previous =
      amounts->len > 0 ? &g_array_index (amounts, RvTillAmount, amounts->len - 1) : NULL;
  gboolean shares_line =
      previous != NULL && previous->span->phrase->line == amount.span->phrase->line;

  if (has_word (reader->words->str))
    read_label (&amount, reader->labels, reader->words->str, amounts);
  else if (shares_line && previous->amount == amount.amount && !previous->is_in_row &&
           previous->role != RV_FIELD_ROLE_NONE)
    return;
  else if (shares_line)
    amount.is_in_row = previous->is_in_row = TRUE;
  else if (above != NULL)
    read_label (&amount, reader->labels, above, amounts);
  g_array_append_val (amounts, amount);
}

/* Adds the text of @phrase from @start up to @end, without its currencies. */
static void
add_words (Reader *reader, const RvPhrase *phrase, int start, int end)
{
  for (int i = start; i < end; i++)
    g_string_append_c (reader->words,
                       rv_spans_at (reader->labelled->spans, phrase, RV_SPAN_CURRENCY, i) != NULL
                           ? ' '
                           : phrase->text[i]);
  g_string_append_c (reader->words, ' ');
}

static void
read_line (Reader *reader, const RvLine *line, const char *above, gboolean has_rate)
{
  g_string_truncate (reader->words, 0);
  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];
      GPtrArray *numbers = rv_spans_in_phrase (reader->labelled->spans, phrase, RV_SPAN_NUMBER);
      int start = 0;

      for (guint j = 0; j < numbers->len; j++)
        {
          RvTillAmount amount = { numbers->pdata[j], .has_rate = has_rate,
                                  .is_paid_in_whole_units = reader->is_paid_in_whole_units };

          if (!is_amount (amount.span, reader->has_cents) ||
              !read_thousandths (amount.span, &amount.amount))
            continue;
          add_words (reader, phrase, start, amount.span->match.start);
          add_amount (reader, amount, above);
          g_string_truncate (reader->words, 0);
          start = amount.span->match.end;
        }
      add_words (reader, phrase, start, phrase->length);
    }
}

static void
disown_line (GArray *amounts, const RvLine *line)
{
  for (guint i = 0; i < amounts->len; i++)
    if (rv_till_lines_at (amounts, i)->span->phrase->line == line)
      g_array_index (amounts, RvTillAmount, i).role = RV_FIELD_ROLE_OTHER;
}

/* Tips at several rates are a choice for the guest, and so are the totals beside them. */
static void
disown_rated_tips (GArray *amounts)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();

  for (guint i = 0; i < amounts->len; i++)
    if (rv_till_lines_at (amounts, i)->role == RV_FIELD_ROLE_TIP &&
        rv_till_lines_at (amounts, i)->has_rate)
      g_ptr_array_add (lines, (gpointer) rv_till_lines_at (amounts, i)->span->phrase->line);
  for (guint i = 0; lines->len > 1 && i < lines->len; i++)
    disown_line (amounts, lines->pdata[i]);
}

/* Under "Suggested tip", that goes for the lines with a rate or a tip. Returns whether the
 * suggestions may go on. */
static gboolean
disown_suggestion (GArray *amounts, guint first, gboolean is_heading)
{
  gboolean is_suggested = is_heading || first == amounts->len;

  for (guint i = first; i < amounts->len; i++)
    is_suggested |= rv_till_lines_at (amounts, i)->has_rate ||
                    rv_till_lines_at (amounts, i)->role == RV_FIELD_ROLE_TIP;
  for (guint i = first; i < amounts->len && is_suggested; i++)
    g_array_index (amounts, RvTillAmount, i).role = RV_FIELD_ROLE_OTHER;
  return is_suggested;
}

static void
amount_clear (gpointer data)
{
  g_free (((RvTillAmount *) data)->label);
}

GArray *
rv_till_lines_read (const RvLabelledText *labelled)
{
  static GRegex *suggestion;
  g_autoptr (RvLabels) labels = collect_labels (labelled);
  g_autoptr (GString) words = g_string_new (NULL);
  Reader reader = { labelled,
                    labels,
                    prints_cents (labelled->spans),
                    g_array_new (FALSE, FALSE, sizeof (RvTillAmount)),
                    words,
                    has_currency_without_small_coins (labelled->spans) };
  g_autofree char *above = NULL;
  gboolean is_suggesting = FALSE;

  g_array_set_clear_func (reader.amounts, amount_clear);
  rv_languages_regex (&suggestion, "(?i){{receipts.suggestions}}");
  for (guint i = 0; i < labelled->layout->lines->len && reader.amounts->len < MAX_AMOUNTS; i++)
    {
      const RvLine *line = labelled->layout->lines->pdata[i];
      g_autofree char *text = rv_till_line_get_text (line);
      gboolean is_heading = g_regex_match (suggestion, text, 0, NULL);
      guint first = reader.amounts->len;

      read_line (&reader, line, above, strchr (text, '%') != NULL);
      is_suggesting =
          (is_suggesting || is_heading) && disown_suggestion (reader.amounts, first, is_heading);
      rv_text_replace (&above, first == reader.amounts->len ? words->str : NULL);
    }
  disown_rated_tips (reader.amounts);
  return reader.amounts;
}

gboolean
rv_till_rounds_to (gint64 exact, const RvTillAmount *rounded)
{
  gint64 distance = ABS (exact - rounded->amount);

  if (distance == 0)
    return FALSE;
  if (rounded->is_paid_in_whole_units && rounded->amount % UNIT == 0 && distance <= UNIT / 2)
    return TRUE;
  return rounded->amount % RV_TILL_SMALL_COIN == 0 && exact % RV_TILL_SMALL_COIN != 0 &&
         distance < RV_TILL_SMALL_COIN;
}

char *
rv_till_line_get_text (const RvLine *line)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < line->phrases->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            ((RvPhrase *) line->phrases->pdata[i])->text);
  return g_string_free (text, FALSE);
}
