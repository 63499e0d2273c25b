/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-rule-trial.h"

#include "core/rv-setting-words.h"
#include "review/rv-catalog-sources.h"
#include "store/rv-field-history.h"
#include "store/rv-transactions.h"

typedef struct
{
  RvProject *project;
  gint64 id;
  GPtrArray *lent; /* of JsonArray */
  GError *error;
} Asker;

static char *
ask_history (const RvHistoryQuery *query, gpointer user_data)
{
  Asker *asker = user_data;

  return rv_field_history_ask (asker->project, asker->id, query,
                               asker->error == NULL ? &asker->error : NULL);
}

static JsonArray *
match_catalog (const char *catalog, const char *column, const char *value, gpointer user_data)
{
  Asker *asker = user_data;
  JsonArray *rows = rv_catalog_sources_match (asker->project, catalog, column, value,
                                              asker->error == NULL ? &asker->error : NULL);

  if (rows != NULL)
    g_ptr_array_add (asker->lent, rows);
  return rows;
}

static RvRule *
find_rule (const RvConfig *config, const char *path)
{
  const char *name = rv_path_get_name (path);
  const RvStep *step = rv_config_find_step (config, name);

  if (g_str_has_prefix (path, "steps."))
    return step != NULL ? step->condition : NULL;
  for (guint i = 0; i < config->rules->len; i++)
    if (g_str_equal (((RvRule *) config->rules->pdata[i])->name, name))
      return config->rules->pdata[i];
  return NULL;
}

/* A rule knows only the classes of its own configuration. */
static GPtrArray *
reread_documents (const RvTransaction *transaction, const RvConfig *config)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_document_free);

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      const RvDocument *stored = transaction->documents->pdata[i];
      const RvClass *klass = rv_config_find_class (config, stored->klass->name);
      g_autoptr (JsonObject) json = rv_document_to_json (stored);
      RvDocument *document = klass != NULL ? rv_document_from_json (klass, json) : NULL;

      if (document != NULL)
        {
          document->number = stored->number;
          g_ptr_array_add (documents, document);
        }
    }
  return documents;
}

GArray *
rv_rule_trial_run (RvProject *project, const RvConfig *config, const char *path, gint64 id,
                   GError **error)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, id, error);
  g_autoptr (GPtrArray) rules = g_ptr_array_new ();
  g_autoptr (GPtrArray) documents = NULL;
  g_autoptr (GArray) results = NULL;
  g_autoptr (GPtrArray) lent = g_ptr_array_new_with_free_func ((GDestroyNotify) json_array_unref);
  Asker asker = { project, id, lent };

  if (transaction == NULL)
    return NULL;

  if (find_rule (config, path) != NULL)
    g_ptr_array_add (rules, find_rule (config, path));

  documents = reread_documents (transaction, config);
  results = rv_rules_run (rules, documents, &(RvHistory){ ask_history, &asker, match_catalog });
  if (asker.error == NULL)
    return g_steal_pointer (&results);

  g_propagate_error (error, asker.error);
  return NULL;
}
