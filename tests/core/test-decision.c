/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-decision.h"
#include "core/rv-json.h"

#define FIRST_RESULT                                                                               \
  "'verdict': 'revised', 'scope': 'model', "                                                       \
  "'failed_checks': [{'check': 'empty_comment', 'message': 'The comment is empty.'}], "            \
  "'latency_ms': 8000, 'input_tokens': 0, 'output_tokens': 0, 'breakage': 'Too slow.', 'attempt': 1"
#define SECOND_RESULT                                                                                      \
  "'verdict': 'blocked', 'scope': 'model', 'failed_checks': [], 'confidence': 0.75, "                      \
  "'scores': {'groundedness': 0.25, 'relevance': 0.5, "                                                    \
  "'tool_correctness': 0.75, 'policy': 0.75}, 'failed_criteria': ['groundedness'], "                       \
  "'feedback': 'Unfounded.', 'model': 'peer', 'reasoning': 'Hm.', 'latency_ms': 12, 'input_tokens': 900, " \
  "'output_tokens': 40, 'attempt': 2"

static const char by_agent[] =
    "{'source': 'agent', 'author': 'Check', 'action': 'accept', 'action_title': 'Accept', "
    "'comment': 'Fine.', 'findings': [{'issue': '1/total.rule', 'message': 'No sum.', "
    "'outcome': 'defect', 'reason': 'So printed.', 'document': 1, 'fields': ['total'], "
    "'changes': [{'field': 'total'}], 'lessons': ['sums']}], "
    "'standing': 'returned', 'attempt': 2, 'run': 7, 'unsure': true, "
    "'audit': {" SECOND_RESULT ", 'mode': 'report_only', 'issues': [{'id': '1/total.rule'}], "
    "'attempts': [{" FIRST_RESULT ", 'action': 'reject', 'action_title': 'Reject', 'comment': ''}, "
    "{" SECOND_RESULT ", 'action': 'accept', 'action_title': 'Accept', 'comment': 'Fine.'}]}, "
    "'second_review': {'title': 'Peer', 'rounds': [{'verdict': 'send_back', 'reason': 'Wrong.', "
    "'evidence': [{'quote': 'Total', 'document': 1, 'page': 2, 'box': [0.25, 0.25, 0.5, 0.75]}], "
    "'run': {'turns': []}, 'comment': ''}, {'problem': 'Silent.', 'comment': 'Fine.'}], "
    "'status': 'sent_back', 'attempt': 1}, 'returned_by': 'second_review', 'feedback': 'Not yet.', "
    "'step': 'agent', 'visit': 3, 'at': '2026-03-04T10:00:00Z'}";

static const char by_person[] =
    "{'source': 'person', 'author': 'clerk', 'action': 'reject', 'action_title': 'Reject', "
    "'comment': '', 'findings': [], 'standing': 'counted'}";

static JsonObject *
parse (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return rv_json_parse_object (json, -1, NULL);
}

static void
test_round_trip (gconstpointer text)
{
  g_autoptr (JsonObject) stored = parse (text);
  g_autoptr (RvDecision) decision = rv_decision_from_json (stored);
  g_autoptr (JsonObject) written = rv_decision_to_json (decision);
  g_autofree char *before = rv_json_print_object (stored, FALSE);
  g_autofree char *after = rv_json_print_object (written, FALSE);

  g_assert_cmpstr (after, ==, before);
}

static void
test_checks (void)
{
  g_autoptr (JsonObject) stored = parse (by_agent);
  g_autoptr (RvDecision) decision = rv_decision_from_json (stored);
  const RvAuditAttempt *latest = rv_audit_get_latest (decision->audit);

  g_assert_cmpint (decision->standing, ==, RV_DECISION_RETURNED);
  g_assert_cmpint (decision->returned_by, ==, RV_CHECKER_SECOND_REVIEW);
  g_assert_cmpint (latest->verdict, ==, RV_VERDICT_BLOCKED);
  g_assert_true (rv_audit_attempt_fails (latest, RV_CRITERION_GROUNDEDNESS));
  g_assert_false (rv_audit_attempt_fails (latest, RV_CRITERION_RELEVANCE));
  g_assert_true (rv_decision_is_audited (decision));
  g_assert_false (rv_decision_is_reviewed (decision));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/decision/an-agents-is-written-as-it-was-read", by_agent, test_round_trip);
  g_test_add_data_func ("/decision/a-persons-is-written-as-it-was-read", by_person,
                        test_round_trip);
  g_test_add_func ("/decision/checks-judge-one-attempt", test_checks);
  return g_test_run ();
}
