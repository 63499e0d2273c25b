/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-duplicate.h"

#include "core/rv-json.h"
#include "store/rv-field-history.h"

typedef struct
{
  RvProject *project;
  gint64 id;
  JsonObject *found;
} Search;

/* A duplicate is what seen_before() finds. Its queries are those that are not limited to exported
 * transactions. */
static char *
ask (const RvHistoryQuery *query, gpointer user_data)
{
  Search *search = user_data;
  g_autoptr (JsonObject) alike = rv_field_history_find (search->project, search->id, query, NULL);

  if (alike != NULL && !query->exported_only && search->found == NULL)
    search->found = json_object_ref (alike);
  return g_strdup (rv_json_string (alike, "value"));
}

JsonObject *
rv_duplicate_find (RvProject *project, const RvTransaction *transaction, const RvDocument *document)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (64);
  Search search = { project, transaction->id };
  RvContext context = { transaction->documents, (RvDocument *) document,
                        .history = &(RvHistory){ ask, &search }, .texts = texts };

  for (guint i = 0; i < transaction->config->rules->len && search.found == NULL; i++)
    {
      const RvRule *rule = transaction->config->rules->pdata[i];
      g_autoptr (RvIssue) raised = rv_issue_new (rule->severity, RV_CAUSE_RULE, document->number,
                                                 rule->name, rv_message_new_text (rule->title));

      if (rule->klass == document->klass &&
          rv_issues_find (transaction->issues, raised->id) != NULL)
        rv_expr_evaluate (rule->condition, &context);
    }
  return search.found;
}
