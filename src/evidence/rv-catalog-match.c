/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-catalog-match.h"

#include "core/rv-catalog-column.h"
#include "core/rv-json.h"

gboolean
rv_catalog_match_has_value (JsonArray *rows, const RvField *field, const char *value)
{
  g_autofree char *column = rv_catalog_name_column (field->origin.column);

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      const char *cell = rv_json_string (rv_json_object_at (rows, i), column);
      g_autofree char *other = NULL;
      g_autofree char *reading =
          cell != NULL ? rv_normalize (field->type, cell, (RvConventions){ 0 }, &other) : NULL;

      if (other == NULL && g_strcmp0 (reading, value) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
matches_by (const RvAssessor *assessor, const RvSlot *slot, const RvField *key_field,
            const char *key)
{
  const RvHistory *history = &rv_assessor_get_knowledge (assessor)->history;
  const RvCatalogSource *source = &slot->field->origin;
  RvEvidence *evidence = rv_assessor_compare (assessor, slot->document)->evidence;
  g_autoptr (GPtrArray) shown = key != NULL ? rv_evidence_find (evidence, key_field, key) : NULL;

  return shown != NULL && shown->len > 0 &&
         rv_catalog_match_has_value (
             history->match (source->catalog, source->key_column, key, history->user_data),
             slot->field, slot->value->value);
}

/* The key must be on the page. A field that is its own key may have been changed to the catalog's
 * spelling, so its original counts too. */
gboolean
rv_catalog_match_bears_out (const RvAssessor *assessor, const RvSlot *slot)
{
  const RvField *key_field =
      rv_class_find_field (slot->document->klass, slot->field->origin.key_field);
  const RvValue *key = key_field != NULL ? rv_document_get (slot->document, key_field) : NULL;

  return slot->field->origin.catalog != NULL && key != NULL &&
         (matches_by (assessor, slot, key_field, key->value) ||
          matches_by (assessor, slot, key_field, key->original));
}
