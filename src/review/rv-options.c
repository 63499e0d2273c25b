/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-options.h"

#include "core/rv-json.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-party-names.h"
#include "store/rv-field-history.h"
#include "store/rv-memory.h"
#include "store/rv-transactions.h"

#define MAX_OPTIONS 8

gboolean
rv_field_is_of_a_party (const RvField *field)
{
  return field->type == RV_TYPE_IBAN || field->type == RV_TYPE_VAT_ID ||
         (field->type == RV_TYPE_TEXT && !rv_field_has_labels (field));
}

static const RvField *
get_sender_field (const RvDocument *document)
{
  return rv_class_find_field (document->klass, document->klass->summary[RV_SUMMARY_TITLE]);
}

/* Takes @value, which may be NULL. */
static void
offer (GPtrArray *options, char *value)
{
  if (value != NULL && options->len < MAX_OPTIONS &&
      !g_ptr_array_find_with_equal_func (options, value, g_str_equal, NULL))
    g_ptr_array_add (options, value);
  else
    g_free (value);
}

static void
offer_span (GPtrArray *options, RvEvidence *evidence, const RvField *field, const RvSpan *span)
{
  g_autofree char *second = rv_span_read (span, field, TRUE);
  char *first = rv_span_read (span, field, FALSE);

  if (second != NULL && rv_evidence_favours (evidence, span, field, second))
    offer (options, g_strdup (second));

  /* What is deducted mostly prints a sign that it does not have. */
  if (field->deducted && first != NULL && *first == '-')
    offer (options, g_strdup (first + 1));
  offer (options, first);
  offer (options, g_steal_pointer (&second));
}

/* "Acme Ltd" is not shown by "Acme Ltd Ireland". */
static gboolean
stands_apart (const RvSpan *span)
{
  static GRegex *opening;
  static GRegex *closing;
  g_autofree char *before = g_strndup (span->phrase->text, span->match.start);

  return g_regex_match (rv_text_regex (&opening, "(^|[:·•|/,]| -) *$"), before, 0, NULL) &&
         g_regex_match (rv_text_regex (&closing, "^\\.? *($|[·•|/,]|- )"),
                        span->phrase->text + MIN (span->match.end, span->phrase->length), 0, NULL);
}

static gboolean
is_shown_at (RvEvidence *evidence, const RvField *field, const char *value, JsonObject *hint)
{
  g_autoptr (GPtrArray) spans = rv_evidence_find (evidence, field, value);

  for (guint i = 0; i < spans->len; i++)
    if (rv_place_overlaps (rv_span_place (spans->pdata[i]), rv_place_read (hint)) &&
        stands_apart (spans->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean
rv_options_is_in_place (RvReview *review, const RvSlot *slot, const char *value)
{
  RvEvidence *evidence = rv_review_compare (review, slot->document)->evidence;
  JsonArray *hints = rv_evidence_get_hints (evidence);

  for (guint i = 0; i < rv_json_length (hints); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (hints, i), "field"), slot->field->name) ==
            0 &&
        is_shown_at (evidence, slot->field, value, rv_json_object_at (hints, i)))
      return TRUE;
  return FALSE;
}

char *
rv_options_recognize_sender (RvReview *review, const RvDocument *document)
{
  RvEvidence *evidence = rv_review_compare (review, document)->evidence;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  const RvField *field = get_sender_field (document);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (JsonArray) entries = NULL;

  if (field == NULL)
    return NULL;

  for (guint i = 0; i < phrases->len; i++)
    g_string_append (text, ((RvPhrase *) phrases->pdata[i])->text);
  entries = rv_memory_find_vendors (rv_review_get_project (review), document->klass->name,
                                    field->name, text->str, NULL);

  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);

      if (is_shown_at (evidence, field, rv_json_string (entry, "vendor"), entry))
        return g_strdup (rv_json_string (entry, "vendor"));
    }
  return NULL;
}

/* The "value" of @field, and the "id" and "document" that have it. Nullable. */
static JsonObject *
find_last (RvReview *review, RvDocument *document, const RvField *field)
{
  RvSlot sender = { document, get_sender_field (document) };
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (RvSlot));

  sender.value = sender.field != NULL ? rv_document_get (document, sender.field) : NULL;
  if (sender.value == NULL || sender.value->value == NULL)
    return NULL;

  g_array_append_val (keys, sender);
  return rv_field_history_find (rv_review_get_project (review),
                                rv_review_get_transaction (review)->id,
                                &(RvHistoryQuery){ document->klass, keys, field, TRUE }, NULL);
}

char *
rv_options_recall (RvReview *review, const RvSlot *slot)
{
  g_autoptr (JsonObject) last = slot->field != get_sender_field (slot->document)
                                    ? find_last (review, slot->document, slot->field)
                                    : NULL;

  return g_strdup (rv_json_string (last, "value"));
}

GStrv
rv_options_recall_strays (RvReview *review, RvDocument *document)
{
  g_autoptr (JsonObject) last = find_last (review, document, get_sender_field (document));
  g_autoptr (RvTransaction) transaction =
      last != NULL
          ? rv_transactions_load (rv_review_get_project (review), rv_json_int (last, "id", 0), NULL)
          : NULL;
  const RvDocument *earlier =
      transaction != NULL
          ? rv_transaction_get_document (transaction, rv_json_int (last, "document", 0), NULL)
          : NULL;

  return rv_json_strings (earlier != NULL ? earlier->extracted : NULL, "strays");
}

static void
offer_names (GPtrArray *options, RvReview *review, const RvSlot *slot)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  const RvField *sender = get_sender_field (slot->document);
  const char *taken = sender != NULL && sender != slot->field
                          ? rv_document_get (slot->document, sender)->text
                          : NULL;
  g_autoptr (GPtrArray) names = NULL;

  if (slot->field == sender)
    offer (options, rv_options_recognize_sender (review, slot->document));
  else if (slot->field->cues[0] == NULL)
    return;

  names = rv_party_names_guess (rv_evidence_get_layout (comparison->evidence),
                                slot->document->klass, slot->field);
  for (guint i = 0; i < names->len; i++)
    if (taken == NULL || !rv_text_is_respelling (taken, names->pdata[i]))
      offer (options, g_strdup (names->pdata[i]));
}

static void
offer_shown (GPtrArray *options, const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, slot->field, NULL);
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < spans->len; i++)
    offer (values, rv_span_read (spans->pdata[i], slot->field, FALSE));
  for (char **choice = slot->field->choices; *choice != NULL; choice++)
    g_ptr_array_add (values, g_strdup (*choice));

  for (guint i = 0; i < values->len; i++)
    if (rv_comparison_sight (comparison, slot, values->pdata[i]).anchored)
      offer (options, g_strdup (values->pdata[i]));
}

GPtrArray *
rv_options_list (RvReview *review, const RvSlot *slot)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *usual =
      rv_field_is_of_a_party (slot->field) || slot->field->type == RV_TYPE_CURRENCY
          ? rv_options_recall (review, slot)
          : NULL;
  GPtrArray *options = g_ptr_array_new_with_free_func (g_free);

  if (usual != NULL && rv_comparison_sight (comparison, slot, usual).anchored)
    offer (options, g_steal_pointer (&usual));
  for (guint i = 0; i < anchored->len; i++)
    offer_span (options, comparison->evidence, slot->field, anchored->pdata[i]);

  if (slot->field->type == RV_TYPE_TEXT && !rv_field_has_labels (slot->field))
    offer_names (options, review, slot);
  else if (!rv_field_has_labels (slot->field) &&
           (slot->field->type == RV_TYPE_CURRENCY || slot->field->type == RV_TYPE_CHOICE))
    offer_shown (options, comparison, slot);
  return options;
}

GPtrArray *
rv_options_list_unassigned (RvReview *review, const RvSlot *slot)
{
  const RvComparison *comparison = rv_review_compare (review, slot->document);
  g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, slot->field, NULL);
  GPtrArray *options = g_ptr_array_new_with_free_func (g_free);

  /* Totals come last, and dates first. */
  for (guint i = 0; i < spans->len && options->len < MAX_OPTIONS; i++)
    {
      gboolean is_amount = slot->field->type == RV_TYPE_AMOUNT;
      const RvSpan *span = spans->pdata[is_amount ? spans->len - 1 - i : i];

      if ((!is_amount || rv_span_looks_like_money (span)) &&
          !rv_comparison_is_assigned (comparison, span, NULL))
        offer_span (options, comparison->evidence, slot->field, span);
    }
  return options;
}

GStrv
rv_options_list_strays (RvReview *review, const RvDocument *document)
{
  static const RvField kinds[] = { { .type = RV_TYPE_AMOUNT }, { .type = RV_TYPE_DATE } };
  const RvComparison *comparison = rv_review_compare (review, document);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) strays = g_strv_builder_new ();

  for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, &kinds[k], NULL);

      for (guint i = 0; i < spans->len; i++)
        {
          const RvSpan *span = spans->pdata[i];
          g_autofree char *label = NULL;
          char *stray;

          if ((kinds[k].type == RV_TYPE_AMOUNT && !rv_span_looks_like_money (span)) ||
              rv_comparison_is_assigned (comparison, span, NULL))
            continue;

          label = rv_hints_find_label (rv_evidence_get_layout (comparison->evidence), span);
          stray = g_strjoin (" ", rv_type_to_string (kinds[k].type), label, NULL);
          if (g_hash_table_add (seen, stray))
            g_strv_builder_add (strays, stray);
        }
    }
  return g_strv_builder_end (strays);
}
