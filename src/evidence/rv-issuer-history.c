/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-issuer-history.h"

#include "core/rv-json.h"
#include "evidence/rv-shop-names.h"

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
is_shop_name (RvEvidence *evidence, const char *value)
{
  GPtrArray *names = rv_evidence_get_shop_names (evidence);
  g_autoptr (RvPartyName) name = rv_party_name_new (value);

  for (guint i = 0; i < names->len; i++)
    if (rv_party_name_matches (((RvShopName *) names->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

static gboolean
is_shown_at (RvEvidence *evidence, const RvField *field, const char *value, JsonObject *hint)
{
  g_autoptr (GPtrArray) spans = rv_evidence_find (evidence, field, value);

  /* Receipts differ in length, and no two photos have the head in the same place. */
  if (rv_evidence_get_class (evidence)->is_receipt && field->role == RV_FIELD_ROLE_ISSUER)
    return spans->len > 0 && is_shop_name (evidence, value);

  for (guint i = 0; i < spans->len; i++)
    if (rv_place_overlaps (rv_span_place (spans->pdata[i]), rv_place_read (hint)) &&
        stands_apart (spans->pdata[i]))
      return TRUE;
  return FALSE;
}

char *
rv_issuer_history_recognize (const RvAssessor *assessor, const RvDocument *document)
{
  const RvKnowledge *knowledge = rv_assessor_get_knowledge (assessor);
  RvEvidence *evidence = rv_assessor_compare (assessor, document)->evidence;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  const RvField *field = rv_class_get_issuer (document->klass);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (JsonArray) entries = NULL;

  if (field == NULL)
    return NULL;

  for (guint i = 0; i < phrases->len; i++)
    g_string_append (text, ((RvPhrase *) phrases->pdata[i])->text);

  entries = knowledge->find_issuers (document->klass, text->str, knowledge->history.user_data);
  for (guint i = 0; i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);

      if (is_shown_at (evidence, field, rv_json_string (entry, "vendor"), entry))
        return g_strdup (rv_json_string (entry, "vendor"));
    }
  return NULL;
}

gboolean
rv_issuer_history_has_field (const RvAssessor *assessor, const RvSlot *slot)
{
  JsonArray *hints =
      rv_evidence_get_hints (rv_assessor_compare (assessor, slot->document)->evidence);

  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);

      if (g_strcmp0 (rv_json_string (hint, "field"), slot->field->name) == 0 &&
          g_strcmp0 (rv_json_string (hint, "vendor"), "") != 0 &&
          !rv_json_boolean (hint, "overturned", FALSE))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_issuer_history_is_in_place (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  RvEvidence *evidence = rv_assessor_compare (assessor, slot->document)->evidence;
  JsonArray *hints = rv_evidence_get_hints (evidence);

  for (guint i = 0; i < rv_json_length (hints); i++)
    {
      JsonObject *hint = rv_json_object_at (hints, i);

      if (g_strcmp0 (rv_json_string (hint, "field"), slot->field->name) == 0 &&
          is_shown_at (evidence, slot->field, value, hint))
        return TRUE;
    }
  return FALSE;
}

/* The keys of a query for the issuer's documents. NULL if @document names no issuer. */
static GArray *
list_keys (RvDocument *document)
{
  const RvField *field = rv_class_get_issuer (document->klass);
  RvSlot issuer;

  if (field == NULL || rv_document_get (document, field)->value == NULL)
    return NULL;

  issuer = rv_document_slot_of (document, field);
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (RvSlot)), issuer);
}

char *
rv_issuer_history_recall (const RvAssessor *assessor, const RvSlot *slot)
{
  const RvHistory *history = &rv_assessor_get_knowledge (assessor)->history;
  const RvClass *klass = slot->document->klass;
  g_autoptr (GArray) keys = list_keys (slot->document);

  if (keys == NULL || slot->field == rv_class_get_issuer (klass))
    return NULL;
  return history->ask (&(RvHistoryQuery){ klass, keys, slot->field, TRUE }, history->user_data);
}

RvExtractState *
rv_issuer_history_recall_extract_state (const RvAssessor *assessor, RvDocument *document)
{
  const RvKnowledge *knowledge = rv_assessor_get_knowledge (assessor);
  g_autoptr (GArray) keys = list_keys (document);
  RvHistoryQuery query = { document->klass, keys, rv_class_get_issuer (document->klass), TRUE };

  return keys != NULL ? knowledge->recall_extract_state (&query, knowledge->history.user_data)
                      : NULL;
}
