/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-queue.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-project-private.h"
#include "store/rv-transactions.h"

#define N_RECENT 100
#define MAX_NOTE_LENGTH 1000
#define MAX_SEARCH_WORDS 32

/* A person's edit to a longer table must not wait for the index, which catches up on a decision. */
#define MAX_ROWS_INDEXED_LIVE 200

#define ROW                                                                                        \
  "id, state, step, reason, hold, verdict, review_status, summary ->> 'title' AS title, "          \
  "iif(held AND state = 'running', 1, NULL) AS \"decided:bool\", "                                 \
  "(SELECT name FROM claims JOIN integration_keys AS k ON k.id = claims.key "                      \
  "  WHERE claims.visit = standings.visit) AS claimed_by, "                                        \
  "summary ->> 'reference' AS reference, summary ->> 'amount' AS amount, "                         \
  "summary ->> 'currency' AS currency, summary ->> 'due' AS due, summary ->> 'file' AS file, "     \
  "summary ->> 'open_issues' AS open_issues, created_at AS \"created_at:time\", visit, revision"

/* Every statement on a query has the parameters that ask() binds. */
#define LANES                                                                                      \
  "FROM lanes WHERE size > 0 AND (?1 IS NULL OR ?1 IN (state, queue_group)) "                      \
  "AND (?2 IS NULL OR step = ?2) AND not_passed >= ?3"
#define IN_LANES "lane IN (SELECT id " LANES ")"
#define MATCHES                                                                                    \
  "SELECT rowid FROM search WHERE search MATCH "                                                   \
  "(SELECT 'lane:(' || coalesce(group_concat(id, ' OR '), 0) || ') AND ' || ?4 " LANES ") "        \
  "ORDER BY rowid DESC LIMIT ?5"
#define IN_MATCHES "id IN (" MATCHES ")"
#define IN_KNOWN_MATCHES "id IN (SELECT value FROM json_each(?4))"

static const char *const group_names[] = { "to_review", "on_hold", "with_agent", "failed", "done" };

static const struct
{
  const char *name;
  const char *order;
  const char *is_before; /* a row, than the row "it" */
} sorts[] = {
  { "age", "id", "id < it_id" },
  { "newest", "id DESC", "id > it_id" },
  { "due", "due_key, id", "(due_key, id) < (it_due, it_id)" },
  { "amount", "amount_key, id", "(amount_key, id) < (it_amount, it_id)" },
  { "arrival", "arrival_key, id", "(arrival_key, id) < (it_arrival, it_id)" },
};

const char *
rv_queue_group_to_string (RvQueueGroup group)
{
  return group_names[group];
}

RvQueueGroup
rv_queue_group_of (JsonObject *row)
{
  switch (rv_state_from_string (rv_json_string (row, "state")))
    {
    case RV_STATE_WAITING_FOR_PERSON:
      return rv_json_string (row, "hold") != NULL ? RV_QUEUE_ON_HOLD : RV_QUEUE_TO_REVIEW;
    case RV_STATE_FAILED:
      return RV_QUEUE_FAILED;
    case RV_STATE_EXPORTED:
    case RV_STATE_REJECTED:
      return RV_QUEUE_DONE;
    default:
      return rv_json_boolean (row, "decided", FALSE) ? RV_QUEUE_DONE : RV_QUEUE_WITH_AGENT;
    }
}

gboolean
rv_queue_check_state (const char *name, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  g_autofree char *known = NULL;

  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    g_strv_builder_add (builder, group_names[group]);
  for (RvState state = 0; state < RV_STATE_FAILED; state++)
    g_strv_builder_add (builder, rv_state_to_string (state));
  names = g_strv_builder_end (builder);
  known = g_strjoinv (", ", names);

  return g_strv_contains ((const char *const *) names, name) ||
         rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not a state. Use one of: %s."), name, known);
}

gboolean
rv_queue_sort_from_string (const char *name, RvQueueSort *sort, GError **error)
{
  for (*sort = 0; *sort < G_N_ELEMENTS (sorts); (*sort)++)
    if (g_str_equal (name, sorts[*sort].name))
      return TRUE;
  return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not an order. Use one of: %s."), name,
                  "age, newest, due, amount, arrival");
}

/* Each word is quoted, so that nothing typed is an operator. NULL if there is no word. */
static char *
write_match (const char *search)
{
  g_autofree char *text = g_utf8_make_valid (search != NULL ? search : "", -1);
  g_auto (GStrv) words = g_strsplit_set (g_strdelimit (text, "\"", '-'), " \t\r\n", -1);
  g_autoptr (GString) phrases = g_string_new (NULL);
  guint n_words = 0;

  for (char **word = words; *word != NULL && n_words < MAX_SEARCH_WORDS; word++)
    if (**word != '\0')
      {
        g_string_append_printf (phrases, " \"%s\"*", *word);
        n_words++;
      }
  return n_words > 0 ? g_strdup_printf ("{words comments}:(%s)", phrases->str) : NULL;
}

static gboolean
is_search (const RvQueueFilter *query)
{
  g_autofree char *match = write_match (query->search);

  return match != NULL;
}

static const char *
get_condition (const RvQueueFilter *query)
{
  if (query->matches != NULL)
    return IN_KNOWN_MATCHES;
  return is_search (query) ? IN_MATCHES : IN_LANES;
}

/* @sql must use ?7, for every parameter to exist. */
static JsonArray *
ask (RvProject *project, const RvQueueFilter *query, const char *sql, gint64 sixth, gint64 seventh,
     GError **error)
{
  g_autofree char *match =
      query->matches != NULL ? g_strdup (query->matches) : write_match (query->search);

  return rv_db_query (rv_project_get_db (project), error, sql, "ssisxxx", query->state, query->step,
                      query->not_passed != FALSE, match,
                      query->max_matches > 0 ? (gint64) query->max_matches : -1, sixth, seventh);
}

char *
rv_queue_match (RvProject *project, const RvQueueFilter *query, GError **error)
{
  g_autoptr (JsonArray) rows =
      is_search (query)
          ? ask (project, query,
                 "SELECT json_group_array(rowid) AS ids FROM (" MATCHES ") LIMIT ?7", 0, 1, error)
          : NULL;

  return g_strdup (rv_json_string (rv_json_object_at (rows, 0), "ids"));
}

JsonArray *
rv_queue_list (RvProject *project, const RvQueueFilter *query, guint offset, int limit,
               GError **error)
{
  const char *order = sorts[query->sort].order;
  g_autofree char *sql = g_strdup_printf (
      "SELECT " ROW " FROM (SELECT id FROM queue WHERE %s ORDER BY %s LIMIT ?6 OFFSET ?7) "
      "CROSS JOIN queue USING (id) CROSS JOIN standings USING (id) ORDER BY %s",
      get_condition (query), order, order);

  return ask (project, query, sql, limit, offset, error);
}

JsonObject *
rv_queue_get_row (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (rv_project_get_db (project), error,
                                            "SELECT " ROW " FROM standings WHERE id = ?", "x", id);

  if (rv_json_length (rows) > 0)
    return json_object_ref (rv_json_object_at (rows, 0));
  if (rows != NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("There is no transaction %lld."),
                 (long long) id);
  return NULL;
}

JsonArray *
rv_queue_list_recent (RvProject *project, GError **error)
{
  return rv_db_query (rv_project_get_db (project), error,
                      "SELECT " ROW " FROM standings "
                      "WHERE id IN (SELECT id FROM queue ORDER BY id DESC LIMIT ?) ORDER BY id",
                      "i", N_RECENT);
}

GArray *
rv_queue_list_ids (RvProject *project, const RvQueueFilter *query, GError **error)
{
  g_autofree char *sql = g_strdup_printf ("SELECT id FROM queue WHERE %s ORDER BY %s LIMIT ?7",
                                          get_condition (query), sorts[query->sort].order);
  g_autoptr (JsonArray) rows = ask (project, query, sql, 0, -1, error);
  GArray *ids = rows != NULL ? g_array_new (FALSE, FALSE, sizeof (gint64)) : NULL;

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      gint64 id = rv_json_int (rv_json_object_at (rows, i), "id", 0);

      g_array_append_val (ids, id);
    }
  return ids;
}

gint64
rv_queue_count (RvProject *project, const RvQueueFilter *query, GError **error)
{
  g_autofree char *sql = is_search (query)
                             ? g_strdup_printf ("SELECT count(*) AS n FROM queue WHERE %s LIMIT ?7",
                                                get_condition (query))
                             : g_strdup ("SELECT coalesce(sum(size), 0) AS n " LANES " LIMIT ?7");
  g_autoptr (JsonArray) rows = ask (project, query, sql, 0, 1, error);

  return rv_json_int (rv_json_object_at (rows, 0), "n", -1);
}

gint64
rv_queue_locate (RvProject *project, const RvQueueFilter *query, gint64 id, GError **error)
{
  g_autofree char *sql =
      g_strdup_printf ("SELECT (SELECT count(*) FROM queue WHERE %s AND %s) AS n "
                       "FROM (SELECT id AS it_id, due_key AS it_due, amount_key AS it_amount, "
                       "arrival_key AS it_arrival FROM queue WHERE id = ?7 AND %s)",
                       get_condition (query), sorts[query->sort].is_before, get_condition (query));
  g_autoptr (JsonArray) rows = ask (project, query, sql, 0, id, error);

  return rv_json_int (rv_json_object_at (rows, 0), "n", -1);
}

JsonArray *
rv_queue_read_counts (RvProject *project, GError **error)
{
  return rv_db_query (
      rv_project_get_db (project), error,
      "SELECT state, step, sum(size) AS count FROM lanes WHERE size > 0 GROUP BY state, step", "");
}

/* A @note of NULL releases. */
static gboolean
set_hold (RvProject *project, gint64 id, const RvActor *actor, const char *note, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (RvTransaction) transaction =
      batch != NULL ? rv_transactions_load (project, id, error) : NULL;
  g_autoptr (JsonObject) row = transaction != NULL ? rv_queue_get_row (project, id, error) : NULL;
  g_autofree char *text =
      /* Translators: a transaction is put on hold, with a note, or is no longer on hold */
      note != NULL ? g_strdup_printf (_ ("Put on hold: %s"), note) : g_strdup (_ ("Released"));

  if (row == NULL)
    return FALSE;
  if (note == NULL && rv_queue_group_of (row) != RV_QUEUE_ON_HOLD)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The transaction is not on hold."));

  return rv_transaction_check_turn (transaction, RV_SOURCE_PERSON, error) &&
         rv_db_run (db, error,
                    "UPDATE transactions SET hold = ?, revision = revision + 1 WHERE id = ?", "sx",
                    note, id) &&
         rv_record_activity (project, transaction, actor, note != NULL ? "hold" : "release", text,
                             NULL, error) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_queue_hold (RvProject *project, gint64 id, const RvActor *actor, const char *note,
               GError **error)
{
  g_autofree char *text = rv_text_shorten (note != NULL ? note : "", MAX_NOTE_LENGTH);

  if (rv_text_is_blank (text))
    return rv_fail (error, RV_ERROR_INVALID, _ ("A hold needs a note."));
  return set_hold (project, id, actor, text, error);
}

gboolean
rv_queue_release (RvProject *project, gint64 id, const RvActor *actor, GError **error)
{
  return set_hold (project, id, actor, NULL, error);
}

/* As printed and as understood, so that 1.234,50 is also found as 1234.50. */
static void
add_values (GString *words, GPtrArray *values)
{
  for (guint i = 0; i < values->len; i++)
    {
      const RvValue *value = values->pdata[i];

      if (value->text != NULL)
        g_string_append (g_string_append_c (words, '\n'), value->text);
      if (value->value != NULL && g_strcmp0 (value->value, value->text) != 0)
        g_string_append (g_string_append_c (words, '\n'), value->value);
    }
}

gboolean
rv_queue_index (RvProject *project, const RvTransaction *transaction, GError **error)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      const RvDocument *document = transaction->documents->pdata[i];

      if (transaction->state == RV_STATE_WAITING_FOR_PERSON &&
          document->rows->len > MAX_ROWS_INDEXED_LIVE)
        return TRUE;

      g_string_append_printf (words, "\n%s", document->file_name);
      add_values (words, document->fields);
      for (guint j = 0; j < document->rows->len; j++)
        add_values (words, ((RvRow *) document->rows->pdata[j])->cells);
    }

  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE search SET words = ?1 WHERE rowid = ?2 AND words IS NOT ?1", "sx",
                    words->str, transaction->id);
}
