/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-company-offer.h"

#include "core/rv-json.h"
#include "store/rv-app-settings.h"
#include "store/rv-project-private.h"

#define ANSWERED "company_offer_answered"
#define MIN_ISSUERS 3

/* The window asks after every write, so only the newest transactions are read. */
#define MAX_TRANSACTIONS 300

static char *
find_recurring_recipient (RvProject *project, const RvClass *klass)
{
  const RvField *recipient = rv_class_find_field_with_role (klass, RV_FIELD_ROLE_RECIPIENT);
  const RvField *issuer = rv_class_get_issuer (klass);
  g_autoptr (JsonArray) rows = NULL;

  if (recipient == NULL || issuer == NULL)
    return NULL;

  /* Beside max(), SQLite takes the value from the same row, which gives the newest spelling. */
  rows = rv_db_query (
      rv_project_get_db (project), NULL,
      "SELECT r.value, max(t.id), count(DISTINCT i.key) AS n_issuers "
      "FROM (SELECT id, state FROM transactions ORDER BY id DESC LIMIT ?4) AS t "
      "CROSS JOIN facts AS r ON r.transaction_id = t.id AND +r.class = ?1 AND r.field = ?2 "
      "CROSS JOIN facts AS i ON (i.transaction_id, i.document, i.field) = (t.id, r.document, ?3) "
      "WHERE t.state = 'exported' AND i.key != r.key "
      "GROUP BY r.key HAVING n_issuers >= ?5 ORDER BY n_issuers DESC LIMIT 1",
      "sssii", klass->name, recipient->name, issuer->name, MAX_TRANSACTIONS, MIN_ISSUERS);
  return g_strdup (rv_json_string (rv_json_object_at (rows, 0), "value"));
}

static gboolean
draft_lacks_names (RvProject *project)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (project, NULL);

  return draft != NULL && draft->company.names[0] == NULL;
}

char *
rv_company_offer_find (RvProject *project)
{
  g_autofree char *answered = rv_project_get_property (project, ANSWERED);
  g_autoptr (RvConfig) config = answered == NULL ? rv_project_get_config (project, 0, NULL) : NULL;
  g_autofree char *name = NULL;

  if (config == NULL || config->company.names[0] != NULL)
    return NULL;

  for (guint i = 0; name == NULL && i < config->classes->len; i++)
    name = find_recurring_recipient (project, config->classes->pdata[i]);
  return name != NULL && rv_configuring_check (NULL) && draft_lacks_names (project)
             ? g_steal_pointer (&name)
             : NULL;
}

gboolean
rv_company_offer_accept (RvProject *project, const char *name, GError **error)
{
  g_autoptr (RvBatch) batch =
      rv_configuring_check (error) ? rv_project_begin (project, error) : NULL;
  g_autoptr (JsonNode) names = json_node_new (JSON_NODE_ARRAY);

  json_node_take_array (names, json_array_new ());
  json_array_add_string_element (json_node_get_array (names), name);
  return batch != NULL && rv_project_publish_setting (project, "company.names", names, error) &&
         rv_company_offer_dismiss (project, error) && rv_batch_commit (batch, error);
}

gboolean
rv_company_offer_dismiss (RvProject *project, GError **error)
{
  return rv_project_set_property (project, ANSWERED, "yes", error);
}
