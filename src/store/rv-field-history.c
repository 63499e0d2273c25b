/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-field-history-private.h"

#include "core/rv-json.h"
#include "core/rv-search-terms.h"
#include "core/rv-text.h"
#include "store/rv-project-private.h"
#include "store/rv-trial.h"

#define MIN_SERIAL_DIGITS 3

/* Selects the transactions that are exported, or that came before ?4 and are not rejected: a
 * corrected invoice often comes again under its old number. If ?5 is true, it selects only the
 * exported ones. */
#define IS_EARLIER                                                                                 \
  "t.id != ?4 AND (state = 'exported' OR (NOT ?5 AND t.id < ?4 AND state != 'rejected')) "

#define KEYS                                                                                       \
  "keys AS MATERIALIZED "                                                                          \
  "(SELECT value ->> 'field' AS field, value ->> 'key' AS key FROM json_each(?1))"

#define SELECT_WANTED                                                                              \
  "SELECT w.value, t.id, f.document FROM facts AS f "                                              \
  "CROSS JOIN transactions AS t ON t.id = f.transaction_id "                                       \
  "CROSS JOIN facts AS w ON (w.transaction_id, w.document, w.field) = (t.id, f.document, ?3) "

#define NEWEST_WITH_ALL_KEYS                                                                       \
  "NOT EXISTS (SELECT 1 FROM keys AS k WHERE k.key IS NOT (SELECT key FROM facts "                 \
  "WHERE (transaction_id, document, field) = (t.id, f.document, k.field))) "                       \
  "ORDER BY f.transaction_id DESC, f.document LIMIT 1"

/* A number such as an invoice's, taken apart: "INV-2026/007" has the digits "2026 7" and the
 * letters "inv". Both are NULL for any other value. */
typedef struct
{
  char *digits;
  char *letters;
} Number;

static void
number_clear (Number *self)
{
  g_free (self->digits);
  g_free (self->letters);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Number, number_clear)

static Number
read_number (const RvField *field, const char *value)
{
  static GRegex *group;
  g_autofree char *folded = NULL;
  g_autoptr (GMatchInfo) info = NULL;
  g_autoptr (GString) digits = g_string_new (NULL);
  g_autofree char *rest = NULL;

  if (!rv_field_is_identifier (field) || strpbrk (value, G_CSET_DIGITS) == NULL)
    return (Number){ 0 };

  /* After a digit, or first in its word, an O is a mistyped zero. */
  rv_text_regex (&group, "(?:(?<!\\p{L})o+)?[0-9](?:[0-9]|o(?!\\p{L})|o+(?=[0-9]))*");
  folded = g_utf8_strdown (value, -1);
  for (g_regex_match (group, folded, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_autofree char *found = g_strdelimit (g_match_info_fetch (info, 0), "o", '0');

      g_string_append_printf (digits, "%s%s", digits->len > 0 ? " " : "",
                              found + MIN (strspn (found, "0"), strlen (found) - 1));
    }

  rest = g_regex_replace_literal (group, folded, -1, 0, "", 0, NULL);
  return (Number){ g_string_free (g_steal_pointer (&digits), FALSE),
                   rv_text_fold (rest, RV_FOLD_ACCENTS) };
}

/* A prefix or a suffix may be lost or added, but not exchanged: "INV-1042" is "1042", and is not
 * "CN-1042". */
static gboolean
is_respelling (const Number *a, const Number *b)
{
  return a->letters != NULL && b->letters != NULL && g_str_equal (a->digits, b->digits) &&
         (strstr (a->letters, b->letters) != NULL || strstr (b->letters, a->letters) != NULL);
}

/* The key ignores case, punctuation and a name's legal form, so that none of them hides a
 * duplicate. */
static char *
make_key (const RvField *field, const char *value)
{
  g_autoptr (RvSearchTerms) terms = NULL;
  GString *key;

  if (field->type != RV_TYPE_TEXT)
    return g_strdup (value);
  if (rv_field_is_identifier (field))
    return rv_text_fold (value, RV_FOLD_ACCENTS);

  terms = rv_search_terms_new (value);
  key = g_string_new (NULL);
  for (guint i = 0; i < terms->words->len; i++)
    g_string_append (key, terms->words->pdata[i]);
  return g_string_free (key, FALSE);
}

static gboolean
save_field (RvDb *db, gint64 id, const RvDocument *document, const RvField *field, GError **error)
{
  const char *value = rv_document_get (document, field)->value;
  g_autofree char *key = NULL;
  g_auto (Number) number = { 0 };

  if (value == NULL)
    return TRUE;

  key = make_key (field, value);
  number = read_number (field, value);
  return rv_db_run (db, error, "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", "xissssss", id,
                    document->number, document->klass->name, field->name, key, value, number.digits,
                    number.letters);
}

gboolean
rv_field_history_save (RvProject *project, const RvTransaction *transaction, GError **error)
{
  RvDb *db = rv_project_get_db (project);

  if (!rv_db_run (db, error, "DELETE FROM facts WHERE transaction_id = ?", "x", transaction->id))
    return FALSE;

  /* Nothing is saved in a trial, which has the same document many times over. */
  for (guint i = 0; i < transaction->documents->len && !rv_project_is_trial (project); i++)
    {
      const RvDocument *document = transaction->documents->pdata[i];

      for (guint j = 0; j < document->fields->len; j++)
        if (!save_field (db, transaction->id, document, document->klass->fields->pdata[j], error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
upgrade_field (RvDb *db, const RvClass *klass, const RvField *field, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      db, error, "SELECT transaction_id, document, value FROM facts WHERE class = ? AND field = ?",
      "ss", klass->name, field->name);

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      g_auto (Number) number = read_number (field, rv_json_string (row, "value"));

      if (!rv_db_run (db, error,
                      "UPDATE facts SET digits = ?, letters = ? "
                      "WHERE (transaction_id, document, field) = (?, ?, ?)",
                      "ssxxs", number.digits, number.letters,
                      rv_json_int (row, "transaction_id", 0), rv_json_int (row, "document", 0),
                      field->name))
        return FALSE;
    }
  return rows != NULL;
}

gboolean
rv_field_history_upgrade (RvDb *db, const RvClass *klass, GError **error)
{
  for (guint i = 0; i < klass->fields->len; i++)
    if (rv_field_is_identifier (klass->fields->pdata[i]) &&
        !upgrade_field (db, klass, klass->fields->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
renew_keys (RvDb *db, const RvClass *klass, const RvField *field, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      db, error,
      "SELECT DISTINCT key, value FROM facts WHERE class = ? AND field = ? AND key GLOB '*[^ -~]*'",
      "ss", klass->name, field->name);

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      g_autofree char *key = make_key (field, rv_json_string (row, "value"));

      if (!rv_db_run (db, error,
                      "UPDATE facts SET key = ? WHERE (class, field, key, value) = (?, ?, ?, ?)",
                      "sssss", key, klass->name, field->name, rv_json_string (row, "key"),
                      rv_json_string (row, "value")))
        return FALSE;
    }
  return rows != NULL;
}

gboolean
rv_field_history_renew_keys (RvDb *db, const RvClass *klass, GError **error)
{
  for (guint i = 0; i < klass->fields->len; i++)
    if (!renew_keys (db, klass, klass->fields->pdata[i], error))
      return FALSE;
  return TRUE;
}

/* Returns the keys of @query as JSON, leaving out that of @except, which is nullable. */
static char *
write_keys (const RvHistoryQuery *query, const RvSlot *except)
{
  g_autoptr (JsonArray) keys = json_array_new ();

  for (guint i = 0; i < query->keys->len; i++)
    {
      const RvSlot *slot = &g_array_index (query->keys, RvSlot, i);
      g_autofree char *key = make_key (slot->field, slot->value->value);
      JsonObject *pair;

      if (slot == except)
        continue;
      pair = rv_json_append_object (keys);
      json_object_set_string_member (pair, "field", slot->field->name);
      json_object_set_string_member (pair, "key", key);
    }
  return rv_json_print_array (keys, FALSE);
}

/* The search starts from the rarest key and the newest document, so that it does not read through a
 * vendor's long history. */
static JsonArray *
find_by_keys (RvDb *db, gint64 id, const RvHistoryQuery *query, GError **error)
{
  g_autofree char *keys = write_keys (query, NULL);

  return rv_db_query (
      db, error,
      "WITH " KEYS ", rarest AS (SELECT field, key, (SELECT count(*) FROM (SELECT 1 FROM facts "
      "WHERE class = ?2 AND field = k.field AND key = k.key LIMIT 50)) AS n "
      "FROM keys AS k ORDER BY n LIMIT 1) " SELECT_WANTED
      "WHERE f.class = ?2 AND (f.field, f.key) = (SELECT field, key FROM rarest) AND " IS_EARLIER
      "AND " NEWEST_WITH_ALL_KEYS,
      "sssxi", keys, query->klass->name, query->wanted->name, id, query->exported_only);
}

/* Applies the test of is_respelling(), in SQL, to @slot, which is one of the query's keys. */
static JsonArray *
find_by_respelling (RvDb *db, gint64 id, const RvHistoryQuery *query, const RvSlot *slot,
                    GError **error)
{
  g_auto (Number) number = read_number (slot->field, slot->value->value);
  g_autofree char *keys = NULL;

  if (number.digits == NULL)
    return json_array_new ();

  keys = write_keys (query, slot);
  return rv_db_query (db, error,
                      "WITH " KEYS " " SELECT_WANTED
                      "WHERE f.class = ?2 AND f.field = ?6 AND f.digits = ?7 "
                      "AND (instr(f.letters, ?8) OR instr(?8, f.letters)) AND " IS_EARLIER
                      "AND " NEWEST_WITH_ALL_KEYS,
                      "sssxisss", keys, query->klass->name, query->wanted->name, id,
                      query->exported_only, slot->field->name, number.digits, number.letters);
}

/* The last group of digits in @part is the serial number, so it must be a whole group of
 * @number. */
static gboolean
has_all_digits_of (const Number *number, const Number *part)
{
  g_auto (GStrv) groups = g_strsplit (number->digits, " ", -1);
  const char *space = strrchr (part->digits, ' ');
  const char *last = space != NULL ? space + 1 : part->digits;

  return strlen (last) >= MIN_SERIAL_DIGITS && strstr (number->digits, part->digits) != NULL &&
         g_strv_contains ((const char *const *) groups, last);
}

static gboolean
add_key (GArray *keys, RvDocument *document, const RvField *field)
{
  RvSlot slot;

  if (field == NULL || !rv_document_get_slot (document, field->name, &slot) ||
      slot.value->value == NULL)
    return FALSE;
  g_array_append_val (keys, slot);
  return TRUE;
}

/* If the date and the amount are the same, two numbers also match when one has all the digits of
 * the other, as "2026/417" and "26/417" or "417-1" and "417" do. */
static JsonArray *
find_by_date_and_amount (RvDb *db, gint64 id, const RvHistoryQuery *query, const RvSlot *slot,
                         GError **error)
{
  const RvClass *klass = query->klass;
  g_auto (Number) number = read_number (slot->field, slot->value->value);
  g_auto (Number) other = { 0 };
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (RvSlot));
  g_autoptr (JsonArray) found = NULL;

  for (guint i = 0; i < query->keys->len; i++)
    if (&g_array_index (query->keys, RvSlot, i) != slot)
      g_array_append_val (keys, g_array_index (query->keys, RvSlot, i));
  if (number.digits == NULL ||
      !add_key (keys, slot->document,
                rv_class_find_field_with_role (klass, RV_FIELD_ROLE_ISSUE_DATE)) ||
      !add_key (keys, slot->document, rv_class_get_total (klass)))
    return json_array_new ();

  found = find_by_keys (db, id, &(RvHistoryQuery){ klass, keys, slot->field }, error);
  if (rv_json_length (found) == 0)
    return g_steal_pointer (&found);

  other = read_number (slot->field, rv_json_string (rv_json_object_at (found, 0), "value"));
  return other.digits != NULL &&
                 (has_all_digits_of (&number, &other) || has_all_digits_of (&other, &number))
             ? g_steal_pointer (&found)
             : json_array_new ();
}

/* Returns TRUE, and frees @rows, if they are empty. @rows is NULL after an error. */
static gboolean
found_nothing (JsonArray **rows)
{
  if (*rows == NULL || json_array_get_length (*rows) > 0)
    return FALSE;
  g_clear_pointer (rows, json_array_unref);
  return TRUE;
}

static gboolean
has_key (const RvHistoryQuery *query, const RvField *field)
{
  for (guint i = 0; i < query->keys->len; i++)
    if (g_array_index (query->keys, RvSlot, i).field == field)
      return TRUE;
  return FALSE;
}

/* Finds a document of @klass with the date and the total of the one that asks, and with its keys.
 * A receipt often comes without its number or its issuer. So if the issuer is a key, the number
 * does not count, and a document that names no issuer matches too. */
static JsonArray *
find_same_purchase (RvDb *db, gint64 id, const RvHistoryQuery *query, const RvClass *klass,
                    GError **error)
{
  RvDocument *document = g_array_index (query->keys, RvSlot, 0).document;
  const RvField *issuer = rv_class_get_issuer (query->klass);
  const RvField *total = rv_class_get_total (query->klass);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (RvSlot));
  RvHistoryQuery purchase = { klass, keys, total };
  gboolean has_issuer = has_key (query, issuer);
  g_autofree char *others = NULL;
  JsonArray *rows;

  if ((has_issuer && !add_key (keys, document, issuer)) ||
      !add_key (keys, document,
                rv_class_find_field_with_role (query->klass, RV_FIELD_ROLE_ISSUE_DATE)) ||
      !add_key (keys, document, total))
    return json_array_new ();

  for (guint i = 0; i < query->keys->len; i++)
    {
      const RvField *field = g_array_index (query->keys, RvSlot, i).field;

      if (field != issuer &&
          !(has_issuer && klass != query->klass && field == rv_class_get_number (query->klass)))
        add_key (keys, document, field);
    }

  rows = find_by_keys (db, id, &purchase, error);
  if (!has_issuer || !found_nothing (&rows))
    return rows;

  others = write_keys (&purchase, &g_array_index (keys, RvSlot, 0));
  return rv_db_query (db, error,
                      "WITH " KEYS " " SELECT_WANTED
                      "WHERE f.class = ?2 AND f.field = ?3 AND f.key = ?7 AND " IS_EARLIER
                      "AND NOT EXISTS (SELECT 1 FROM facts "
                      "WHERE (transaction_id, document, field) = (t.id, f.document, ?6)) "
                      "AND " NEWEST_WITH_ALL_KEYS,
                      "sssxiss", others, klass->name, total->name, id, FALSE, issuer->name,
                      rv_document_get (document, total)->value);
}

/* The same document may come once as an invoice and once as a receipt. */
static JsonArray *
find_in_twin (RvDb *db, gint64 id, const RvHistoryQuery *query, GError **error)
{
  const RvClass *twin = query->klass->twin;
  JsonArray *rows =
      has_key (query, rv_class_get_number (query->klass))
          ? find_by_keys (db, id, &(RvHistoryQuery){ twin, query->keys, query->wanted }, error)
          : json_array_new ();

  return found_nothing (&rows) ? find_same_purchase (db, id, query, twin, error) : rows;
}

JsonObject *
rv_field_history_find (RvProject *project, gint64 id, const RvHistoryQuery *query, GError **error)
{
  RvDb *db;
  g_autoptr (JsonArray) rows = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (query != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  db = rv_project_get_db (project);
  rows = find_by_keys (db, id, query, error);

  /* A near match may raise a doubt but must not settle one. Queries for exported transactions can
   * settle doubts, so they get exact matches only. */
  for (guint i = 0; !query->exported_only && i < query->keys->len; i++)
    {
      const RvSlot *slot = &g_array_index (query->keys, RvSlot, i);

      if (found_nothing (&rows))
        rows = find_by_respelling (db, id, query, slot, error);
      if (found_nothing (&rows))
        rows = find_by_date_and_amount (db, id, query, slot, error);
    }
  if (!query->exported_only && query->klass->is_receipt && found_nothing (&rows))
    rows = find_same_purchase (db, id, query, query->klass, error);
  if (!query->exported_only && query->klass->twin != NULL && found_nothing (&rows))
    rows = find_in_twin (db, id, query, error);
  return rv_json_length (rows) > 0 ? json_object_ref (rv_json_object_at (rows, 0)) : NULL;
}

char *
rv_field_history_ask (RvProject *project, gint64 id, const RvHistoryQuery *query, GError **error)
{
  g_autoptr (JsonObject) found = rv_field_history_find (project, id, query, error);

  return g_strdup (rv_json_string (found, "value"));
}

static gboolean
are_alike (const RvField *field, const char *a, const char *b)
{
  g_autofree char *left_key = make_key (field, a);
  g_autofree char *right_key = make_key (field, b);
  g_auto (Number) left = read_number (field, a);
  g_auto (Number) right = read_number (field, b);

  return g_str_equal (left_key, right_key) || is_respelling (&left, &right);
}

gboolean
rv_field_history_match (const RvHistoryQuery *query, const RvDocument *document)
{
  if (document->klass != query->klass)
    return FALSE;

  for (guint i = 0; i < query->keys->len; i++)
    {
      const RvSlot *slot = &g_array_index (query->keys, RvSlot, i);
      const char *value = rv_document_get (document, slot->field)->value;

      if (value == NULL || !are_alike (slot->field, slot->value->value, value))
        return FALSE;
    }
  return TRUE;
}
