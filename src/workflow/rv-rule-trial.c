/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-rule-trial.h"

#include "core/rv-setting-words.h"
#include "review/rv-project-knowledge.h"
#include "store/rv-transactions.h"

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
  g_autoptr (RvProjectKnowledge) knowledge = rv_project_knowledge_new (project, id);

  if (transaction == NULL)
    return NULL;

  if (find_rule (config, path) != NULL)
    g_ptr_array_add (rules, find_rule (config, path));

  documents = reread_documents (transaction, config);
  results = rv_rules_run (rules, documents, &rv_project_knowledge_get (knowledge)->history);
  return rv_project_knowledge_check (knowledge, error) ? g_steal_pointer (&results) : NULL;
}
