/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-remembering.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "evidence/rv-closing-sum.h"
#include "evidence/rv-field-titles.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-periods.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-proposed-values.h"
#include "store/rv-memory.h"

#define MAX_PLACES 4

typedef struct
{
  RvReview *review;
  const RvComparison *comparison;
  const RvSlot *slot;
  const char *vendor;
  RvSource source;
  JsonArray *entries;
} Teaching;

/* NULL if there is one with that @label already. */
static JsonObject *
add_entry (const Teaching *teaching, const char *label, const RvSpan *span, RvPeriodPart period)
{
  const RvSlot *slot = teaching->slot;
  JsonObject *entry;

  for (guint i = 0; label != NULL && i < rv_json_length (teaching->entries); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (teaching->entries, i), "label"), label) == 0)
      return NULL;

  entry = rv_json_append_object (teaching->entries);
  json_object_set_string_member (entry, "class", slot->document->klass->name);
  json_object_set_string_member (entry, "vendor", teaching->vendor);
  json_object_set_string_member (entry, "field", slot->field->name);
  json_object_set_string_member (entry, "title", slot->field->title);
  json_object_set_string_member (entry, "source", rv_source_to_string (teaching->source));
  json_object_set_int_member (entry, "transaction",
                              rv_review_get_transaction (teaching->review)->id);
  rv_json_put_string (entry, "label", label);
  rv_json_put_string (entry, "period", rv_period_part_to_string (period));
  if (span != NULL)
    rv_place_write (rv_span_place (span), entry);
  return entry;
}

static void
add_anchor (const Teaching *teaching, const RvAnchor *anchor, gboolean is_overturned)
{
  JsonObject *entry = add_entry (teaching, anchor->label, anchor->span, anchor->period);

  if (entry == NULL)
    return;
  rv_json_put_flag (entry, "listed", anchor->is_listed);
  rv_json_put_flag (entry, "overturned", is_overturned);
}

/* A text or a date that recurs, as in the rows of a table, is labelled where it first stands. The
 * end of a period may also be the date of the document, so there the first such end counts. */
static GPtrArray *
list_labelled_places (RvEvidence *evidence, const RvSlot *slot, GPtrArray *spans)
{
  RvPeriodPart period = rv_field_titles_get_period (slot->field);
  GPtrArray *places = g_ptr_array_new ();
  const RvSpan *start;

  if (slot->field->type == RV_TYPE_AMOUNT)
    {
      if (spans->len <= MAX_PLACES)
        g_ptr_array_extend (places, spans, NULL, NULL);
      return places;
    }

  for (guint i = 0; period != RV_PERIOD_NONE && places->len == 0 && i < spans->len; i++)
    if (rv_period_get_part (rv_evidence_get_layout (evidence), rv_evidence_get_spans (evidence),
                            spans->pdata[i], &start) == period)
      g_ptr_array_add (places, spans->pdata[i]);
  if (places->len == 0 && spans->len > 0)
    g_ptr_array_add (places, spans->pdata[0]);
  return places;
}

/* A value that stands by several labels may owe that to chance, as a total does that equals its
 * net. All are kept, so that a later document on which they differ has no single anchored value. A
 * label that the class reads otherwise is overruled only by a person's own word. */
static void
add_new_labels (const Teaching *teaching)
{
  const RvSlot *slot = teaching->slot;
  RvEvidence *evidence = teaching->comparison->evidence;
  const RvLayout *layout = rv_evidence_get_layout (evidence);
  g_autoptr (GPtrArray) spans = rv_evidence_find (evidence, slot->field, slot->value->value);
  g_autoptr (GPtrArray) places = list_labelled_places (evidence, slot, spans);

  for (guint i = 0; i < places->len; i++)
    {
      const RvSpan *span = places->pdata[i];
      const RvSpan *start = span;
      RvPeriodPart period =
          slot->field->type == RV_TYPE_DATE
              ? rv_period_get_part (layout, rv_evidence_get_spans (evidence), span, &start)
              : RV_PERIOD_NONE;
      g_autoptr (GPtrArray) labels = rv_hints_find_labels (layout, start);

      if (span->overprinted ||
          (rv_comparison_is_assigned (teaching->comparison, span, slot->field) &&
           !(slot->value->source == RV_SOURCE_PERSON && spans->len == 1)))
        continue;

      for (guint j = 0; j < labels->len; j++)
        add_entry (teaching, labels->pdata[j], span, period);
      if (labels->len == 0 && spans->len == 1)
        add_entry (teaching, NULL, span, RV_PERIOD_NONE);
    }
}

static void
add_places (const Teaching *teaching, const RvPlacement *placement)
{
  const RvSlot *slot = teaching->slot;

  if (placement->span == NULL)
    return;

  /* "Total" stands in for the amount due only on a page that has no deposit. */
  if (placement->anchor != NULL && placement->anchor->field != slot->field)
    return;

  if (placement->anchor != NULL && placement->label != NULL)
    add_anchor (teaching, placement->anchor, FALSE);
  else if (teaching->source == RV_SOURCE_AGENT && !slot->value->proof.anchored &&
           slot->value->source != RV_SOURCE_AGENT)
    return;
  else if (rv_field_has_block (slot->field) ||
           slot->field == rv_class_get_issuer (slot->document->klass))
    add_entry (teaching, NULL, placement->span, RV_PERIOD_NONE);
  else
    add_new_labels (teaching);
}

/* A person who chose another value, or none, shows that the labels of the field mean something else
 * here. Parts of a sum and a vendor's further accounts are no such mistake. */
static void
add_overturned (const Teaching *teaching, const RvPlacement *placement)
{
  const RvSlot *slot = teaching->slot;
  GPtrArray *anchors =
      rv_anchors_get (rv_evidence_get_anchors (teaching->comparison->evidence), slot->field);
  g_autoptr (GPtrArray) proposed = NULL;
  JsonObject *entry;

  if (slot->value->text != NULL && (placement->anchored || placement->span == NULL))
    return;

  for (guint i = 0; i < anchors->len && !rv_field_has_block (slot->field); i++)
    {
      const RvAnchor *anchor = anchors->pdata[i];

      if (anchor->label != NULL && anchor->field == slot->field)
        add_anchor (teaching, anchor, TRUE);
    }
  if (slot->value->text != NULL || rv_json_length (teaching->entries) > 0)
    return;

  proposed = rv_proposed_values_list (rv_review_get_assessor (teaching->review), slot);
  entry = add_entry (teaching, NULL, NULL, RV_PERIOD_NONE);
  json_object_set_boolean_member (entry, "overturned", TRUE);
  rv_json_put_string (entry, "value", proposed->len > 0 ? proposed->pdata[0] : NULL);
}

/* For a class whose sums the engine knows no roles of. An amount that is not the remembered term of
 * the closing sum overturns that. */
static void
add_term (const Teaching *teaching, const RvSpan *span)
{
  const RvField *field = teaching->slot->field;
  RvEvidence *evidence = teaching->comparison->evidence;
  const char *known = rv_hints_find_term (rv_evidence_get_hints (evidence), field);
  const char *term;
  gboolean is_overturned;
  JsonObject *entry;

  if (field->type != RV_TYPE_AMOUNT || field->role != RV_FIELD_ROLE_NONE || span == NULL ||
      teaching->source != RV_SOURCE_PERSON)
    return;

  term = rv_closing_sum_name_term (rv_evidence_get_spans (evidence), span);
  is_overturned = known != NULL && g_strcmp0 (known, term) != 0 &&
                  rv_closing_sum_find_term (rv_evidence_get_spans (evidence), known) != NULL;
  if (!is_overturned &&
      (term == NULL ||
       (known != NULL && rv_class_get_issuer (teaching->slot->document->klass) == NULL)))
    return;

  entry = add_entry (teaching, NULL, NULL, RV_PERIOD_NONE);
  json_object_set_string_member (entry, "term", is_overturned ? known : term);
  rv_json_put_flag (entry, "overturned", is_overturned);
}

/* Without an issuer, a place is of no use, and neither is a label that the class has already. */
static void
keep_only_new_labels (const Teaching *teaching)
{
  JsonArray *hints = rv_evidence_get_hints (teaching->comparison->evidence);

  for (guint i = rv_json_length (teaching->entries); i-- > 0;)
    {
      JsonObject *entry = rv_json_object_at (teaching->entries, i);
      const char *label = rv_json_string (entry, "label");
      gboolean is_known = label == NULL || rv_json_boolean (entry, "listed", FALSE);

      for (guint j = 0; j < rv_json_length (hints) && !rv_json_boolean (entry, "overturned", FALSE);
           j++)
        is_known |=
            g_strcmp0 (rv_json_string (rv_json_object_at (hints, j), "field"),
                       teaching->slot->field->name) == 0 &&
            rv_text_are_alike (rv_json_string (rv_json_object_at (hints, j), "label"), label);
      if (is_known)
        json_array_remove_element (teaching->entries, i);
    }
}

static void
list_entries (const Teaching *teaching)
{
  const RvValue *value = teaching->slot->value;
  gboolean is_persons = teaching->source == RV_SOURCE_PERSON && value->source == RV_SOURCE_PERSON;
  RvPlacement placement = { 0 };

  if (value->value != NULL)
    placement = rv_placement_find (teaching->comparison, teaching->slot, value->value);
  add_places (teaching, &placement);

  /* So that the field is missed on the vendor's next document. */
  if (is_persons && value->value != NULL && rv_json_length (teaching->entries) == 0)
    add_entry (teaching, NULL, NULL, RV_PERIOD_NONE);
  if (is_persons)
    add_overturned (teaching, &placement);
  if (rv_class_get_issuer (teaching->slot->document->klass) == NULL)
    keep_only_new_labels (teaching);
  add_term (teaching, placement.span);
}

/* In a class without an issuer, each document counts as one. */
static char *
name_vendor (RvReview *review, const RvDocument *document)
{
  const RvField *issuer = rv_class_get_issuer (document->klass);

  if (issuer != NULL)
    return g_strdup (rv_document_get (document, issuer)->text);
  return g_strdup_printf ("%s (%" G_GINT64_FORMAT ")", document->file_name,
                          rv_review_get_transaction (review)->id);
}

gboolean
rv_remembering_keep (RvReview *review, RvDocument *document, RvSource source, GError **error)
{
  g_autofree char *vendor = name_vendor (review, document);
  g_autofree char *key = rv_text_fold (vendor != NULL ? vendor : "", RV_FOLD_ACCENTS);

  for (guint i = 0; *key != '\0' && i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);
      g_autoptr (JsonArray) entries = json_array_new ();

      if (slot.field->derived || slot.field->type == RV_TYPE_KIND ||
          slot.field->type == RV_TYPE_CURRENCY)
        continue;

      list_entries (&(Teaching){ review, rv_review_compare (review, document), &slot, vendor,
                                 source, entries });
      if (rv_json_length (entries) > 0 &&
          !rv_memory_keep (rv_review_get_project (review), entries, error))
        return FALSE;
    }
  return TRUE;
}
