/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-project-knowledge.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-catalogs.h"
#include "store/rv-field-history.h"
#include "store/rv-memory.h"
#include "store/rv-transactions.h"

#define MAX_MATCHES 50

struct _RvProjectKnowledge
{
  RvKnowledge knowledge;
  RvProject *project;
  gint64 id;
  GHashTable *matches; /* of catalogs */
  GHashTable *answers; /* of other transactions */
  GError *error;       /* the first */
};

static GError **
get_error (RvProjectKnowledge *self)
{
  return self->error == NULL ? &self->error : NULL;
}

static const char *
get_value (const RvDocument *document, const RvField *field)
{
  const char *value = field != NULL ? rv_document_get (document, field)->value : NULL;

  return value != NULL ? value : "";
}

/* The search for a duplicate also goes by the date and the total. */
static char *
name_query (const RvHistoryQuery *query)
{
  GString *name = g_string_new (NULL);

  g_string_printf (name, "%s %s %d", query->klass->name, query->wanted->name, query->exported_only);
  for (guint i = 0; i < query->keys->len; i++)
    {
      const RvSlot *slot = &g_array_index (query->keys, RvSlot, i);

      g_string_append_printf (name, " %s %zu %s", slot->field->name, strlen (slot->value->value),
                              slot->value->value);
    }
  if (!query->exported_only)
    {
      const RvDocument *document = g_array_index (query->keys, RvSlot, 0).document;

      g_string_append_printf (name, " %s %s",
                              get_value (document, rv_class_find_field_with_role (
                                                       query->klass, RV_FIELD_ROLE_ISSUE_DATE)),
                              get_value (document, rv_class_get_total (query->klass)));
    }
  return g_string_free (name, FALSE);
}

/* An invoice may also come twice in one transaction. */
static const char *
ask_earlier_documents (const RvHistoryQuery *query)
{
  const RvDocument *asking = g_array_index (query->keys, RvSlot, 0).document;

  for (guint i = 0; !query->exported_only && query->documents != NULL && i < query->documents->len;
       i++)
    {
      const RvDocument *document = query->documents->pdata[i];

      if (document->number < asking->number && rv_field_history_match (query, document))
        return rv_document_get (document, query->wanted)->value;
    }
  return NULL;
}

static char *
ask (const RvHistoryQuery *query, gpointer user_data)
{
  RvProjectKnowledge *self = user_data;
  g_autofree char *name = name_query (query);
  gpointer answer = NULL;

  if (!g_hash_table_lookup_extended (self->answers, name, NULL, &answer))
    {
      answer = rv_field_history_ask (self->project, self->id, query, get_error (self));
      g_hash_table_insert (self->answers, g_steal_pointer (&name), answer);
    }
  return g_strdup (answer != NULL ? answer : ask_earlier_documents (query));
}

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

/* The cells of the rows whose @column matches @value: exactly, or if none does and it is a name,
 * nearly. A NULL @value takes any one row. NULL without an error if there is no such catalog or
 * column. */
static JsonArray *
find_matches (RvProject *project, const char *catalog, const char *column, const char *value,
              GError **error)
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

static JsonArray *
match (const char *catalog, const char *column, const char *value, gpointer user_data)
{
  RvProjectKnowledge *self = user_data;
  g_autofree char *key = g_strjoin ("\n", catalog, column, value, NULL);
  gpointer rows = NULL;

  if (!g_hash_table_lookup_extended (self->matches, key, NULL, &rows))
    {
      rows = find_matches (self->project, catalog, column, value, get_error (self));
      g_hash_table_insert (self->matches, g_steal_pointer (&key), rows);
    }
  return rows;
}

static JsonArray *
recall_hints (const RvClass *klass, const char *issuer, gpointer user_data)
{
  RvProjectKnowledge *self = user_data;

  return rv_memory_recall (self->project, klass->name, issuer, get_error (self));
}

static JsonArray *
find_issuers (const RvClass *klass, const char *text, gpointer user_data)
{
  RvProjectKnowledge *self = user_data;

  return rv_memory_find_vendors (self->project, klass->name, rv_class_get_issuer (klass)->name,
                                 text, get_error (self));
}

static RvExtractState *
recall_extract_state (const RvHistoryQuery *query, gpointer user_data)
{
  RvProjectKnowledge *self = user_data;
  g_autoptr (JsonObject) last =
      rv_field_history_find (self->project, self->id, query, get_error (self));
  g_autoptr (RvTransaction) transaction =
      last != NULL ? rv_transactions_load (self->project, rv_json_int (last, "id", 0), NULL) : NULL;
  RvDocument *document =
      transaction != NULL
          ? rv_transaction_get_document (transaction, rv_json_int (last, "document", 0), NULL)
          : NULL;

  return document != NULL ? g_steal_pointer (&document->extracted) : NULL;
}

static char *
find_catalog (const char *name, gpointer user_data)
{
  RvProjectKnowledge *self = user_data;
  g_autoptr (RvCatalog) catalog = rv_catalogs_get (self->project, name, NULL);

  return catalog != NULL ? g_strdup (catalog->name) : NULL;
}

static void
unref_rows (gpointer rows)
{
  if (rows != NULL)
    json_array_unref (rows);
}

RvProjectKnowledge *
rv_project_knowledge_new (RvProject *project, gint64 id)
{
  RvProjectKnowledge *self;

  g_return_val_if_fail (project != NULL, NULL);

  self = g_new0 (RvProjectKnowledge, 1);
  self->knowledge = (RvKnowledge){
    { ask, self, match }, recall_hints, find_issuers, recall_extract_state, find_catalog
  };
  self->project = project;
  self->id = id;
  self->matches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, unref_rows);
  self->answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
rv_project_knowledge_free (RvProjectKnowledge *self)
{
  g_hash_table_unref (self->matches);
  g_hash_table_unref (self->answers);
  g_clear_error (&self->error);
  g_free (self);
}

const RvKnowledge *
rv_project_knowledge_get (RvProjectKnowledge *self)
{
  return &self->knowledge;
}

void
rv_project_knowledge_forget (RvProjectKnowledge *self)
{
  g_hash_table_remove_all (self->matches);
  g_hash_table_remove_all (self->answers);
  g_clear_error (&self->error);
}

gboolean
rv_project_knowledge_check (RvProjectKnowledge *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  rv_project_knowledge_forget (self);
  return FALSE;
}
