/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-transactions.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-field-history.h"
#include "store/rv-project-private.h"
#include "store/rv-queue.h"

/* The column "id" of @rows, as gint64. NULL stays NULL. */
static GArray *
collect_ids (JsonArray *rows)
{
  GArray *ids = rows != NULL ? g_array_new (FALSE, FALSE, sizeof (gint64)) : NULL;

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      gint64 id = rv_json_int (rv_json_object_at (rows, i), "id", 0);

      g_array_append_val (ids, id);
    }
  return ids;
}

/* The ids, as gint64, oldest first. */
GArray *
rv_transactions_find (RvProject *project, RvState state, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error, "SELECT id FROM transactions WHERE state = ? ORDER BY id",
      "s", rv_state_to_string (state));

  return collect_ids (rows);
}

gint64
rv_transactions_find_by_file (RvProject *project, const char *hash, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, -1);
  g_return_val_if_fail (hash != NULL, -1);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "SELECT min(transaction_id) AS id FROM originals WHERE hash = ?", "s", hash);
  return rows != NULL ? rv_json_int (rv_json_object_at (rows, 0), "id", 0) : -1;
}

GArray *
rv_transactions_list_configs (RvProject *project, RvState state, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, NULL);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "SELECT max(version) AS id FROM configs UNION "
                      "SELECT config FROM transactions WHERE state = ? ORDER BY 1 DESC",
                      "s", rv_state_to_string (state));
  return collect_ids (rows);
}

static void
decided_transaction_clear (gpointer data)
{
  g_free (((RvDecidedTransaction *) data)->extraction);
}

GArray *
rv_transactions_list_decided (RvProject *project, int limit, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GArray *list;

  g_return_val_if_fail (project != NULL, NULL);

  rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT t.id, json FROM transactions AS t LEFT JOIN extractions ON transaction_id = t.id "
      "WHERE json_array_length(content, '$.documents') = 1 AND (state = 'exported' OR "
      "(state = 'rejected' AND EXISTS (SELECT 1 FROM json_each(content, '$.issues') "
      "WHERE value ->> 'kind' = 'error' AND value ->> 'person_only' IS NOT 1))) "
      "AND EXISTS (SELECT 1 FROM visits AS v JOIN decisions ON visit = v.id "
      "WHERE v.transaction_id = t.id AND source = 'person') ORDER BY t.id DESC LIMIT ?",
      "i", limit);
  if (rows == NULL)
    return NULL;

  list = g_array_new (FALSE, FALSE, sizeof (RvDecidedTransaction));
  g_array_set_clear_func (list, decided_transaction_clear);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvDecidedTransaction decided = { rv_json_int (row, "id", 0),
                                       g_strdup (rv_json_string (row, "json")) };

      g_array_append_val (list, decided);
    }
  return list;
}

/* Takes @object. */
static void
remember (RvContentMemo *memo, const char *text, JsonObject *object)
{
  rv_text_replace (&memo->text, text);
  g_clear_pointer (&memo->object, json_object_unref);
  memo->object = object;
}

/* NULL if it is damaged. */
static JsonObject *
parse_content (RvContentMemo *memo, const char *text)
{
  g_autoptr (JsonNode) node = NULL;

  if (g_strcmp0 (text, memo->text) == 0)
    return memo->object;

  node = rv_json_parse_stored (text, NULL);
  remember (memo, text, rv_json_node_object (node) != NULL ? json_node_dup_object (node) : NULL);
  return memo->object;
}

RvTransaction *
rv_transactions_load (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT config, state, step, visit, reason, reason_parts AS 'reason#parts:json', revision, content "
      "FROM transactions WHERE id = ?",
      "x", id);
  JsonObject *row = rv_json_object_at (rows, 0);
  g_autoptr (RvConfig) config =
      row != NULL ? rv_project_get_config (project, rv_json_int (row, "config", 0), error) : NULL;
  g_autoptr (RvTransaction) self = NULL;

  if (rows != NULL && row == NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("There is no transaction %lld."),
                 (long long) id);
  if (config == NULL)
    return NULL;

  self = rv_transaction_new (config);
  self->id = id;
  self->revision = rv_json_int (row, "revision", 0);
  self->state = rv_state_from_string (rv_json_string (row, "state"));
  self->step = rv_config_find_step (config, rv_json_string (row, "step"));
  self->visit = rv_json_int (row, "visit", 0);
  self->reason = rv_message_read (row, "reason");
  return rv_transaction_read_content (
             self, parse_content (rv_project_get_memo (project), rv_json_string (row, "content")),
             error)
             ? g_steal_pointer (&self)
             : NULL;
}

/* It grows with every write to the transaction. */
gint64
rv_transactions_get_revision (RvProject *project, gint64 id)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), NULL, "SELECT revision FROM transactions WHERE id = ?", "x", id);

  return rv_json_int (rv_json_object_at (rows, 0), "revision", -1);
}

static gboolean
check_revision (RvProject *project, const RvTransaction *transaction, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT revision FROM transactions WHERE id = ?", "x", transaction->id);

  return rows != NULL &&
         (rv_json_int (rv_json_object_at (rows, 0), "revision", -1) == transaction->revision ||
          rv_fail (
              error, RV_ERROR_REFUSED,
              _ ("The transaction was changed elsewhere in the meantime, so this was not saved.")));
}

/* Writes its state and content, unless the stored transaction has changed since it was read. Its
 * step changes by rv_visits_begin() alone. */
gboolean
rv_transactions_save (RvProject *project, RvTransaction *transaction, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (RvSummary) summary = rv_transaction_summarize (transaction);
  g_autoptr (JsonObject) summary_object = rv_summary_to_json (summary);
  g_autofree char *summary_json = rv_json_print_object (summary_object, FALSE);
  g_autofree char *reason_parts = rv_message_print_parts (transaction->reason);
  JsonObject *object = rv_transaction_write_content (transaction);
  g_autofree char *content = rv_json_print_object (object, FALSE);

  remember (rv_project_get_memo (project), content, object);
  if (batch == NULL || !check_revision (project, transaction, error) ||
      !rv_db_run (
          db, error,
          "UPDATE transactions SET state = ?1, reason = ?, reason_parts = ?, summary = ?, content = ?, "
          "hold = iif(?1 = 'waiting_for_person', hold, NULL), "
          "revision = revision + 1 WHERE id = ?",
          "sssssx", rv_state_to_string (transaction->state),
          rv_message_get_text (transaction->reason), reason_parts, summary_json, content,
          transaction->id) ||
      !rv_queue_index (project, transaction, error) ||
      !rv_field_history_save (project, transaction, error) || !rv_batch_commit (batch, error))
    return FALSE;

  transaction->revision++;
  return TRUE;
}

/* Gives @transaction its id and puts it at the first step. @extractions holds the text of each
 * document's extraction file, or NULL. */
gboolean
rv_transactions_add (RvProject *project, RvTransaction *transaction, GPtrArray *extractions,
                     GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);

  if (batch == NULL ||
      !rv_db_run (
          db, error,
          "INSERT INTO transactions (config, state, step, created_at) VALUES (?, 'running', ?, ?)",
          "xsx", transaction->config->version, transaction->step->id, rv_project_now (project)))
    return FALSE;
  transaction->id = rv_db_last_id (db);
  transaction->revision = 0;

  for (guint i = 0; i < extractions->len; i++)
    if (extractions->pdata[i] != NULL &&
        !rv_db_run (db, error, "INSERT INTO extractions VALUES (?, ?, ?)", "xis", transaction->id,
                    (int) i + 1, extractions->pdata[i]))
      return FALSE;

  return rv_transactions_save (project, transaction, error) &&
         rv_visits_begin (project, transaction, transaction->config, transaction->step, error) &&
         rv_batch_commit (batch, error);
}

int
rv_transactions_has_extraction (RvProject *project, gint64 id, int document, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT document FROM extractions WHERE transaction_id = ? AND document = ?",
                   "xi", id, document);

  return rows != NULL ? (int) rv_json_length (rows) : -1;
}

int
rv_transactions_has_same_extraction (RvProject *project, gint64 id, const char *text,
                                     GError **error)
{
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, -1);
  g_return_val_if_fail (text != NULL, -1);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "SELECT document FROM extractions WHERE transaction_id = ? AND json = ?",
                      "xs", id, text);
  return rows != NULL ? rv_json_length (rows) > 0 : -1;
}

gboolean
rv_transactions_excuse_deleted (GError **error)
{
  if (error == NULL || !g_error_matches (*error, RV_ERROR, RV_ERROR_NOT_FOUND))
    return FALSE;

  g_clear_error (error);
  return TRUE;
}
