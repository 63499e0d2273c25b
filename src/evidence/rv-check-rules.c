/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-printed-difference.h"
#include "evidence/rv-row-explainer.h"

/* A column that a rule asked a catalog for in vain. */
typedef struct
{
  char *catalog;
  char *name;
  gboolean is_key; /* rows were to be found by it */
} Column;

typedef struct
{
  const RvHistory *history;
  GArray *missing; /* of Column */
} Listener;

static void
column_clear (gpointer data)
{
  Column *column = data;

  g_free (column->catalog);
  g_free (column->name);
}

static void
note_missing (GArray *missing, const char *catalog, const char *name, gboolean is_key)
{
  for (guint i = 0; i < missing->len; i++)
    {
      Column *known = &g_array_index (missing, Column, i);

      if (g_str_equal (known->catalog, catalog) && g_str_equal (known->name, name))
        {
          known->is_key |= is_key;
          return;
        }
    }
  g_array_append_vals (missing, &(Column){ g_strdup (catalog), g_strdup (name), is_key }, 1);
}

static char *
ask (const RvHistoryQuery *query, gpointer user_data)
{
  const RvHistory *history = ((Listener *) user_data)->history;

  return history->ask (query, history->user_data);
}

static JsonArray *
match (const char *catalog, const char *column, const char *value, gpointer user_data)
{
  Listener *listener = user_data;
  JsonArray *rows = listener->history->match (catalog, column, value, listener->history->user_data);

  if (rows == NULL)
    note_missing (listener->missing, catalog, column, value != NULL);
  return rows;
}

/* No check may be off without a word. A catalog without its key column is of no use to the rule,
 * which is an issue. One that lacks another column, as a list of vendors may lack their accounts,
 * is only noted. A project need not have the catalog at all. */
static void
report_missing (RvAssessment *assessment, const Column *column, GPtrArray *issues)
{
  const RvKnowledge *knowledge = rv_assessor_get_knowledge (assessment->assessor);
  g_autofree char *catalog =
      knowledge->find_catalog (column->catalog, knowledge->history.user_data);
  g_autofree char *subject = g_strconcat (column->catalog, ".", column->name, NULL);
  RvIssue *issue;

  if (catalog == NULL)
    return;

  issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_MISSING_COLUMN, 0, subject,
                        rv_message_new (RV_MESSAGE_CATALOG_LACKS_COLUMN, RV_ARG_TEXT (catalog),
                                        RV_ARG_TEXT (column->name)));
  issue->person_only = column->is_key;
  g_ptr_array_add (column->is_key ? issues : assessment->unchecked, issue);
}

static void
report_result (RvAssessment *assessment, const RvRuleResult *result, const RvHistory *history,
               GPtrArray *issues)
{
  RvIssue *issue =
      rv_rule_result_new_issue (result, rv_assessor_get_documents (assessment->assessor), history);
  gboolean is_issue = result->outcome == RV_OUTCOME_FAILED || result->rule->must_be_checked;

  for (guint i = 0; i < result->slots->len; i++)
    rv_assessment_name_slot (assessment, issue, &g_array_index (result->slots, RvSlot, i));
  g_ptr_array_add (is_issue ? issues : assessment->unchecked, issue);
}

static void
report_unexplained (RvAssessment *assessment, const RvHistory *history, GPtrArray *issues)
{
  const RvAssessor *assessor = assessment->assessor;
  g_autoptr (GArray) results = rv_rules_test_explainable (
      rv_assessor_get_config (assessor)->rules, rv_assessor_get_documents (assessor), history);
  g_autoptr (RvRowExplainer) explainer = rv_row_explainer_new (assessor);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome != RV_OUTCOME_PASSED &&
          (result->row == NULL ||
           !rv_row_explainer_explains (explainer, result->document, result->row)))
        report_result (assessment, result, history, issues);
    }
}

/* The rules are tested once more, to hear what they ask of catalogs. */
void
rv_check_rules (RvAssessment *assessment)
{
  const RvAssessor *assessor = assessment->assessor;
  GPtrArray *documents = rv_assessor_get_documents (assessor);
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (Column));
  Listener listener = { &rv_assessor_get_knowledge (assessor)->history, missing };
  RvHistory history = { ask, &listener, match };
  GPtrArray *issues = rv_issues_new ();

  g_array_set_clear_func (missing, column_clear);
  g_array_unref (assessment->results);
  assessment->results =
      rv_rules_test (rv_assessor_get_config (assessor)->rules, documents, &history);
  for (guint i = 0; i < documents->len; i++)
    rv_printed_difference_excuse (assessment, rv_assessor_compare (assessor, documents->pdata[i]));

  for (guint i = 0; i < assessment->results->len; i++)
    if (g_array_index (assessment->results, RvRuleResult, i).outcome != RV_OUTCOME_PASSED)
      report_result (assessment, &g_array_index (assessment->results, RvRuleResult, i), &history,
                     issues);
  report_unexplained (assessment, &history, issues);
  for (guint i = 0; i < missing->len; i++)
    report_missing (assessment, &g_array_index (missing, Column, i), issues);

  g_ptr_array_extend_and_steal (issues, assessment->issues);
  assessment->issues = issues;
}
