/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-outbox.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-project-private.h"
#include "store/rv-record.h"

#define COLUMNS                                                                                    \
  "d.id, transaction_id AS \"transaction\", d.step, kind, target, key, d.state, attempts, cause, " \
  "d.created_at AS \"created_at:time\", delivered_at AS \"delivered_at:time\", "                   \
  "iif(d.state = 'pending', next_at, NULL) AS \"next_at:time\""
#define IS_OPEN "d.state IN ('pending', 'failed')"

gboolean
rv_outbox_add (RvProject *project, const RvTransaction *transaction, const RvOutboxItem *item,
               GError **error)
{
  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (transaction != NULL, FALSE);
  g_return_val_if_fail (item != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return rv_db_run (rv_project_get_db (project), error,
                    "INSERT INTO deliveries (created_at, next_at, transaction_id, visit, step, "
                    "kind, target, key, file_name, media_type, body) "
                    "VALUES (?1, ?1, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    "xxxsssssss", rv_project_now (project), transaction->id, transaction->visit,
                    transaction->step->id, item->kind, item->target, item->key, item->file_name,
                    item->media_type, item->body);
}

#define LIST(condition)                                                                            \
  "SELECT " COLUMNS ", summary AS \"summary:json\" FROM deliveries AS d "                          \
  "JOIN transactions AS t ON t.id = transaction_id WHERE " condition " ORDER BY d.id LIMIT ?"

JsonArray *
rv_outbox_list (RvProject *project, gboolean all, int limit, GError **error)
{
  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (limit >= -1, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return rv_db_query (rv_project_get_db (project), error, all ? LIST ("1") : LIST (IS_OPEN), "i",
                      limit);
}

static JsonObject *
first_row (JsonArray *rows)
{
  return rv_json_length (rows) > 0 ? json_object_ref (rv_json_object_at (rows, 0)) : NULL;
}

JsonObject *
rv_outbox_count (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT count(*) FILTER (WHERE state = 'failed') AS failed, "
                   "count(*) FILTER (WHERE state = 'pending' AND cause IS NOT NULL) AS delayed "
                   "FROM deliveries AS d WHERE " IS_OPEN,
                   "");

  return first_row (rows);
}

JsonArray *
rv_outbox_list_due (RvProject *project, int seconds, GError **error)
{
  return rv_db_query (
      rv_project_get_db (project), error,
      "SELECT id, step, kind FROM deliveries WHERE state = 'pending' AND next_at <= ? "
      "ORDER BY attempts, id",
      "x", rv_project_now (project) + seconds);
}

JsonObject *
rv_outbox_get_due (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT " COLUMNS ", file_name, media_type, body, staged AS \"staged:bool\" "
                   "FROM deliveries AS d WHERE id = ? AND state = 'pending' AND next_at <= ?",
                   "xx", id, rv_project_now (project));

  return first_row (rows);
}

gboolean
rv_outbox_aim (RvProject *project, gint64 id, const char *target, gboolean staged, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE deliveries SET target = ?1, staged = ?2 "
                    "WHERE id = ?3 AND (target != ?1 OR staged != ?2)",
                    "six", target, staged, id);
}

static gboolean
note (RvProject *project, JsonObject *delivery, const RvActor *actor, const char *text,
      GError **error)
{
  RvTransaction transaction = { .id = rv_json_int (delivery, "transaction", 0) };

  return rv_record_activity (project, &transaction, actor, RV_ACTIVITY_DELIVERY,
                             rv_message_new_text (text), NULL, error);
}

/* A delivery that was withdrawn during the attempt is marked too, since it did arrive. */
gboolean
rv_outbox_mark_delivered (RvProject *project, JsonObject *delivery, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  const char *target = rv_json_string (delivery, "target");
  g_autofree char *text = g_str_equal (rv_json_string (delivery, "kind"), "folder")
                              /* Translators: a file's name and a folder */
                              ? g_strdup_printf (_ ("Saved as %s in %s"),
                                                 rv_json_string (delivery, "file_name"), target)
                              : g_strdup_printf (_ ("Delivered to %s"), target);

  return batch != NULL &&
         rv_db_run (rv_project_get_db (project), error,
                    "UPDATE deliveries SET state = 'delivered', attempts = attempts + 1, "
                    "cause = NULL, body = NULL, delivered_at = ? WHERE id = ?",
                    "xx", rv_project_now (project), rv_json_int (delivery, "id", 0)) &&
         note (project, delivery, NULL, text, error) && rv_batch_commit (batch, error);
}

/* A cause that stays the same is logged once. */
gboolean
rv_outbox_mark_failed (RvProject *project, JsonObject *delivery, const char *cause, int delay,
                       GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  gboolean is_news = delay < 0 || g_strcmp0 (cause, rv_json_string (delivery, "cause")) != 0;
  g_autofree char *text = g_strdup_printf (delay < 0 ? _ ("Not delivered to %s: %s")
                                                     : _ ("Not yet delivered to %s: %s"),
                                           rv_json_string (delivery, "target"), cause);

  return batch != NULL &&
         rv_db_run (rv_project_get_db (project), error,
                    "UPDATE deliveries SET state = ?, attempts = attempts + 1, cause = ?, "
                    "next_at = ? WHERE id = ? AND state = 'pending'",
                    "ssxx", delay < 0 ? "failed" : "pending", cause,
                    rv_project_now (project) + delay, rv_json_int (delivery, "id", 0)) &&
         (!is_news || note (project, delivery, NULL, text, error)) &&
         rv_batch_commit (batch, error);
}

static JsonArray *
list_open (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT " COLUMNS " FROM deliveries AS d WHERE ? IN (0, id) AND " IS_OPEN, "x", id);

  if (rows == NULL || id == 0 || rv_json_length (rows) > 0)
    return g_steal_pointer (&rows);

  g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND,
               _ ("There is no pending or failed delivery %lld."), (long long) id);
  return NULL;
}

gboolean
rv_outbox_retry (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) open = list_open (project, id, error);

  return open != NULL && rv_db_run (rv_project_get_db (project), error,
                                    "UPDATE deliveries AS d SET state = 'pending', attempts = 0, "
                                    "next_at = ? WHERE ? IN (0, id) AND " IS_OPEN,
                                    "xx", rv_project_now (project), id);
}

gboolean
rv_outbox_withdraw (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  g_autoptr (JsonArray) open = batch != NULL ? list_open (project, id, error) : NULL;
  RvActor person = rv_actor_person ();

  for (guint i = 0; i < rv_json_length (open); i++)
    {
      JsonObject *delivery = rv_json_object_at (open, i);
      g_autofree char *text =
          g_strdup_printf (_ ("Withdrew the delivery to %s"), rv_json_string (delivery, "target"));

      if (!rv_db_run (rv_project_get_db (project), error,
                      "UPDATE deliveries SET state = 'withdrawn', body = NULL WHERE id = ?", "x",
                      rv_json_int (delivery, "id", 0)) ||
          !note (project, delivery, &person, text, error))
        return FALSE;
    }
  return open != NULL && rv_batch_commit (batch, error);
}
