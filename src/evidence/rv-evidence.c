/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-evidence.h"

#include <string.h>

#include "document/rv-conventions.h"
#include "document/rv-finder.h"
#include "evidence/rv-field-titles.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-language-choice.h"
#include "evidence/rv-shop-names.h"
#include "evidence/rv-till-lines.h"

/* The visible text, or the hidden. */
typedef struct
{
  RvLayout *layout;
  RvSpans *spans;
  RvFinder *finders[RV_FOLD_PUNCTUATION + 1]; /* made when first needed */
} Layer;

struct _RvEvidence
{
  Layer visible;
  Layer hidden;
  RvConventions conventions;
  RvDateOrder likely_order;
  gboolean has_ocr;
  GPtrArray *payment_codes;
  const RvClass *klass;
  RvWording *wording;
  JsonArray *hints;
  RvAnchors *anchors;
  RvParties *parties;    /* found when first needed */
  GPtrArray *shop_names; /* found when first needed */
  RvCurrency *currency;  /* found when first needed */
  GHashTable *rows;      /* by table */
  GHashTable *titles;    /* by the first line of their page; found when first needed */
};

static GPtrArray *
read_payment_codes (const RvDocumentText *text)
{
  const GArray *codes = rv_document_text_get_codes (text);
  GPtrArray *payments = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_payment_code_free);

  for (guint i = 0; i < codes->len; i++)
    {
      const RvQrCode *code = &g_array_index (codes, RvQrCode, i);
      RvPaymentCode *payment = rv_payment_code_parse (code->content, code->place);

      if (payment != NULL)
        g_ptr_array_add (payments, payment);
    }
  return payments;
}

static void
read_pages (RvEvidence *self, const RvDocumentText *text, RvConventions fallback)
{
  self->visible.layout = rv_layout_new ();
  self->hidden.layout = rv_layout_new ();

  for (int number = 1; number <= rv_document_text_get_n_pages (text); number++)
    {
      g_auto (RvPageText) read = rv_document_text_get_page (text, number);
      g_autoptr (GArray) words = rv_words_build (read.glyphs);
      RvLine page = { .page = number,
                      .page_turns = rv_words_find_usual_turns (words),
                      .page_width = read.width,
                      .page_height = read.height,
                      .warp = &read.warp };

      self->has_ocr |= read.is_scan;
      rv_layout_add_page (self->visible.layout, &page, read.glyphs, words, TRUE);
      rv_layout_add_page (self->hidden.layout, &page, read.glyphs, words, FALSE);
    }

  fallback.languages = rv_language_choice_make (self->visible.layout);
  self->conventions = rv_conventions_detect (self->visible.layout, fallback,
                                             self->klass->is_receipt, &self->likely_order);
  self->visible.spans = rv_spans_new (self->visible.layout, self->conventions);
  self->hidden.spans = rv_spans_new (self->hidden.layout, self->conventions);
}

static void
read_fields (RvEvidence *self, const RvClass *klass)
{
  const RvLayout *layout = self->visible.layout;
  g_autoptr (RvLabels) labels = rv_labels_new_for (self->wording);
  g_autoptr (GPtrArray) captions =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rv_caption_free);
  g_autofree gboolean *taken_lines = g_new0 (gboolean, layout->lines->len + 1);
  RvLabelledText labelled = { klass,    layout,      self->visible.spans,
                              captions, self->hints, self->wording };

  rv_labels_add_fields (labels, klass->fields);
  rv_labels_add (labels, klass->other_labels, (RvMeaning){ 0 });
  for (guint i = 0; i < klass->tables->len; i++)
    rv_labels_add (labels, ((RvTable *) klass->tables->pdata[i])->subtotal_labels,
                   (RvMeaning){ .subtotal = TRUE });
  rv_hints_add_labels (self->hints, klass, labels);
  rv_field_titles_add_labels (self->wording, labels);
  for (guint i = 0; i < layout->phrases->len; i++)
    g_ptr_array_add (captions, rv_labels_read (labels, layout->phrases->pdata[i], labelled.spans));

  self->rows = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < klass->tables->len; i++)
    g_hash_table_insert (self->rows, klass->tables->pdata[i],
                         rv_printed_rows_read (&labelled, klass->tables->pdata[i], taken_lines));
  if (klass->tables->len > 0)
    labelled.rows = g_hash_table_lookup (self->rows, klass->tables->pdata[0]);
  self->anchors = rv_anchors_new (&labelled, taken_lines);
}

/* @fallback supplies the conventions that the document does not settle itself. */
RvEvidence *
rv_evidence_new (const RvDocumentText *text, const RvClass *klass, RvConventions fallback)
{
  RvEvidence *self;

  g_return_val_if_fail (text != NULL, NULL);
  g_return_val_if_fail (klass != NULL, NULL);

  self = g_new0 (RvEvidence, 1);
  self->klass = klass;
  self->payment_codes = read_payment_codes (text);
  self->hints = json_array_new ();
  self->titles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  read_pages (self, text, fallback);
  /* A receipt may have too few words to tell its language, and tills print English anywhere. */
  self->wording =
      rv_wording_new (klass, self->conventions.languages |
                                 (klass->is_receipt ? rv_language_choice_get_english () : 0));
  read_fields (self, klass);
  return self;
}

static void
layer_clear (Layer *layer)
{
  for (gsize i = 0; i < G_N_ELEMENTS (layer->finders); i++)
    g_clear_pointer (&layer->finders[i], rv_finder_free);
  rv_spans_free (layer->spans);
  rv_layout_free (layer->layout);
}

void
rv_evidence_free (RvEvidence *self)
{
  g_free (self->currency);
  rv_anchors_free (self->anchors);
  g_hash_table_unref (self->rows);
  g_clear_pointer (&self->parties, rv_parties_free);
  g_clear_pointer (&self->shop_names, g_ptr_array_unref);
  g_hash_table_unref (self->titles);
  json_array_unref (self->hints);
  rv_wording_free (self->wording);
  layer_clear (&self->visible);
  layer_clear (&self->hidden);
  g_ptr_array_unref (self->payment_codes);
  g_free (self);
}

void
rv_evidence_set_hints (RvEvidence *self, JsonArray *hints)
{
  if (hints == NULL || json_array_equal (hints, self->hints))
    return;

  json_array_unref (self->hints);
  self->hints = json_array_ref (hints);
  g_clear_pointer (&self->currency, g_free);
  rv_anchors_free (self->anchors);
  g_hash_table_unref (self->rows);
  read_fields (self, self->klass);
}

JsonArray *
rv_evidence_get_hints (RvEvidence *self)
{
  return self->hints;
}

const RvClass *
rv_evidence_get_class (RvEvidence *self)
{
  return self->klass;
}

const RvWording *
rv_evidence_get_wording (RvEvidence *self)
{
  return self->wording;
}

RvConventions
rv_evidence_get_conventions (RvEvidence *self)
{
  return self->conventions;
}

/* The conventions by which to read what an extraction gives. The country that a receipt points to
 * is that of its shop, so the same order goes for both. */
RvConventions
rv_evidence_get_likely_conventions (RvEvidence *self)
{
  RvConventions conventions = self->conventions;

  if (self->klass->is_receipt && conventions.date_order == RV_DATE_ORDER_UNKNOWN)
    conventions.date_order = self->likely_order;
  return conventions;
}

/* Whether any page is a scan, on which there may be more than was read. */
gboolean
rv_evidence_has_ocr (RvEvidence *self)
{
  return self->has_ocr;
}

const GPtrArray *
rv_evidence_get_payment_codes (RvEvidence *self)
{
  return self->payment_codes;
}

/* Returns the layout of the visible text. */
const RvLayout *
rv_evidence_get_layout (RvEvidence *self)
{
  return self->visible.layout;
}

RvSpans *
rv_evidence_get_spans (RvEvidence *self)
{
  return self->visible.spans;
}

const RvAnchors *
rv_evidence_get_anchors (RvEvidence *self)
{
  return self->anchors;
}

const RvCurrency *
rv_evidence_get_currency (RvEvidence *self)
{
  if (self->currency == NULL)
    {
      g_autoptr (GPtrArray) issuer_phrases =
          rv_parties_list_phrases (rv_evidence_get_parties (self), RV_SIDE_ISSUER);

      self->currency = g_new (RvCurrency, 1);
      *self->currency = rv_currency_find (self->klass, self->visible.layout, self->visible.spans,
                                          self->anchors, issuer_phrases);
    }
  return self->currency;
}

/* Of RvPrintedRow. */
GPtrArray *
rv_evidence_get_rows (RvEvidence *self, const RvTable *table)
{
  return g_hash_table_lookup (self->rows, table);
}

gboolean
rv_evidence_is_in_item (RvEvidence *self, const RvSpan *span)
{
  GPtrArray *tables = rv_evidence_get_class (self)->tables;

  for (guint i = 0; i < tables->len; i++)
    {
      GPtrArray *rows = rv_evidence_get_rows (self, tables->pdata[i]);

      for (guint j = 0; j < rows->len; j++)
        if (((RvPrintedRow *) rows->pdata[j])->is_item &&
            rv_printed_row_contains (rows->pdata[j], span))
          return TRUE;
    }
  return FALSE;
}

const RvTitle *
rv_evidence_get_page_title (RvEvidence *self, const RvLine *first_line)
{
  RvTitle *title = g_hash_table_lookup (self->titles, first_line);

  if (title == NULL)
    {
      title = g_new (RvTitle, 1);
      *title = rv_title_find_watermark (self->hidden.layout, self->hidden.spans,
                                        self->visible.layout, first_line);
      if (title->kind == RV_KIND_UNKNOWN)
        *title = rv_title_find (self->visible.layout, self->visible.spans, first_line);
      if (self->klass->is_receipt && rv_title_is_of_order (title))
        *title = (RvTitle){ RV_KIND_UNKNOWN };
      g_hash_table_insert (self->titles, (gpointer) first_line, title);
    }
  return title;
}

/* Returns the first title, which may come after a cover page. Pages after the first one with an
 * amount are not searched, since terms and conditions have headings of their own. */
const RvTitle *
rv_evidence_get_title (RvEvidence *self)
{
  static const RvTitle none = { RV_KIND_UNKNOWN };
  GPtrArray *lines = self->visible.layout->lines;
  GPtrArray *numbers = rv_spans_list (self->visible.spans, RV_SPAN_NUMBER);
  int last_page = G_MAXINT;

  for (guint i = 0; i < numbers->len && last_page == G_MAXINT; i++)
    if (rv_span_looks_like_money (numbers->pdata[i]))
      last_page = ((RvSpan *) numbers->pdata[i])->phrase->line->page;

  for (guint i = 0; i < lines->len && ((RvLine *) lines->pdata[i])->page <= last_page; i++)
    if (rv_layout_starts_page (self->visible.layout, lines->pdata[i]) &&
        rv_evidence_get_page_title (self, lines->pdata[i])->kind != RV_KIND_UNKNOWN)
      return rv_evidence_get_page_title (self, lines->pdata[i]);
  return &none;
}

/* An order and a self-billed invoice are written by the buyer. */
const RvParties *
rv_evidence_get_parties (RvEvidence *self)
{
  if (self->parties == NULL)
    {
      gboolean is_from_buyer = g_strcmp0 (self->klass->vocabulary, "purchase_order") == 0 ||
                               rv_evidence_get_title (self)->kind == RV_KIND_SELF_BILLED;

      self->parties = rv_parties_new (self->visible.layout, self->visible.spans, self->wording,
                                      is_from_buyer ? RV_SIDE_RECIPIENT : RV_SIDE_ISSUER);
    }
  return self->parties;
}

GPtrArray *
rv_evidence_get_shop_names (RvEvidence *self)
{
  if (self->shop_names == NULL)
    self->shop_names = rv_shop_names_read (self->visible.layout);
  return self->shop_names;
}

static RvFinder *
ensure_finder (Layer *layer, RvFold fold)
{
  if (layer->finders[fold] == NULL)
    layer->finders[fold] = rv_finder_new (layer->layout, layer->spans, fold);
  return layer->finders[fold];
}

/* Punctuation is part of a reference such as R-1001, but not of a name or a description. */
static RvFinder *
get_finder (Layer *layer, const RvField *field)
{
  return ensure_finder (layer,
                        rv_field_is_identifier (field) ? RV_FOLD_SPACE : RV_FOLD_PUNCTUATION);
}

/* Where these whole words can be seen, in any case and spacing. */
GPtrArray *
rv_evidence_find_words (RvEvidence *self, const char *words)
{
  return g_ptr_array_ref (rv_finder_find (ensure_finder (&self->visible, RV_FOLD_SPACE), words));
}

static void
add_fitting (GPtrArray *found, GPtrArray *spans, const RvField *field)
{
  for (guint i = 0; i < spans->len; i++)
    if (field->type != RV_TYPE_AMOUNT || !((RvSpan *) spans->pdata[i])->match.is_measure)
      g_ptr_array_add (found, spans->pdata[i]);
}

static GPtrArray *
find_in (Layer *layer, const RvField *field, const char *value)
{
  RvSpanKind kind = rv_span_kind_of (field->type);
  g_autofree char *key =
      kind == RV_SPAN_NUMBER ? rv_normalize_number (RV_TYPE_NUMBER, value) : g_strdup (value);
  GPtrArray *found = g_ptr_array_new ();

  if (key == NULL)
    return found;

  add_fitting (found,
               kind == RV_SPAN_TEXT ? rv_finder_find (get_finder (layer, field), key)
                                    : rv_spans_find (layer->spans, kind, key),
               field);
  if (kind == RV_SPAN_NUMBER && field->deducted)
    {
      g_autofree char *opposite = *key == '-' ? g_strdup (key + 1) : g_strconcat ("-", key, NULL);

      add_fitting (found, rv_spans_find (layer->spans, kind, opposite), field);
    }
  return found;
}

gboolean
rv_value_is_prose (const RvField *field, const char *value)
{
  if (rv_field_is_party_name (field) || field->role == RV_FIELD_ROLE_LINE_DESCRIPTION)
    return TRUE;
  return field->type == RV_TYPE_TEXT && field->role != RV_FIELD_ROLE_DOCUMENT_NUMBER &&
         field->role != RV_FIELD_ROLE_ORDER_NUMBER && strchr (value, ' ') != strrchr (value, ' ') &&
         !rv_field_is_titled_as_number (field);
}

/* Where visible words read as @value, or add up to it as the taxes at two rates do. */
GPtrArray *
rv_evidence_find (RvEvidence *self, const RvField *field, const char *value)
{
  GPtrArray *found = find_in (&self->visible, field, value);
  GPtrArray *anchors = found->len == 0 ? rv_anchors_get (self->anchors, field) : NULL;
  guint n_sums = anchors == NULL           ? 0
                 : self->klass->is_receipt ? anchors->len
                                           : MIN (anchors->len, 1);

  if (found->len == 0 && self->has_ocr && value != NULL && rv_value_is_prose (field, value))
    add_fitting (
        found, rv_finder_find_slipped (ensure_finder (&self->visible, RV_FOLD_PUNCTUATION), value),
        field);
  for (guint i = 0; i < n_sums && field->type == RV_TYPE_AMOUNT; i++)
    {
      const RvAnchor *sum = anchors->pdata[i];

      if ((sum->adds_up || self->klass->is_receipt) && rv_span_shows (sum->span, field, value))
        g_ptr_array_add (found, (gpointer) sum->span);
    }
  return found;
}

GPtrArray *
rv_evidence_find_hidden (RvEvidence *self, const RvField *field, const char *value)
{
  return find_in (&self->hidden, field, value);
}

/* Returns the visible values of the field's type. Any words could be a text, so for a text field it
 * returns only those that @near could be a misreading of, and none if @near is NULL. */
GPtrArray *
rv_evidence_list (RvEvidence *self, const RvField *field, const char *near)
{
  RvSpanKind kind = rv_span_kind_of (field->type);
  GPtrArray *found = g_ptr_array_new ();

  if (kind != RV_SPAN_TEXT)
    add_fitting (found, rv_spans_list (self->visible.spans, kind), field);
  else if (near != NULL)
    add_fitting (found, rv_finder_find_respellings (get_finder (&self->visible, field), near),
                 field);
  return found;
}

/* Whether @value is the reading of an ambiguous date that is usual in the document's likely
 * country. */
gboolean
rv_evidence_favours (RvEvidence *self, const RvSpan *span, const RvField *field, const char *value)
{
  if (field->type != RV_TYPE_DATE || self->likely_order == RV_DATE_ORDER_UNKNOWN)
    return FALSE;
  return g_strcmp0 (value, self->likely_order == RV_DATE_ORDER_DAY_FIRST ? span->match.value
                                                                         : span->match.other) == 0;
}

/* Returns the span's first reading, or its @second, as a value of @field. NULL if it has none. */
char *
rv_span_read (const RvSpan *self, const RvField *field, gboolean second)
{
  const char *text = second ? self->match.other : self->match.value;
  g_autofree char *other = NULL;

  if (text == NULL || (second && field->type == RV_TYPE_CURRENCY))
    return NULL;
  if (rv_type_is_numeric (field->type))
    return rv_normalize_number (field->type, text);
  return field->type == RV_TYPE_VAT_ID
             ? rv_normalize (field->type, text, (RvConventions){ 0 }, &other)
             : g_strdup (text);
}

static gboolean
are_same (const RvField *field, const char *a, const char *b)
{
  g_autofree char *left = NULL;
  g_autofree char *right = NULL;

  if (a == NULL || b == NULL)
    return FALSE;
  if (field->deducted)
    return g_str_equal (a + (*a == '-'), b + (*b == '-'));
  if (rv_span_kind_of (field->type) != RV_SPAN_TEXT)
    return g_str_equal (a, b);

  left = rv_text_fold (a, RV_FOLD_PUNCTUATION);
  right = rv_text_fold (b, RV_FOLD_PUNCTUATION);
  return g_str_equal (left, right);
}

gboolean
rv_span_shows (const RvSpan *self, const RvField *field, const char *value)
{
  g_autofree char *first = rv_span_read (self, field, FALSE);
  g_autofree char *second = rv_span_read (self, field, TRUE);

  return are_same (field, first, value) || are_same (field, second, value);
}

GArray *
rv_evidence_read_till_amounts (RvEvidence *self)
{
  return rv_till_lines_read (
      &(RvLabelledText){ rv_evidence_get_class (self), rv_evidence_get_layout (self),
                         rv_evidence_get_spans (self), .wording = rv_evidence_get_wording (self) });
}
