/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-catalog-sources.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-catalogs.h"
#include "store/rv-project-private.h"

#define MAX_MATCHES 50

static gboolean
is_name (const char *text)
{
  return 4 * rv_text_count_digits (text, 0, (int) strlen (text)) < (int) strlen (text);
}

static JsonArray *
find_rows (RvProject *project, const char *catalog, const char *column, const char *value,
           GError **error)
{
  g_autoptr (JsonArray) rows = rv_catalogs_look_up (project, catalog, column,
                                                    value != NULL ? value : "", MAX_MATCHES, error);

  if (rows == NULL || rv_json_length (rows) > 0 || (value != NULL && !is_name (value)))
    return g_steal_pointer (&rows);
  if (value == NULL)
    return rv_catalogs_browse (project, catalog, 0, 1, error);
  return rv_catalogs_search (project, catalog, column, value, MAX_MATCHES, error);
}

JsonArray *
rv_catalog_sources_match (RvProject *project, const char *catalog, const char *column,
                          const char *value, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonArray) rows = find_rows (project, catalog, column, value, &cause);
  double best = rv_json_double (rv_json_object_at (rows, 0), "likeness", 1);
  JsonArray *matches = rows != NULL ? json_array_new () : NULL;

  if (rows == NULL && !g_error_matches (cause, RV_ERROR, RV_ERROR_NOT_FOUND))
    g_propagate_error (error, g_steal_pointer (&cause));

  /* Of near matches only the nearest count: one vendor's name must not bring another's account. */
  for (guint i = 0; best >= RV_CATALOG_SAME_NAME && i < rv_json_length (rows); i++)
    if (rv_json_double (rv_json_object_at (rows, i), "likeness", 1) >= best)
      json_array_add_object_element (
          matches, json_object_ref (rv_json_object (rv_json_object_at (rows, i), "values")));
  return matches;
}

gboolean
rv_catalog_sources_note_lookup (RvReview *review, const char *catalog, JsonArray *rows,
                                GError **error)
{
  g_autofree char *json = rv_json_print_array (rows, FALSE);

  return rv_db_run (
      rv_project_get_db (rv_review_get_project (review)), error,
      "INSERT OR IGNORE INTO lookups SELECT ?, ?, value -> 'values' FROM json_each(?)", "xss",
      rv_review_get_transaction (review)->visit, catalog, json);
}

static gboolean
has_value (JsonArray *rows, const RvField *field, const char *value)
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

gboolean
rv_catalog_sources_was_looked_up (RvReview *review, const RvField *field, const char *value)
{
  g_autoptr (JsonArray) rows =
      field->origin.catalog != NULL
          ? rv_db_query (
                rv_project_get_db (rv_review_get_project (review)), NULL,
                "SELECT cells AS \"record:json\" FROM lookups WHERE visit = ? AND catalog = ?",
                "xs", rv_review_get_transaction (review)->visit, field->origin.catalog)
          : NULL;
  g_autoptr (JsonArray) cells = rv_db_unwrap (rows);

  return has_value (cells, field, value);
}

static gboolean
matches_by (RvReview *review, const RvSlot *slot, const RvField *key_field, const char *key)
{
  const RvCatalogSource *origin = &slot->field->origin;
  g_autoptr (GPtrArray) shown =
      key != NULL
          ? rv_evidence_find (rv_review_compare (review, slot->document)->evidence, key_field, key)
          : g_ptr_array_new ();

  return shown->len > 0 &&
         has_value (rv_review_match_catalog (review, origin->catalog, origin->key_column, key),
                    slot->field, slot->value->value);
}

/* The key must be on the page. A field that is its own key may have been so before it was changed
 * to the catalog's spelling. */
gboolean
rv_catalog_sources_bear_out (RvReview *review, const RvSlot *slot)
{
  const RvField *key_field =
      rv_class_find_field (slot->document->klass, slot->field->origin.key_field);
  const RvValue *key = key_field != NULL ? rv_document_get (slot->document, key_field) : NULL;

  return slot->field->origin.catalog != NULL && key != NULL &&
         (matches_by (review, slot, key_field, key->value) ||
          matches_by (review, slot, key_field, key->original));
}
