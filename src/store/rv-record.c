/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-record.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-decisions.h"
#include "store/rv-project-private.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"

RvActor
rv_actor_person (void)
{
  const char *name = g_get_real_name ();

  return (RvActor){ RV_SOURCE_PERSON,
                    g_str_equal (name, "Unknown") || *name == '\0' ? g_get_user_name () : name };
}

gboolean
rv_record_activity (RvProject *project, const RvTransaction *transaction, const RvActor *actor,
                    RvActivityKind kind, RvMessage *message, JsonObject *change, GError **error)
{
  g_autoptr (RvMessage) taken = message;
  g_autofree char *parts = rv_message_print_parts (message);
  g_autofree char *change_json = change != NULL ? rv_json_print_object (change, FALSE) : NULL;

  g_return_val_if_fail (transaction != NULL && message != NULL, FALSE);

  return rv_db_run (
      rv_project_get_db (project), error,
      "INSERT INTO activity (transaction_id, visit, run, at, kind, source, author, "
      "text, text_parts, change) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      "xkkxssssss", transaction->id, transaction->visit, actor != NULL ? actor->run : 0,
      rv_project_now (project), rv_activity_kind_to_string (kind),
      actor != NULL ? rv_source_to_string (actor->source) : NULL,
      actor != NULL ? actor->name : NULL, rv_message_get_text (taken), parts, change_json);
}

gboolean
rv_record_comment (RvProject *project, gint64 id, const RvActor *actor, const char *text,
                   GError **error)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, id, error);

  if (transaction == NULL)
    return FALSE;
  if (rv_text_is_blank (text))
    return rv_fail (error, RV_ERROR_INVALID, _ ("The comment is empty."));
  return rv_record_activity (project, transaction, actor, RV_ACTIVITY_COMMENT,
                             rv_message_new_text (text), NULL, error);
}

/* Replaces the visit's finding on the same issue. */
gboolean
rv_record_finding (RvProject *project, gint64 visit, JsonObject *finding, GError **error)
{
  g_autofree char *json = rv_json_print_object (finding, FALSE);

  return rv_db_run (rv_project_get_db (project), error,
                    "INSERT INTO findings (visit, issue, record) VALUES (?, ?, ?) ON CONFLICT DO "
                    "UPDATE SET record = excluded.record",
                    "xss", visit, rv_json_string (finding, "issue"), json);
}

/* TRUE even if the transaction has been run again since its export. */
gboolean
rv_record_was_exported (RvProject *project, gint64 id)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), NULL,
                   "SELECT id FROM activity WHERE transaction_id = ? AND kind = 'export'", "x", id);

  return rv_json_length (rows) > 0;
}

gboolean
rv_record_usage (RvProject *project, const RvTransaction *transaction, gint64 run,
                 const RvUsage *usage, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "INSERT INTO usage (transaction_id, run, at, step, purpose, model, "
                    "input_tokens, output_tokens, cost) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    "kkxsssxxd", transaction != NULL ? transaction->id : 0, run,
                    rv_project_now (project), transaction != NULL ? transaction->step->id : NULL,
                    usage->purpose, usage->model, usage->input_tokens, usage->output_tokens,
                    usage->cost);
}

JsonArray *
rv_record_read_findings (RvProject *project, gint64 visit, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT record AS \"record:json\" FROM findings WHERE visit = ? ORDER BY id", "x", visit);
  return rv_db_unwrap (rows);
}

JsonArray *
rv_record_read_changes (RvProject *project, const RvTransaction *transaction, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT change AS \"record:json\" FROM activity WHERE transaction_id = ? AND "
                   "visit = ? AND change IS NOT NULL ORDER BY id",
                   "xx", transaction->id, transaction->visit);
  return rv_db_unwrap (rows);
}

static JsonArray *
read_decisions (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (GPtrArray) decisions = rv_decisions_list (project, id, error);

  return decisions != NULL ? rv_decisions_to_json (decisions) : NULL;
}

static JsonArray *
read_activity (RvProject *project, gint64 id, GError **error)
{
  return rv_db_query (rv_project_get_db (project), error,
                      "SELECT at AS \"at:time\", kind, source, author, text, "
                      "text_parts AS 'text#parts:json', "
                      "json_remove(change, '$.restore') AS \"change:json\", "
                      "(SELECT id FROM runs WHERE id = run) AS run "
                      "FROM activity WHERE transaction_id = ? ORDER BY id",
                      "x", id);
}

static JsonArray *
read_usage (RvProject *project, gint64 id, GError **error)
{
  return rv_db_query (
      rv_project_get_db (project), error,
      "SELECT at AS \"at:time\", step, purpose, model, input_tokens, output_tokens, cost "
      "FROM usage WHERE transaction_id = ? ORDER BY id",
      "x", id);
}

static gboolean
add_claim (RvProject *project, gint64 visit, JsonObject *object, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT name FROM claims JOIN integration_keys ON id = key WHERE visit = ?", "x", visit);

  rv_json_put_string (object, "claimed_by", rv_json_string (rv_json_object_at (rows, 0), "name"));
  return rows != NULL;
}

JsonObject *
rv_record_show (RvProject *project, const RvTransaction *transaction, GError **error)
{
  static const struct
  {
    const char *name;
    JsonArray *(*read) (RvProject *project, gint64 id, GError **error);
  } parts[] = {
    { "decisions", read_decisions },
    { "runs", rv_runs_read },
    { "activity", read_activity },
    { "usage", read_usage },
  };
  g_autoptr (JsonObject) object = rv_transaction_to_json (transaction);

  json_object_set_array_member (object, "unchecked", rv_issues_to_json (transaction->unchecked));

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      JsonArray *array = parts[i].read (project, transaction->id, error);

      if (array == NULL)
        return NULL;
      json_object_set_array_member (object, parts[i].name, array);
    }
  return add_claim (project, transaction->visit, object, error) ? g_steal_pointer (&object) : NULL;
}
