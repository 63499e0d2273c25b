/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "reports/rv-report-figures.h"
#include "reports/rv-report-periods.h"
#include "reports/rv-report.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"
#include "workflow/rv-workflow.h"

#define DAY ((gint64) 86400)

#define CLEAN NULL, NULL
#define MISREAD NULL, "'119.00'|'118.00'"
#define UNSURE NULL, "'119.00'|{'value': '119.00', 'confidence': 0.5}"
#define WRONG "119.00|130.00", "119.00|130.00"

#define MEND RV_SET ("total", "119.00") ","
#define DEFECT                                                                                     \
  RV_CALL ("record_finding", "'issue': 'total', 'outcome': 'defect', 'reason': 'No sum.'") ","
#define ACCEPT RV_DECIDE ("accept", "It is right.")
#define REJECT RV_DECIDE ("reject", "Please look.")

static const RvActor clerk = { RV_SOURCE_PERSON, "clerk" };

/* @settings are pairs of key and JSON under "steps", separated by spaces. */
static void
configure (RvFixture *fixture, const char *settings)
{
  g_auto (GStrv) words = g_strsplit (settings, " ", -1);

  for (guint i = 0; words[i] != NULL; i += 2)
    {
      g_autofree char *key = g_strconcat ("steps.", words[i], NULL);

      rv_fixture_set (fixture, key, words[i + 1]);
    }
}

static void
reply (RvFixture *fixture, const char *calls)
{
  g_autofree char *array = g_strdup_printf ("[%s]", calls);

  rv_script_server_add_calls (fixture->server, array);
}

static RvFixture *
open_with (const char *settings, const char *page, const char *extraction, const char *calls)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_add_model (fixture);
  configure (fixture, settings);
  rv_sample_import (fixture, page, extraction);
  if (calls != NULL)
    reply (fixture, calls);
  return fixture;
}

static JsonObject *
read_report (RvFixture *fixture, RvReportQuery query)
{
  g_autoptr (GError) error = NULL;
  JsonObject *report = rv_report_read (fixture->project, &query, &error);

  g_assert_no_error (error);
  return report;
}

/* The figures whose keys match @pattern and that are not 0, as in "visits reviews=2". */
static void
assert_figures (RvFixture *fixture, const char *step, const char *pattern, const char *expected)
{
  g_autoptr (JsonObject) report = read_report (fixture, (RvReportQuery){ .step = step });
  g_autoptr (GString) found = g_string_new (NULL);

  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    {
      double value = rv_figures_get (rv_json_object (report, "totals"), figure->key);

      if (value != 0 && g_regex_match_simple (pattern, figure->key, 0, 0))
        g_string_append_printf (found, value == 1 ? " %s" : " %s=%g", figure->key, value);
    }
  g_assert_cmpstr (g_strchug (found->str), ==, expected);
}

static void
take_over (RvFixture *fixture)
{
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);

  g_assert_true (rv_workflow_take_over (review, &clerk, NULL));
}

static void
change (RvFixture *fixture, RvChangeKind kind, const char *field, const char *text)
{
  g_assert_null (rv_fixture_change (fixture, 1, (RvChange){ kind, 1, field, text }));
}

static void
test_each_outcome_and_reason (void)
{
  /* clang-format off */
  static const struct
  {
    const char *settings;
    const char *page;
    const char *extraction;
    const char *calls;
    const char *figures;
  } cases[] = {
    { "", CLEAN, NULL, "not_needed" },
    { "", MISREAD, MEND ACCEPT, "settled outcomes.approved" },
    { "", WRONG, DEFECT REJECT, "settled outcomes.rejected reasons.handed_over" },
    { "", MISREAD, REJECT, "outcomes.handed_over reasons.handed_over" },
    { "agent.send_to.buyer {'step':'human','use_when':'Odd'}", MISREAD,
      RV_DECIDE ("buyer", "Ask them."), "outcomes.handed_over reasons.handed_over" },
    { "agent.model 'gone'", MISREAD, NULL, "outcomes.failed" },
    { "agent.model 'gone' agent.exits.failed 'human'", MISREAD, NULL,
      "outcomes.failed reasons.failed" },
    { "agent.runner 'external'", MISREAD, NULL, "in_progress" },
    { "agent.enabled false", MISREAD, NULL, "not_needed reasons.issues" },
    { "human.review_when 'always'", CLEAN, NULL, "not_needed reasons.always" },
    { "human.after_agent 'everything'", MISREAD, MEND ACCEPT,
      "settled outcomes.approved reasons.always" },
    { "human.after_agent 'changed' human.spot_checks 1", MISREAD, MEND ACCEPT,
      "settled outcomes.approved reasons.changed" },
    { "human.after_agent 'changed' human.spot_checks 1", UNSURE, MEND ACCEPT,
      "settled outcomes.approved reasons.spot_check" },
    { "human.spot_checks 1", CLEAN, NULL, "not_needed reasons.spot_check" },
    { "agent.review_when 'errors' human.review_when 'errors' human.spot_checks 1", UNSURE, NULL,
      "not_needed reasons.spot_check" },
  };
  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture =
          open_with (cases[i].settings, cases[i].page, cases[i].extraction, cases[i].calls);

      g_test_message ("%s", cases[i].settings);
      rv_fixture_run (fixture);

      /* What counts is the setting of the time. */
      rv_project_advance_clock (fixture->project, 1);
      configure (fixture, "human.after_agent 'everything' human.review_when 'always'");
      assert_figures (fixture, NULL, "^(not_needed|in_progress|settled|outcomes|reasons)",
                      cases[i].figures);
    }
}

static void
test_steps_count_their_own_visits (void)
{
  g_autoptr (RvFixture) fixture = open_with ("", CLEAN, NULL);
  g_autoptr (JsonObject) report = NULL;
  JsonObject *totals;

  rv_fixture_run (fixture);
  rv_sample_import (fixture, CLEAN);
  reply (fixture, REJECT);
  rv_fixture_run (fixture);

  assert_figures (fixture, "agent", "^(?!usage)",
                  "visits=2 not_needed reviews arrivals reached_person outcomes.handed_over "
                  "reasons.person_only");
  assert_figures (
      fixture, "human", "",
      "visits=2 not_needed arrivals=2 reached_person reasons.person_only people.waiting");

  g_assert_null (rv_fixture_decide (fixture, 2, "reject"));
  assert_figures (fixture, NULL, "^(?!usage)",
                  "visits=2 not_needed reviews settled arrivals=2 reached_person checked "
                  "outcomes.rejected reasons.person_only people.rejected");

  report = read_report (fixture, (RvReportQuery){ 0 });
  totals = rv_json_object (report, "totals");
  g_assert_cmpfloat (rv_json_double (totals, "settled_share", -1), ==, 1);
  g_assert_cmpfloat (rv_json_double (totals, "reached_person_share", -1), ==, 0.5);
  g_assert_cmpfloat (rv_json_double (totals, "overturned_share", -1), ==, 0);
  g_assert_true (json_object_get_null_member (
      rv_json_object_at (rv_json_array (report, "steps"), 1), "settled_share"));
}

static void
test_taking_over (void)
{
  g_autoptr (RvFixture) waiting = open_with ("agent.runner 'external'", MISREAD, NULL);
  g_autoptr (RvFixture) failed = open_with ("agent.model 'gone'", MISREAD, NULL);

  rv_fixture_run (waiting);
  take_over (waiting);
  assert_figures (waiting, "agent", "^(outcomes|reasons)",
                  "outcomes.taken_over reasons.taken_over");

  rv_fixture_run (failed);
  take_over (failed);
  assert_figures (failed, "agent", "^(outcomes|reasons)", "outcomes.failed reasons.failed");
}

static void
test_people_overturn (void)
{
  /* clang-format off */
  static const struct
  {
    const char *calls;
    const char *field;
    const char *text;
    gboolean undone;
    const char *action;
    const char *figures;
  } cases[] = {
    { MEND ACCEPT, NULL, NULL, FALSE, "accept", "settled checked" },
    { MEND ACCEPT, NULL, NULL, FALSE, "reject", "checked overturned overturns.decisions" },
    { MEND ACCEPT, "total", "118.00", FALSE, "accept", "checked overturned overturns.values" },
    { MEND ACCEPT, "total", "100.00", FALSE, "reject",
      "checked overturned overturns.values overturns.decisions" },
    { MEND ACCEPT, "total", "118.00", TRUE, "accept", "settled checked" },
    { MEND ACCEPT, "total", "119.00", FALSE, "accept", "settled checked" },
    { MEND ACCEPT, "buyer_name", "Quill", FALSE, "accept", "settled checked" },
    { REJECT, "total", "119.00", FALSE, "accept", "checked" },
    { MEND REJECT, NULL, NULL, FALSE, "accept", "checked overturned overturns.decisions" },
    { DEFECT REJECT, "total", "119.00", FALSE, "accept", "checked overturned overturns.decisions" },
    { DEFECT REJECT, NULL, NULL, FALSE, "reject", "settled checked" },
  };
  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_with (
          "human.after_agent 'everything' human.accept_policy 'nothing'", MISREAD, cases[i].calls);

      g_test_message ("Case %d", (int) i);
      rv_fixture_run (fixture);
      if (cases[i].field != NULL)
        change (fixture, RV_CHANGE_SET, cases[i].field, cases[i].text);
      if (cases[i].undone)
        change (fixture, RV_CHANGE_UNDO, NULL, NULL);
      g_assert_null (rv_fixture_decide (fixture, 1, cases[i].action));
      assert_figures (fixture, NULL, "^(settled|checked|overturn)", cases[i].figures);
    }
}

static void
test_each_round_of_a_loop_is_a_visit (void)
{
  g_autoptr (RvFixture) fixture =
      open_with ("human.send_to.back {'step':'agent'}", MISREAD, REJECT);
  g_autoptr (RvReview) review = NULL;

  reply (fixture, MEND ACCEPT);
  rv_fixture_run (fixture);
  configure (fixture, "human.spot_checks 1");
  g_assert_null (rv_fixture_decide (fixture, 1, "back"));
  rv_fixture_run (fixture);
  assert_figures (fixture, NULL, "\\.(?!.*(tokens|cost))",
                  "outcomes.approved outcomes.handed_over reasons.handed_over reasons.spot_check "
                  "people.sent_on people.waiting usage.calls=2");

  review = rv_review_open (fixture->project, 1, NULL);
  g_assert_true (rv_workflow_rerun (review, &clerk, "agent", NULL));
  assert_figures (fixture, NULL, "^(?!.*(tokens|cost))", "visits in_progress usage.calls=2");
}

static void
test_every_verdict_is_counted (void)
{
  g_autoptr (RvFixture) fixture = open_with (
      "agent.auditor.enabled true agent.auditor.mode 'fix_and_block'", MISREAD, MEND ACCEPT);

  reply (fixture, RV_AUDIT ("revised"));
  reply (fixture, ACCEPT);
  reply (fixture, RV_AUDIT ("passed"));
  rv_fixture_run (fixture);

  rv_sample_import (fixture, "HT-1042|HT-2", "HT-1042|HT-2|'119.00'|'118.00'");
  reply (fixture, MEND ACCEPT);
  reply (fixture, RV_AUDIT ("blocked"));
  rv_fixture_run (fixture);

  rv_sample_import (fixture, "HT-1042|HT-3", "HT-1042|HT-3|'119.00'|'118.00'");
  reply (fixture, MEND ACCEPT);
  rv_script_server_add_raw (fixture->server, 400, NULL, "{}");
  rv_fixture_run (fixture);

  configure (fixture, "agent.runner 'page_check'");
  rv_sample_import (fixture, "HT-1042|HT-4", "HT-1042|HT-4|'119.00'|'118.00'");
  rv_fixture_run (fixture);

  assert_figures (fixture, NULL, "^(outcomes|reasons|audits)",
                  "outcomes.approved=3 outcomes.failed reasons.failed audits.passed "
                  "audits.pre_checks audits.revised audits.blocked audits.broken");
}

static void
test_every_second_review_is_counted (void)
{
  g_autoptr (RvFixture) fixture =
      open_with ("agent.second_review.when 'always'", MISREAD, MEND ACCEPT);

  reply (fixture, RV_REVIEW ("send_back"));
  reply (fixture, ACCEPT);
  reply (fixture, RV_REVIEW ("approve"));
  rv_fixture_run (fixture);

  rv_sample_import (fixture, "HT-1042|HT-2", "HT-1042|HT-2|'119.00'|'118.00'");
  reply (fixture, MEND ACCEPT);
  rv_script_server_add_raw (fixture->server, 400, NULL, "{}");
  rv_fixture_run (fixture);

  assert_figures (fixture, NULL, "^second",
                  "second_reviews.approved second_reviews.sent_back second_reviews.no_result");
}

static void
test_usage_by_purpose_and_model (void)
{
  g_autoptr (RvFixture) fixture = open_with ("", MISREAD, MEND ACCEPT);
  g_autoptr (JsonObject) report = NULL;
  JsonObject *call;
  JsonObject *row;

  rv_fixture_run (fixture);
  for (int i = 0; i < 2; i++)
    g_assert_true (rv_record_usage (fixture->project, NULL, 0,
                                    &(RvUsage){ "assistant", "big", 70, 5, 0.25 }, NULL));

  report = read_report (fixture, (RvReportQuery){ 0 });
  call = rv_json_object_at (rv_json_array (rv_fixture_show (fixture, 1), "usage"), 0);
  row = rv_json_object_at (rv_json_array (report, "usage"), 0);
  g_assert_cmpuint (rv_json_length (rv_json_array (report, "usage")), ==, 2);
  g_assert_cmpstr (rv_json_string (row, "model"), ==, "script");
  g_assert_cmpint (rv_json_int (row, "input_tokens", 0), ==,
                   rv_json_int (call, "input_tokens", -1));
  g_assert_cmpfloat_with_epsilon (rv_figures_get (report, "totals.usage.cost"),
                                  rv_json_double (call, "cost", -1) + 0.5, 1e-9);

  row = rv_json_object_at (rv_json_array (report, "usage"), 1);
  g_assert_cmpstr (rv_json_string (row, "purpose"), ==, "assistant");
  g_assert_cmpint (rv_json_int (row, "calls", 0), ==, 2);
  g_assert_cmpint (rv_json_int (row, "input_tokens", 0), ==, 140);
  assert_figures (fixture, NULL, "calls|output", "usage.calls=3 usage.output_tokens=30");
  assert_figures (fixture, "agent", "calls|output", "usage.calls usage.output_tokens=20");
}

static void
set_clock (RvFixture *fixture, const char *time)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_iso8601 (time, NULL);

  rv_project_advance_clock (fixture->project,
                            g_date_time_to_unix (then) - rv_project_now (fixture->project));
}

/* Takes @report. @expected is its interval, its number of spans, and those with visits. */
static void
assert_series (JsonObject *report, const char *expected)
{
  JsonArray *series = rv_json_array (report, "series");
  g_autoptr (GString) found = g_string_new (rv_json_string (report, "interval"));

  g_string_append_printf (found, " %u", rv_json_length (series));
  for (guint i = 0; i < rv_json_length (series); i++)
    {
      JsonObject *span = rv_json_object_at (series, i);

      if (rv_figures_get (span, "visits") > 0)
        g_string_append_printf (found, " %s/%s=%g", rv_json_string (span, "from") + 5,
                                rv_json_string (span, "to") + 5, rv_figures_get (span, "visits"));
    }
  g_assert_cmpstr (found->str, ==, expected);
  json_object_unref (report);
}

/* Summer time begins on Sunday, 29 March. */
static void
test_spans_are_in_local_time (void)
{
  static const char *const times[] = { "2026-02-28T22:30:00Z", "2026-02-28T23:30:00Z",
                                       "2026-03-29T21:30:00Z", "2026-03-29T22:30:00Z" };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  configure (fixture, "agent.enabled false");
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      set_clock (fixture, times[i]);
      rv_sample_import (fixture, CLEAN);
      rv_fixture_run (fixture);
    }

  assert_series (read_report (fixture, (RvReportQuery){ 0 }),
                 "day 30 03-01/03-01=1 03-29/03-29=1 03-30/03-30=1");
  assert_series (read_report (fixture, (RvReportQuery){ "29 March 2026", "29.03.2026" }),
                 "day 1 03-29/03-29=1");
  assert_series (read_report (fixture, (RvReportQuery){ "2026-02-25", "2026-05-01" }),
                 "week 10 02-25/03-01=2 03-23/03-29=1 03-30/04-05=1");
  assert_series (rv_report_read_period (fixture->project, RV_PERIOD_12_MONTHS, NULL, NULL),
                 "month 12 02-01/02-28=1 03-01/03-30=3");
  assert_series (rv_report_read_period (fixture->project, RV_PERIOD_LAST_MONTH, NULL, NULL),
                 "day 28 02-28/02-28=1");
  assert_series (rv_report_read_period (fixture->project, RV_PERIOD_ALL, NULL, NULL),
                 "day 31 02-28/02-28=1 03-01/03-01=1 03-29/03-29=1 03-30/03-30=1");
}

static void
test_what_came_after_the_period_counts (void)
{
  g_autoptr (RvFixture) fixture = open_with ("", MISREAD, NULL);
  g_autoptr (JsonObject) report = NULL;

  set_clock (fixture, "2040-01-10T12:00:00Z");
  rv_fixture_advance (fixture);
  set_clock (fixture, "2040-01-20T12:00:00Z");
  take_over (fixture);

  report = read_report (fixture, (RvReportQuery){ .to = "2040-01-10", .step = "agent" });
  g_assert_cmpfloat (rv_figures_get (report, "totals.reached_person"), ==, 1);
}

static void
test_removed_step_keeps_its_past (void)
{
  g_autoptr (RvFixture) fixture = open_with (
      "second {'type':'human','exits':{'approved':'export'}} human.exits.approved 'second'", CLEAN,
      NULL);
  g_autoptr (JsonObject) report = NULL;
  g_autoptr (JsonObject) later = NULL;

  rv_fixture_run (fixture);
  configure (fixture, "human.exits.approved 'export' second null");
  report = read_report (fixture, (RvReportQuery){ 0 });
  g_assert_true (
      rv_json_boolean (rv_json_object_at (rv_json_array (report, "steps"), 2), "removed", FALSE));
  assert_figures (fixture, "second", "", "visits not_needed arrivals");

  rv_project_advance_clock (fixture->project, 40 * DAY);
  later = read_report (fixture, (RvReportQuery){ 0 });
  g_assert_true (rv_report_is_empty (later));
  g_assert_cmpuint (rv_json_length (rv_json_array (later, "steps")), ==, 2);
}

static void
test_bad_query_is_refused (void)
{
  static const struct
  {
    RvReportQuery query;
    const char *message;
  } cases[] = {
    { { "soon" }, "“soon” is not a date" },
    { { NULL, "03/04/2026" }, "can be read as" },
    { { "2026-03-02", "2026-03-01" }, "ends before it begins" },
    { { "1970-01-01", "2090-01-01" }, "100 years" },
    { { .step = "validate" }, "no review step “validate”" },
    { { .step = "a' OR 1 --" }, "no review step" },
  };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (rv_report_read (fixture->project, &cases[i].query, &error));
      rv_assert_contains (error->message, cases[i].message);
    }
  assert_figures (fixture, NULL, "", "");
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", TRUE);
  rv_test_init (&argc, &argv);
  g_test_add_func ("/report/each-outcome-and-reason", test_each_outcome_and_reason);
  g_test_add_func ("/report/steps-count-their-own-visits", test_steps_count_their_own_visits);
  g_test_add_func ("/report/taking-over", test_taking_over);
  g_test_add_func ("/report/people-overturn", test_people_overturn);
  g_test_add_func ("/report/each-round-of-a-loop-is-a-visit", test_each_round_of_a_loop_is_a_visit);
  g_test_add_func ("/report/every-verdict-is-counted", test_every_verdict_is_counted);
  g_test_add_func ("/report/every-second-review-is-counted", test_every_second_review_is_counted);
  g_test_add_func ("/report/usage-by-purpose-and-model", test_usage_by_purpose_and_model);
  g_test_add_func ("/report/spans-are-in-local-time", test_spans_are_in_local_time);
  g_test_add_func ("/report/what-came-after-the-period-counts",
                   test_what_came_after_the_period_counts);
  g_test_add_func ("/report/removed-step-keeps-its-past", test_removed_step_keeps_its_past);
  g_test_add_func ("/report/bad-query-is-refused", test_bad_query_is_refused);
  return g_test_run ();
}
