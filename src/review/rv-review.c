/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-review.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "review/rv-catalog-sources.h"
#include "review/rv-checks.h"
#include "review/rv-learning.h"
#include "review/rv-missing-columns.h"
#include "review/rv-printed-difference.h"
#include "store/rv-field-history.h"
#include "store/rv-transactions.h"

struct _RvReview
{
  RvProject *project;
  gint64 id;
  RvTransaction *transaction;

  RvConfig *config;       /* whose classes the evidence was read for */
  GPtrArray *evidence;    /* for each document */
  GPtrArray *comparisons; /* likewise, or empty */
  RvPrintChecks *print_checks;
  GError *history_error;
  GHashTable *matches; /* rules ask catalogs the same again for every candidate */
  GHashTable *answers; /* and other transactions; until the next reload or check */
  RvMissingColumns *missing_columns;
};

static void
unref_rows (gpointer rows)
{
  if (rows != NULL)
    json_array_unref (rows);
}

RvReview *
rv_review_open (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (RvReview) self = g_new0 (RvReview, 1);

  self->project = project;
  self->id = id;
  self->print_checks = rv_print_checks_new (project, id);
  self->matches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, unref_rows);
  self->answers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->missing_columns = rv_missing_columns_new ();
  self->evidence = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_evidence_free);
  self->comparisons = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_comparison_free);
  return rv_review_reload (self, error) ? g_steal_pointer (&self) : NULL;
}

void
rv_review_free (RvReview *self)
{
  rv_print_checks_free (self->print_checks);
  g_hash_table_unref (self->matches);
  g_hash_table_unref (self->answers);
  rv_missing_columns_free (self->missing_columns);
  g_ptr_array_unref (self->comparisons);
  g_ptr_array_unref (self->evidence);
  g_clear_pointer (&self->transaction, rv_transaction_free);
  g_clear_pointer (&self->config, rv_config_unref);
  g_clear_error (&self->history_error);
  g_free (self);
}

RvProject *
rv_review_get_project (RvReview *self)
{
  return self->project;
}

RvTransaction *
rv_review_get_transaction (RvReview *self)
{
  return self->transaction;
}

RvPrintChecks *
rv_review_get_print_checks (RvReview *self)
{
  return self->print_checks;
}

/* Evidence is read for the fields of a class. */
static void
drop_stale_evidence (RvReview *self)
{
  for (guint i = 0; i < self->evidence->len; i++)
    if (rv_evidence_get_class (self->evidence->pdata[i]) !=
        ((RvDocument *) self->transaction->documents->pdata[i])->klass)
      {
        g_ptr_array_set_size (self->comparisons, 0);
        g_ptr_array_set_size (self->evidence, (int) i);
      }
}

gboolean
rv_review_reload (RvReview *self, GError **error)
{
  RvTransaction *transaction = rv_transactions_load (self->project, self->id, error);

  if (transaction == NULL)
    return FALSE;

  g_ptr_array_set_size (self->comparisons, 0);
  g_hash_table_remove_all (self->matches);
  g_hash_table_remove_all (self->answers);
  if (transaction->config != self->config)
    {
      g_ptr_array_set_size (self->evidence, 0);
      g_clear_pointer (&self->config, rv_config_unref);
      self->config = rv_config_ref (transaction->config);
    }
  g_clear_pointer (&self->transaction, rv_transaction_free);
  self->transaction = transaction;
  drop_stale_evidence (self);
  return TRUE;
}

/* Documents from format 1 have no stored text. For the others the PDF is only verified, since
 * nothing may be approved on pages that cannot be shown. */
static RvDocumentText *
load_reading (RvProject *project, const RvDocument *document, GError **error)
{
  g_autoptr (GBytes) pdf =
      rv_project_read_file (project, rv_document_get_pdf_hash (document), error);
  g_autoptr (GBytes) stored = NULL;

  if (pdf == NULL || document->text_hash == NULL)
    return pdf != NULL ? rv_document_text_from_pdf (pdf, error) : NULL;

  stored = rv_project_read_file (project, document->text_hash, error);
  return stored != NULL ? rv_document_text_load (stored, error) : NULL;
}

gboolean
rv_review_read_pages (RvReview *self, GError **error)
{
  drop_stale_evidence (self);
  while (self->evidence->len < self->transaction->documents->len)
    {
      const RvDocument *document = self->transaction->documents->pdata[self->evidence->len];
      g_autoptr (RvDocumentText) text = load_reading (self->project, document, error);

      if (text == NULL)
        {
          g_prefix_error (error, "%s: ", document->file_name);
          return FALSE;
        }
      g_ptr_array_add (self->evidence,
                       rv_evidence_new (text, document->klass, self->config->conventions));
    }
  return TRUE;
}

RvBatch *
rv_review_begin (RvReview *self, GError **error)
{
  g_autoptr (RvBatch) batch = NULL;

  /* The pages are read first, so that nobody waits for the database meanwhile. */
  if (!rv_review_read_pages (self, error))
    return NULL;
  for (guint i = 0; i < self->evidence->len; i++)
    rv_print_checks_prepare (self->print_checks, self->transaction->documents->pdata[i],
                             self->evidence->pdata[i]);

  batch = rv_project_begin (self->project, error);
  return batch != NULL && rv_review_reload (self, error) && rv_review_read_pages (self, error)
             ? g_steal_pointer (&batch)
             : NULL;
}

gboolean
rv_review_check_visit (RvReview *self, gint64 visit, GError **error)
{
  if (self->transaction->visit == visit &&
      (self->transaction->state == RV_STATE_WAITING_FOR_AGENT ||
       self->transaction->state == RV_STATE_PAUSED))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                       _ ("The transaction is no longer with the agent."));
  return FALSE;
}

const RvComparison *
rv_review_compare (RvReview *self, const RvDocument *document)
{
  while (self->comparisons->len < self->evidence->len)
    {
      RvDocument *next = self->transaction->documents->pdata[self->comparisons->len];
      RvEvidence *evidence = self->evidence->pdata[self->comparisons->len];
      g_autoptr (JsonArray) hints = rv_learning_recall (
          self->project, next, self->history_error == NULL ? &self->history_error : NULL);

      rv_evidence_set_hints (evidence, hints);
      g_ptr_array_add (self->comparisons, rv_comparison_new (next, evidence));
    }
  return self->comparisons->pdata[document->number - 1];
}

static char *
name_query (const RvHistoryQuery *query)
{
  GString *name = g_string_new (NULL);

  g_string_printf (name, "%s %s %d", query->klass->name, query->wanted->name, query->exported_only);
  for (guint i = 0; i < query->keys->len; i++)
    {
      const RvSlot *slot = &g_array_index (query->keys, RvSlot, i);

      g_string_append_printf (name, " %s %zu %s", slot->field->name, strlen (slot->value->value),
                              slot->value->value);
    }
  return g_string_free (name, FALSE);
}

/* An invoice may also come twice in one transaction. */
static const char *
ask_earlier_documents (RvReview *self, const RvHistoryQuery *query)
{
  const RvDocument *asking = g_array_index (query->keys, RvSlot, 0).document;

  for (int i = 0; !query->exported_only && i + 1 < asking->number; i++)
    if (rv_field_history_match (query, self->transaction->documents->pdata[i]))
      return rv_document_get (self->transaction->documents->pdata[i], query->wanted)->value;
  return NULL;
}

static char *
ask_history (const RvHistoryQuery *query, gpointer user_data)
{
  RvReview *self = user_data;
  g_autofree char *name = name_query (query);
  gpointer answer = NULL;

  if (!g_hash_table_lookup_extended (self->answers, name, NULL, &answer))
    {
      answer = rv_field_history_ask (self->project, self->id, query,
                                     self->history_error == NULL ? &self->history_error : NULL);
      g_hash_table_insert (self->answers, g_steal_pointer (&name), answer);
    }
  return g_strdup (answer != NULL ? answer : ask_earlier_documents (self, query));
}

JsonArray *
rv_review_match_catalog (RvReview *self, const char *catalog, const char *column, const char *value)
{
  g_autofree char *key = g_strjoin ("\n", catalog, column, value, NULL);
  gpointer rows = NULL;

  if (!g_hash_table_lookup_extended (self->matches, key, NULL, &rows))
    {
      rows = rv_catalog_sources_match (self->project, catalog, column, value,
                                       self->history_error == NULL ? &self->history_error : NULL);
      g_hash_table_insert (self->matches, g_steal_pointer (&key), rows);
    }
  return rows;
}

static JsonArray *
match_catalog (const char *catalog, const char *column, const char *value, gpointer user_data)
{
  RvReview *self = user_data;
  JsonArray *rows = rv_review_match_catalog (self, catalog, column, value);

  if (rows == NULL)
    rv_missing_columns_note (self->missing_columns, catalog, column, value != NULL);
  return rows;
}

GArray *
rv_review_run_these_rules (RvReview *self, GPtrArray *rules)
{
  return rv_rules_run (rules, self->transaction->documents,
                       &(RvHistory){ ask_history, self, match_catalog });
}

GArray *
rv_review_run_rules (RvReview *self)
{
  return rv_review_run_these_rules (self, self->config->rules);
}

GArray *
rv_review_try_value (RvReview *self, const RvSlot *slot, const char *value)
{
  char *kept = slot->value->value;
  GArray *results;

  slot->value->value = (char *) value;
  results = rv_review_run_rules (self);
  slot->value->value = kept;
  return results;
}

static void
add_rule_issues (RvTransaction *transaction, GArray *results, GPtrArray *issues)
{
  g_ptr_array_set_size (transaction->unchecked, 0);

  for (guint i = 0; i < results->len; i++)
    {
      RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome != RV_OUTCOME_PASSED)
        g_ptr_array_add (result->outcome == RV_OUTCOME_FAILED || result->rule->must_be_checked
                             ? issues
                             : transaction->unchecked,
                         g_steal_pointer (&result->issue));
    }
}

/* What only a person can settle outlasts an agent's edits. */
static void
carry_over (GPtrArray *old, GPtrArray *issues, RvSource changer)
{
  for (guint i = old->len; i-- > 0;)
    {
      RvIssue *issue = old->pdata[i];
      RvIssue *raised = rv_issues_find (issues, issue->id);

      issue->outlasts |= issue->person_only && changer == RV_SOURCE_AGENT;
      if (raised != NULL)
        raised->outlasts = issue->outlasts;
      else if (issue->outlasts)
        g_ptr_array_add (issues, g_ptr_array_steal_index (old, i));
    }
}

static void
drop_settled (GPtrArray *issues, JsonObject *settled)
{
  for (guint i = issues->len; i-- > 0;)
    {
      const RvIssue *issue = issues->pdata[i];

      if (g_strcmp0 (rv_json_string (settled, issue->id), issue->figures->str) == 0)
        g_ptr_array_remove_index (issues, i);
    }
}

/* One document after the other, then the transaction's own; the gravest first. */
static int
compare_issues (gconstpointer a, gconstpointer b)
{
  const RvIssue *left = *(RvIssue *const *) a;
  const RvIssue *right = *(RvIssue *const *) b;

  if (left->document != right->document)
    return left->document == 0 || (right->document != 0 && left->document > right->document) ? 1
                                                                                             : -1;
  return (int) left->kind - (int) right->kind;
}

gboolean
rv_review_check (RvReview *self, RvSource changer, GError **error)
{
  RvTransaction *transaction = self->transaction;
  g_autoptr (GPtrArray) of_pages = rv_issues_new ();
  g_autoptr (GArray) results = NULL;
  GPtrArray *issues = rv_issues_new ();

  g_clear_error (&self->history_error);
  g_hash_table_remove_all (self->answers);
  g_ptr_array_set_size (self->comparisons, 0);
  rv_review_compare (self, transaction->documents->pdata[0]);
  results = rv_review_run_rules (self);

  for (guint i = 0; i < self->comparisons->len; i++)
    {
      rv_check_second_document (self->comparisons->pdata[i], of_pages);
      rv_check_values (self, self->comparisons->pdata[i], results, of_pages);
      rv_check_kind (self->comparisons->pdata[i], of_pages);
      rv_check_pixels (self, self->comparisons->pdata[i], of_pages);
      rv_check_rows (self->comparisons->pdata[i], results, of_pages);
      rv_check_proofs (self, self->comparisons->pdata[i], results, of_pages);
      rv_check_payee (self->comparisons->pdata[i], of_pages);
      rv_check_extracted (transaction->documents->pdata[i], of_pages);
    }

  /* Once more, now that each value knows its page. */
  g_array_unref (results);
  rv_missing_columns_forget (self->missing_columns);
  results = rv_review_run_rules (self);
  for (guint i = 0; i < self->comparisons->len; i++)
    rv_printed_difference_excuse (self, self->comparisons->pdata[i], results);
  add_rule_issues (transaction, results, issues);
  rv_missing_columns_report (self->missing_columns, self->project, issues, transaction->unchecked);
  g_ptr_array_extend_and_steal (issues, g_steal_pointer (&of_pages));
  carry_over (transaction->issues, issues, changer);
  drop_settled (issues, transaction->settled);
  g_ptr_array_sort (issues, compare_issues);
  g_ptr_array_unref (transaction->issues);
  transaction->issues = issues;

  if (self->history_error == NULL)
    return rv_print_checks_save (self->print_checks, error);
  g_propagate_error (error, g_steal_pointer (&self->history_error));
  return FALSE;
}

gboolean
rv_review_renew (RvReview *self, GError **error)
{
  return rv_review_check (self, RV_SOURCE_EXTRACTION, error) &&
         rv_transactions_save (self->project, self->transaction, error);
}
