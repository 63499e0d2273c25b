/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-confidence.h"

#include "core/rv-json.h"
#include "review/rv-arithmetic.h"
#include "review/rv-catalog-sources.h"
#include "review/rv-checks.h"
#include "review/rv-options.h"

#define CERTAIN 0.95 /* alone in its place, or the same as ever */
#define LIKELY 0.85  /* a rule picks it among several, or its label is a weak one */
#define GUESSED 0.6
#define STRAY 0.4 /* nothing ties it to its field */
#define UNSEEN 0.1

typedef struct
{
  RvReview *review;
  const RvComparison *comparison;
  GArray *results;
  gboolean knows_sender;
  gboolean is_as_ever; /* and its pages have no amount or date that its last did not */
} Scale;

static gboolean
is_remembered (const Scale *scale, const RvField *field)
{
  JsonArray *hints = rv_evidence_get_hints (scale->comparison->evidence);

  for (guint i = 0; i < rv_json_length (hints); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (hints, i), "field"), field->name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_alone (const Scale *scale, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (scale->comparison, slot);

  for (guint i = 0; i < anchored->len; i++)
    if (!rv_span_shows (anchored->pdata[i], slot->field, slot->value->value))
      return FALSE;
  return TRUE;
}

static gboolean
has_clear_label (const Scale *scale, const RvField *field)
{
  GPtrArray *anchors =
      rv_anchors_get (rv_evidence_get_anchors (scale->comparison->evidence), field);

  return anchors->len > 0 && ((RvAnchor *) anchors->pdata[0])->field == field &&
         ((RvAnchor *) anchors->pdata[0])->rank > RV_RANK_LIKELY;
}

static gboolean
is_usual (const Scale *scale, const RvSlot *slot)
{
  g_autofree char *usual = scale->knows_sender ? rv_options_recall (scale->review, slot) : NULL;

  return g_strcmp0 (usual, slot->value->value) == 0;
}

/* The page has both parties' names and numbers, so only the past or a catalog tells whose it is. */
static double
weigh_party (const Scale *scale, const RvSlot *slot)
{
  gboolean is_sender =
      g_strcmp0 (slot->field->name, slot->document->klass->summary[RV_SUMMARY_TITLE]) == 0;

  if (is_sender ? scale->knows_sender
                : is_usual (scale, slot) &&
                      (rv_field_has_labels (slot->field) ||
                       rv_options_is_in_place (scale->review, slot, slot->value->value)))
    return CERTAIN;
  return rv_catalog_sources_bear_out (scale->review, slot) ? LIKELY : GUESSED;
}

/* "$" is the sign of many, and a code may be mentioned in passing. */
static double
weigh_currency (const Scale *scale, const RvSlot *slot)
{
  g_autoptr (GPtrArray) spans =
      rv_evidence_find (scale->comparison->evidence, slot->field, slot->value->value);
  g_autoptr (GPtrArray) options = rv_options_list (scale->review, slot);
  gboolean is_spelled = FALSE;

  for (guint i = 0; i < spans->len; i++)
    is_spelled |= ((RvSpan *) spans->pdata[i])->match.other == NULL;
  return (scale->knows_sender ? is_usual (scale, slot) : is_spelled) &&
                 (options->len == 1 || !is_spelled)
             ? CERTAIN
             : GUESSED;
}

static double
weigh_cell (const Scale *scale, const RvSlot *slot)
{
  if (slot->field->type == RV_TYPE_TEXT || is_alone (scale, slot))
    return CERTAIN;
  return rv_comparison_get_printed (scale->comparison, slot->row)->multiplies ? LIKELY : GUESSED;
}

static double
weigh (const Scale *scale, const RvSlot *slot)
{
  const RvValue *value = slot->value;
  gboolean is_borne_out = slot->row == NULL && slot->field->type == RV_TYPE_AMOUNT &&
                          value->value != NULL &&
                          rv_arithmetic_bears_out (scale->review, slot, scale->results);

  if (value->value == NULL || value->proof.place.page == 0)
    return UNSEEN;

  /* Some figure of the page can always be found to close a gap, so no rule speaks for it. */
  if (!value->proof.anchored)
    return STRAY;
  if (slot->row != NULL)
    return weigh_cell (scale, slot);
  if (rv_field_is_of_a_party (slot->field))
    return weigh_party (scale, slot);
  if (slot->field->type == RV_TYPE_CURRENCY)
    return weigh_currency (scale, slot);
  if (!rv_field_has_labels (slot->field) || !is_alone (scale, slot))
    return is_borne_out ? LIKELY : GUESSED;
  if (is_borne_out || has_clear_label (scale, slot->field))
    return CERTAIN;
  return !scale->knows_sender || is_remembered (scale, slot->field) ? LIKELY : GUESSED;
}

/* Labels miss what they do not know. Memory, or a model that has read the pages, can tell that a
 * field is not there. */
static gboolean
may_be_missed (const Scale *scale, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (scale->comparison, slot);
  g_autoptr (GPtrArray) unclaimed = NULL;

  if (slot->field->derived || slot->field->required)
    return FALSE;
  if (anchored->len > 0 || is_remembered (scale, slot->field))
    return TRUE;
  if (scale->is_as_ever || rv_json_boolean (slot->document->extracted, "by_model", FALSE))
    return FALSE;

  unclaimed = rv_options_list_unassigned (scale->review, slot);
  return unclaimed->len > 0 || rv_span_kind_of (slot->field->type) == RV_SPAN_TEXT ||
         rv_class_sums (slot->document->klass, slot->field);
}

static gboolean
is_sender_known (RvReview *review, const RvDocument *document)
{
  g_autofree char *known = rv_options_recognize_sender (review, document);
  const RvField *field =
      rv_class_find_field (document->klass, document->klass->summary[RV_SUMMARY_TITLE]);

  return known != NULL && g_strcmp0 (known, rv_document_get (document, field)->text) == 0;
}

/* Notes them, for the sender's next document. */
static gboolean
has_new_strays (RvReview *review, RvDocument *document)
{
  g_auto (GStrv) strays = rv_options_list_strays (review, document);
  g_auto (GStrv) earlier = rv_options_recall_strays (review, document);
  JsonArray *noted = rv_json_add_array (document->extracted, "strays");
  gboolean any = FALSE;

  for (guint i = 0; strays[i] != NULL; i++)
    {
      json_array_add_string_element (noted, strays[i]);
      any |= !g_strv_contains ((const char *const *) earlier, strays[i]);
    }
  return any;
}

/* A credit note or a quote has the labels and sums of an invoice. A class without a field for the
 * kind cannot tell them apart, unless it is named after one. */
static gboolean
is_titled_otherwise (const RvComparison *comparison)
{
  const RvClass *klass = comparison->document->klass;
  const RvTitle *title = rv_evidence_get_title (comparison->evidence);

  if (rv_class_find_field_of_type (klass, RV_TYPE_KIND) != NULL || title->kind == RV_KIND_UNKNOWN ||
      title->kind == RV_KIND_INVOICE || title->kind == RV_KIND_ORDER_CONFIRMATION)
    return FALSE;
  return rv_kind_from_string (klass->name) != title->kind &&
         rv_kind_from_string (klass->title) != title->kind &&
         !rv_text_are_alike (klass->title, title->span->words);
}

static void
weigh_document (RvReview *review, RvDocument *document, GArray *results)
{
  Scale scale = { review, rv_review_compare (review, document), results,
                  is_sender_known (review, document) };
  g_autoptr (GArray) slots = rv_document_list_slots (document);
  JsonArray *unfound = rv_json_add_array (document->extracted, "unfound");

  scale.is_as_ever = !has_new_strays (review, document) && scale.knows_sender;
  if (is_titled_otherwise (scale.comparison))
    json_object_set_string_member (document->extracted, "guessed_class", document->klass->name);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (slot->field->type == RV_TYPE_KIND)
        continue;
      if (slot->value->text != NULL)
        slot->value->confidence = weigh (&scale, slot);
      else if (slot->row == NULL && may_be_missed (&scale, slot))
        json_array_add_string_element (unfound, slot->field->name);
    }

  for (guint i = 0; i < document->klass->tables->len; i++)
    {
      const RvTable *table = document->klass->tables->pdata[i];

      if (!rv_json_boolean (document->extracted, "by_model", FALSE) ||
          rv_evidence_get_rows (scale.comparison->evidence, table)->len > 0)
        json_array_add_string_element (unfound, table->name);
    }
}

gboolean
rv_confidence_weigh (RvReview *review, GError **error)
{
  GPtrArray *documents = rv_review_get_transaction (review)->documents;
  g_autoptr (GArray) results = NULL;

  if (!rv_review_check (review, RV_SOURCE_EXTRACTION, error))
    return FALSE;

  results = rv_review_run_rules (review);
  for (guint i = 0; i < documents->len; i++)
    if (rv_document_is_being_extracted (documents->pdata[i]))
      weigh_document (review, documents->pdata[i], results);
  return rv_review_check (review, RV_SOURCE_EXTRACTION, error);
}
