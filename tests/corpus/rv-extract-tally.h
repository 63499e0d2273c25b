/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* How the Extract step fares on the headers of the corpus. */

#include "corpus/rv-corpus.h"
#include "store/rv-transactions.h"
#include "support/rv-fixture.h"

typedef struct
{
  int n_values;
  int n_right;
  int n_wrong;   /* another value, or none for the total or the amount due */
  int n_flagged; /* of those that are wrong or missing */
  int n_doubted; /* of those that are right */
  int n_rows;
  int n_right_rows; /* by their amounts */
} ExtractTally;

static inline gboolean
is_flagged (const RvTransaction *transaction, const char *field)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    if (rv_issue_names (transaction->issues->pdata[i], 1, field))
      return TRUE;
  return FALSE;
}

static inline void
tally_rows (ExtractTally *tally, const Sample *sample, const RvDocument *document)
{
  JsonArray *rows = rv_json_array (rv_json_object (sample->truth, "tables"), "line_items");
  const RvTable *table = document->klass->tables->pdata[0];

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      const char *amount = rv_json_string (rv_json_object_at (rows, i), "amount");
      const RvRow *row = rv_document_find_row (document, table, i + 1);

      tally->n_rows += amount != NULL;
      tally->n_right_rows += amount != NULL && row != NULL &&
                             are_alike (amount, rv_row_get (row, table->amount)->value);
    }
}

/* A page may print a name with and without its legal form. */
static inline gboolean
is_right (const Sample *sample, const RvField *field, const char *truth, const char *value)
{
  JsonArray *others = rv_json_array (rv_json_object (sample->truth, "also_correct"), field->name);

  for (guint i = 0; i < rv_json_length (others); i++)
    if (are_alike (json_array_get_string_element (others, i), value))
      return TRUE;
  return are_alike (truth, value) ||
         (value != NULL && rv_field_is_party_name (field) && g_str_has_prefix (value, truth));
}

/* Each miss is told with g_test_message(). */
static inline void
tally_extract (ExtractTally *tally, const Sample *sample, RvProject *project, gint64 id)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, id, NULL);
  const RvDocument *document = transaction->documents->pdata[0];

  for (guint i = 0; i < document->fields->len; i++)
    {
      const RvField *field = document->klass->fields->pdata[i];
      const char *name = field->name;
      const char *truth = rv_json_string (rv_json_object (sample->truth, "fields"), name);
      const RvValue *found = document->fields->pdata[i];

      if (truth == NULL)
        continue;

      tally->n_values++;
      if (is_right (sample, field, truth, found->value))
        {
          tally->n_right++;
          tally->n_doubted += found->confidence < 0.8;
          continue;
        }

      tally->n_wrong += found->value != NULL || field->role == RV_FIELD_ROLE_TOTAL ||
                        field->role == RV_FIELD_ROLE_AMOUNT_DUE;
      tally->n_flagged += is_flagged (transaction, name);
      g_test_message ("%s: %s is “%s”, not “%s”%s", sample->name, name, truth,
                      found->value != NULL ? found->value : "",
                      is_flagged (transaction, name) ? "" : ", UNFLAGGED");
    }
  tally_rows (tally, sample, document);
}

static inline void
report_extract (const ExtractTally *tally)
{
  g_test_message ("Header values right: %d of %d; of these in doubt: %d", tally->n_right,
                  tally->n_values, tally->n_doubted);
  g_test_message ("Wrong or missing and flagged: %d of %d", tally->n_flagged,
                  tally->n_values - tally->n_right);
  g_test_message ("Row amounts right: %d of %d", tally->n_right_rows, tally->n_rows);
}
