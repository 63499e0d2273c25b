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

/* A table with more rows than this is indexed only when its transaction moves on, so that a
 * person's edit does not wait for the index. */
#define MAX_ROWS_INDEXED_LIVE 200

/* The columns that read_entry() takes, from "queue" joined with "standings". */
#define ENTRY                                                                                      \
  "id, revision, visit, created_at, state, step, reason, hold, verdict, review_status, "           \
  "(SELECT reason_parts FROM transactions AS t WHERE t.id = queue.id) AS 'reason#parts:json', "    \
  "summary AS \"summary:json\", held AND state = 'running' AS decided, "                           \
  "(SELECT queue_group FROM lanes WHERE lanes.id = lane) AS queue_group, "                         \
  "(SELECT name FROM claims JOIN integration_keys AS k ON k.id = claims.key "                      \
  "  WHERE claims.visit = standings.visit) AS claimed_by"

/* Every statement on a filter has the parameters that ask() binds. */
#define LANES                                                                                      \
  "FROM lanes WHERE size > 0 AND (?1 IS NULL OR ?1 IN (state, queue_group)) "                      \
  "AND (?2 IS NULL OR step = ?2) AND not_passed >= ?3"
#define IN_LANES "lane IN (SELECT id " LANES ")"
#define MATCHES                                                                                    \
  "SELECT rowid AS id FROM search WHERE search MATCH "                                             \
  "(SELECT 'lane:(' || coalesce(group_concat(id, ' OR '), 0) || ') AND ' || ?4 " LANES ") "        \
  "ORDER BY rowid DESC LIMIT ?5"
#define IN_MATCHES "id IN (" MATCHES ")"
#define IN_KNOWN_MATCHES "id IN (SELECT value FROM json_each(?4))"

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

gboolean
rv_queue_check_state (const char *name, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  g_autofree char *known = NULL;

  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    g_strv_builder_add (builder, rv_queue_group_to_string (group));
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
is_search (const RvQueueFilter *filter)
{
  g_autofree char *match = write_match (filter->search);

  return match != NULL;
}

static const char *
get_condition (const RvQueueFilter *filter)
{
  if (filter->matches != NULL)
    return IN_KNOWN_MATCHES;
  return is_search (filter) ? IN_MATCHES : IN_LANES;
}

/* As a JSON array. */
static char *
write_ids (GArray *ids)
{
  GString *text = g_string_new ("[");

  for (guint i = 0; i < ids->len; i++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT, i > 0 ? "," : "",
                            g_array_index (ids, gint64, i));
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

/* @sql must use ?7, for every parameter to exist. */
static JsonArray *
ask (RvProject *project, const RvQueueFilter *filter, const char *sql, gint64 sixth, gint64 seventh,
     GError **error)
{
  g_autofree char *match =
      filter->matches != NULL ? write_ids (filter->matches) : write_match (filter->search);

  return rv_db_query (rv_project_get_db (project), error, sql, "ssisxxx", filter->state,
                      filter->step, filter->not_passed != FALSE, match,
                      filter->max_matches > 0 ? (gint64) filter->max_matches : -1, sixth, seventh);
}

static RvQueueEntry *
read_entry (JsonObject *row)
{
  RvQueueEntry *entry = rv_queue_entry_new ();

  entry->id = rv_json_int (row, "id", 0);
  entry->revision = rv_json_int (row, "revision", 0);
  entry->visit = rv_json_int (row, "visit", 0);
  entry->created_at = rv_json_int (row, "created_at", 0);
  entry->state = rv_state_from_string (rv_json_string (row, "state"));
  entry->group = rv_queue_group_from_string (rv_json_string (row, "queue_group"));
  entry->summary = rv_summary_from_json (rv_json_object (row, "summary"));
  entry->step = g_strdup (rv_json_string (row, "step"));
  entry->reason = rv_message_read (row, "reason");
  entry->hold = g_strdup (rv_json_string (row, "hold"));
  entry->claimed_by = g_strdup (rv_json_string (row, "claimed_by"));
  entry->is_decided = rv_json_int (row, "decided", 0) != 0;
  entry->verdict = rv_verdict_from_string (rv_json_string (row, "verdict"));
  entry->review_status = rv_review_status_from_string (rv_json_string (row, "review_status"));
  return entry;
}

/* This and the next take @rows, and give NULL for NULL. */
static GPtrArray *
take_entries (JsonArray *rows)
{
  GPtrArray *entries;

  if (rows == NULL)
    return NULL;

  entries = g_ptr_array_new_full (rv_json_length (rows), (GDestroyNotify) rv_queue_entry_unref);
  for (guint i = 0; i < rv_json_length (rows); i++)
    g_ptr_array_add (entries, read_entry (rv_json_object_at (rows, i)));
  json_array_unref (rows);
  return entries;
}

static GArray *
take_ids (JsonArray *rows)
{
  GArray *ids;

  if (rows == NULL)
    return NULL;

  ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      gint64 id = rv_json_int (rv_json_object_at (rows, i), "id", 0);

      g_array_append_val (ids, id);
    }
  json_array_unref (rows);
  return ids;
}

GArray *
rv_queue_match (RvProject *project, const RvQueueFilter *filter, GError **error)
{
  g_return_val_if_fail (project != NULL && filter != NULL, NULL);

  if (!is_search (filter))
    return NULL;
  return take_ids (ask (project, filter, "SELECT id FROM (" MATCHES ") LIMIT ?7", 0, -1, error));
}

GPtrArray *
rv_queue_list (RvProject *project, const RvQueueFilter *filter, guint offset, int limit,
               GError **error)
{
  g_autofree char *sql = NULL;

  g_return_val_if_fail (project != NULL && filter != NULL, NULL);

  sql = g_strdup_printf (
      "SELECT " ENTRY " FROM (SELECT id FROM queue WHERE %s ORDER BY %s LIMIT ?6 OFFSET ?7) "
      "CROSS JOIN queue USING (id) CROSS JOIN standings USING (id) ORDER BY %s",
      get_condition (filter), sorts[filter->sort].order, sorts[filter->sort].order);
  return take_entries (ask (project, filter, sql, limit, offset, error));
}

GPtrArray *
rv_queue_list_all (RvProject *project, GError **error)
{
  return rv_queue_list (project, &(RvQueueFilter){ 0 }, 0, -1, error);
}

RvQueueEntry *
rv_queue_get_entry (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, NULL);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "SELECT " ENTRY " FROM queue CROSS JOIN standings USING (id) WHERE id = ?",
                      "x", id);
  if (rv_json_length (rows) > 0)
    return read_entry (rv_json_object_at (rows, 0));
  if (rows != NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("There is no transaction %lld."),
                 (long long) id);
  return NULL;
}

GPtrArray *
rv_queue_list_recent (RvProject *project, GError **error)
{
  g_return_val_if_fail (project != NULL, NULL);

  return take_entries (rv_db_query (
      rv_project_get_db (project), error,
      "SELECT " ENTRY " FROM (SELECT id, lane FROM queue ORDER BY id DESC LIMIT ?) AS queue "
      "CROSS JOIN standings USING (id) ORDER BY id",
      "i", N_RECENT));
}

GArray *
rv_queue_list_ids (RvProject *project, const RvQueueFilter *filter, GError **error)
{
  g_autofree char *sql = NULL;

  g_return_val_if_fail (project != NULL && filter != NULL, NULL);

  sql = g_strdup_printf ("SELECT id FROM queue WHERE %s ORDER BY %s LIMIT ?7",
                         get_condition (filter), sorts[filter->sort].order);
  return take_ids (ask (project, filter, sql, 0, -1, error));
}

gint64
rv_queue_count (RvProject *project, const RvQueueFilter *filter, GError **error)
{
  g_autofree char *sql = is_search (filter)
                             ? g_strdup_printf ("SELECT count(*) AS n FROM queue WHERE %s LIMIT ?7",
                                                get_condition (filter))
                             : g_strdup ("SELECT coalesce(sum(size), 0) AS n " LANES " LIMIT ?7");
  g_autoptr (JsonArray) rows = ask (project, filter, sql, 0, 1, error);

  return rv_json_int (rv_json_object_at (rows, 0), "n", -1);
}

gint64
rv_queue_locate (RvProject *project, const RvQueueFilter *filter, gint64 id, GError **error)
{
  g_autofree char *sql = g_strdup_printf (
      "SELECT (SELECT count(*) FROM queue WHERE %s AND %s) AS n "
      "FROM (SELECT id AS it_id, due_key AS it_due, amount_key AS it_amount, "
      "arrival_key AS it_arrival FROM queue WHERE id = ?7 AND %s)",
      get_condition (filter), sorts[filter->sort].is_before, get_condition (filter));
  g_autoptr (JsonArray) rows = ask (project, filter, sql, 0, id, error);

  return rv_json_int (rv_json_object_at (rows, 0), "n", -1);
}

static void
count_clear (gpointer count)
{
  g_free (((RvQueueCount *) count)->step);
}

GArray *
rv_queue_read_counts (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GArray *counts;

  g_return_val_if_fail (project != NULL, NULL);

  rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT state, step, sum(size) AS count FROM lanes WHERE size > 0 GROUP BY state, step", "");
  if (rows == NULL)
    return NULL;

  counts = g_array_new (FALSE, FALSE, sizeof (RvQueueCount));
  g_array_set_clear_func (counts, count_clear);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvQueueCount count = {
        .state = rv_state_from_string (rv_json_string (row, "state")),
        .step = g_strdup (rv_json_string (row, "step")),
        .count = (guint) rv_json_int (row, "count", 0),
      };

      g_array_append_val (counts, count);
    }
  return counts;
}

/* A @note of NULL releases. */
static gboolean
set_hold (RvProject *project, gint64 id, const RvActor *actor, const char *note, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (RvTransaction) transaction =
      batch != NULL ? rv_transactions_load (project, id, error) : NULL;
  g_autoptr (RvQueueEntry) entry =
      transaction != NULL ? rv_queue_get_entry (project, id, error) : NULL;

  if (entry == NULL)
    return FALSE;
  if (note == NULL && entry->group != RV_QUEUE_ON_HOLD)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The transaction is not on hold."));

  return rv_transaction_check_turn (transaction, RV_SOURCE_PERSON, error) &&
         rv_db_run (db, error,
                    "UPDATE transactions SET hold = ?, revision = revision + 1 WHERE id = ?", "sx",
                    note, id) &&
         rv_record_activity (
             project, transaction, actor, note != NULL ? RV_ACTIVITY_HOLD : RV_ACTIVITY_RELEASE,
             note != NULL ? rv_message_new (RV_MESSAGE_PUT_ON_HOLD, RV_ARG_TEXT (note))
                          : rv_message_new (RV_MESSAGE_RELEASED),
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
