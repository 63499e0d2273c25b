/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What an outside agent can see and do with its key, and when its claim ends. */

#include <glib/gstdio.h>

#include "rv-claims-fixture.h"
#include "server/rv-service.h"
#include "store/rv-claims.h"

static void
test_review_moves_on_and_leaves_no_run (Fixture *f, gconstpointer data)
{
  g_autoptr (JsonArray) left = NULL;

  rv_fixture_set (f->project, "steps.agent.instructions", "'Mind the tax.'");
  import (f);

  call (f->ada, "list_work", 0, "");
  assert_data (f->ada, "transactions",
               "[{\"id\":1,\"step\":\"agent\",\"step_title\":\"Agent Review\"}]");
  call (f->ada, "claim", 0, "");
  assert_data (f->ada, "transaction", "1");
  assert_shows (f, 1, "claimed_by", "Ada");

  call (f->ada, "get_review", 1, "");
  assert_data (f->ada, "instructions", "Mind the tax.");
  rv_assert_contains (rv_test_client_get_data (f->ada, "candidates"),
                      "\"field\":\"total\",\"value\":\"119.00\"");
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), "cannot be accepted");
  call (f->ada, "set_field", 1, MEND);
  assert_data (f->ada, "open", "[]");
  call (f->ada, "decide", 1, ACCEPT);
  assert_data (f->ada, "outcome", "counted");

  assert_shows (f, 1, "state", "exported");
  assert_shows (f, 1, "claimed_by", NULL);
  assert_shows (f, 1, "runs.#", "0");
  assert_shows (f, 1, "decisions.0.comment", "Corrected the total.");
  assert_shows (f, 1, "decisions.0.findings.0.changes.0.new", "119.00");
  assert_shows (f, 1, "documents.0.fields.total.author", "Agent Review");
  rv_assert_refused (call (f->ada, "get_review", 1, ""), NO_CLAIM);

  left = rv_db_query (rv_project_get_db (f->project->project), NULL,
                      "SELECT visit FROM outside_calls UNION SELECT visit FROM claims", "");
  g_assert_cmpuint (json_array_get_length (left), ==, 0);
}

/* Every tool gets arguments that would do, had the key a claim. */
static char *
try_every_tool (RvTestClient *client, gint64 id)
{
  g_autoptr (GPtrArray) tools = rv_tools_list (RV_TOOL_ROLE_OUTSIDE_AGENT);
  GString *answers = g_string_new (NULL);

  for (guint i = 0; i < tools->len; i++)
    {
      const RvTool *tool = tools->pdata[i];
      const char *answer;

      if (rv_tool_get_transaction (tool) == NULL)
        continue;

      answer =
          call (client, tool->name, id,
                MEND ", " REJECT ", 'page': 1, 'query': 'Total', 'catalog': 'vendors', "
                     "'table': 'line_items', 'row': 1, 'values': {}, 'issue': 'net_plus_tax', "
                     "'outcome': 'noted', 'name': 'n', 'topic': 't', 'line': 'l', 'text': 't'");
      rv_assert_refused (answer, "ransaction");
      g_string_append (answers, rv_test_client_get (client, "result"));
    }
  return g_string_free (answers, FALSE);
}

static void
test_what_is_not_claimed_is_as_if_it_were_not_there (Fixture *f, gconstpointer data)
{
  g_autofree char *missing = try_every_tool (f->bob, 99);
  gint64 ids[5];

  claim_and_mend (f->ada, ids[0] = import (f));
  take_over (f, ids[1] = import (f));
  claim_and_mend (f->ada, ids[2] = import (f));
  call (f->ada, "decide", ids[2], ACCEPT);
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  ids[3] = import (f);
  rv_fixture_set (f->project, "steps.agent.runner", "'built_in'");
  ids[4] = import (f);

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_autofree char *before = rv_json_print_object (rv_fixture_show (f->project, ids[i]), FALSE);
      g_autofree char *answers = try_every_tool (f->bob, ids[i]);
      g_autofree char *after = rv_json_print_object (rv_fixture_show (f->project, ids[i]), FALSE);

      g_assert_cmpstr (answers, ==, missing);
      g_assert_cmpstr (after, ==, before);
    }

  call (f->bob, "list_work", 0, "");
  assert_data (f->bob, "answer", "Waiting: nothing.\nClaimed by this key: nothing.");
  rv_assert_refused (call (f->bob, "claim", 0, ""), "No transaction is waiting");
}

static void
test_a_claim_opens_one_transaction_only (Fixture *f, gconstpointer data)
{
  import (f);
  import (f);
  call (f->ada, "claim", 1, "");
  call (f->ada, "get_review", 1, "");

  rv_assert_refused (call (f->ada, "get_review", 2, ""), NO_CLAIM);
  rv_assert_refused (call (f->ada, "set_field", 2, MEND), NO_CLAIM);
  rv_assert_refused (call (f->ada, "get_review", 0, ""), "“transaction” is missing");
  rv_assert_refused (call (f->ada, "claim", 0, "'transaction': 0"), "not waiting");
  rv_assert_refused (call (f->ada, "claim", 1, ""), "claimed it already");

  call (f->ada, "list_work", 0, "");
  assert_data (f->ada, "answer", "Waiting: 2.\nClaimed by this key: 1.");
  for (guint i = 0; i < 3; i++)
    {
      g_assert_null (call (
          f->ada, (const char *[]){ "submit_audit", "read_setting", "submit_fields" }[i], 1, ""));
      g_assert_cmpstr (rv_test_client_get (f->ada, "error.code"), ==, "-32602");
    }
}

static void
test_a_step_admits_the_keys_that_it_lists_now (Fixture *f, gconstpointer data)
{
  g_autofree char *missing = try_every_tool (f->bob, 99);
  g_autofree char *unlisted = NULL;

  import (f);
  import (f);
  call (f->bob, "claim", 2, "");
  rv_fixture_set (f->project, "steps.agent.keys", "['ada']");

  for (gint64 id = 1; id <= 2; id++)
    {
      g_free (unlisted);
      unlisted = try_every_tool (f->bob, id);
      g_assert_cmpstr (unlisted, ==, missing);
    }
  call (f->bob, "list_work", 0, "");
  assert_data (f->bob, "answer", "Waiting: nothing.\nClaimed by this key: nothing.");
  claim_and_mend (f->ada, 1);
}

static void
test_only_the_catalogs_of_the_step_can_be_searched (Fixture *f, gconstpointer data)
{
  rv_fixture_add_catalog (f->project, "vendors", "name\nHollowmere Tools Ltd\n");
  rv_fixture_add_catalog (f->project, "salaries", "name\nHollowmere Holdings\n");
  import (f);
  rv_fixture_set (f->project, "steps.agent.catalogs", "['vendors']");
  import (f);

  for (gint64 id = 1; id <= 2; id++)
    {
      g_autofree char *missing = NULL;

      call (f->ada, "claim", id, "");
      missing = g_strdup (call (f->ada, "search_catalog", id, "'catalog': 'none', 'query': 'H'"));
      rv_assert_refused (missing, "This step");
      g_assert_cmpstr (call (f->ada, "search_catalog", id, "'catalog': 'salaries', 'query': 'H'"),
                       ==, missing);
    }

  call (f->ada, "search_catalog", 2, "'catalog': 'vendors', 'query': 'Hollowmere'");
  rv_assert_contains (rv_test_client_get_data (f->ada, "rows"), "Hollowmere Tools Ltd");

  /* Asking for a tool that it was shown is no wrong argument. */
  call (f->ada, "decide", 1, REJECT);
  assert_data (f->ada, "audit.failed_checks", "[]");
}

static void
test_a_lapsed_claim_goes_to_the_next (Fixture *f, gconstpointer data)
{
  import (f);
  call (f->ada, "claim", 1, "");

  pass_minutes (f, 9);
  rv_assert_refused (call (f->ada, "set_field", 1, "'field': 'total'"), "is missing");
  pass_minutes (f, 9);
  rv_assert_refused (call (f->bob, "claim", 1, ""), "not waiting");

  pass_minutes (f, 1);
  rv_assert_refused (call (f->ada, "set_field", 1, MEND), NO_CLAIM);
  claim_and_mend (f->bob, 1);
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), NO_CLAIM);
  rv_assert_refused (call (f->ada, "release", 1, ""), NO_CLAIM);

  call (f->bob, "decide", 1, ACCEPT);
  assert_data (f->bob, "audit.failed_checks", "[]");
  assert_shows (f, 1, "state", "exported");
  rv_assert_contains (rv_fixture_get (f->project, 1, "activity"), "The claim of “Ada” lapsed.");
}

static void
test_the_workflow_ends_lapsed_claims_and_overdue_waits (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.agent.claim_minutes", "2");
  import (f);
  call (f->ada, "claim", 1, "");
  pass_minutes (f, 2);
  rv_fixture_run (f->project);
  assert_shows (f, 1, "claimed_by", NULL);

  pass_minutes (f, 57);
  claim_and_mend (f->ada, 1);
  g_assert_true (rv_db_run (rv_project_get_db (f->project->project), NULL,
                            "UPDATE visits SET entered_at = entered_at - 120", ""));
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), NO_CLAIM);

  /* A server that starts does what nobody else has. */
  rv_test_client_free (rv_test_client_new (f->project, "Cleo"));
  assert_shows (f, 1, "state", "failed");
  assert_shows (f, 1, "reason", "No agent decided within 60 minutes.");
}

static void
test_a_revoked_key_is_shut_out_at_once (Fixture *f, gconstpointer data)
{
  g_autoptr (RvTestClient) wrong = rv_test_client_greet (rv_test_client_open (f->project, "rvk_0"));
  g_autoptr (RvTestClient) again = NULL;

  rv_fixture_set (f->project, "steps.agent.keys", "['Ada']");
  claim_and_mend (f->ada, import (f));
  g_assert_true (rv_integration_keys_revoke (f->project->project, "ada", NULL));
  assert_shows (f, 1, "claimed_by", NULL);

  rv_assert_refused (call (wrong, "list_work", 0, ""), "key of this project is needed");
  g_assert_cmpstr (call (f->ada, "decide", 1, ACCEPT), ==, call (wrong, "decide", 1, ACCEPT));

  again = rv_test_client_new (f->project, "Ada");
  rv_assert_refused (call (again, "get_review", 1, ""), NO_CLAIM);
  rv_assert_contains (call (again, "claim", 1, ""), "is yours");
  rv_assert_refused (call (f->ada, "get_review", 1, ""), "key of this project is needed");
}

static void
test_a_claim_ends_with_its_visit (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReview) review = rv_review_open (f->project->project, import (f), NULL);

  claim_and_mend (f->ada, 1);
  g_assert_true (
      rv_workflow_rerun (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, "agent", NULL));
  rv_fixture_advance (f->project);
  rv_assert_refused (call (f->ada, "get_review", 1, ""), NO_CLAIM);

  claim_and_mend (f->ada, 1);
  take_over (f, 1);
  rv_assert_refused (call (f->ada, "decide", 1, ACCEPT), NO_CLAIM);
  assert_shows (f, 1, "state", "waiting_for_person");
  assert_shows (f, 1, "claimed_by", NULL);
}

static void
test_mcp_leaves_other_work_alone (Fixture *f, gconstpointer data)
{
  import (f);
  pass_minutes (f, 61);
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  import (f);

  rv_test_client_free (rv_test_client_new (f->project, "Cleo"));
  assert_shows (f, 1, "state", "exported");
  assert_shows (f, 2, "state", "waiting_for_agent");
}

static void
test_mcp_ends_without_waiting_for_a_later_agent (Fixture *f, gconstpointer data)
{
  f->checker = rv_test_add_model ("agent");
  rv_script_server_add_text (f->checker, "Let me see.");
  rv_script_server_hold_last (f->checker, RV_SCRIPT_HOLD_START);
  rv_fixture_set (f->project, "steps.agent.auditor.enabled", "false");
  rv_fixture_set (f->project, "steps.again",
                  "{'type': 'agent', 'runner': 'built_in', 'review_when': 'always', "
                  "'exits': {'approved': 'human', 'rejected': 'human'}}");
  rv_fixture_set (f->project, "steps.agent.exits.approved", "'again'");
  claim_and_mend (f->ada, import (f));
  call (f->ada, "decide", 1, ACCEPT);
  rv_script_server_wait_for_requests (f->checker, 1);

  g_clear_pointer (&f->ada, rv_test_client_free);
  assert_shows (f, 1, "state", "waiting_for_agent");
}

static void
test_a_list_of_unknown_keys_is_named_as_the_cause (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.agent.keys", "['Adda']");
  import (f);
  pass_minutes (f, 61);
  rv_fixture_run (f->project);
  assert_shows (f, 1, "reason",
                "No agent decided within 60 minutes. There is no key named “Adda”.");

  rv_fixture_set (f->project, "steps.agent.keys", "['Adda', 'bob']");
  import (f);
  pass_minutes (f, 61);
  rv_fixture_run (f->project);
  assert_shows (f, 2, "reason", "No agent decided within 60 minutes.");
}

static void
test_later_steps_need_nobody_else (Fixture *f, gconstpointer data)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "out", NULL);
  g_autofree char *setting = g_strdup_printf ("'%s'", folder);
  g_autoptr (GDir) dir = NULL;

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  rv_fixture_set (f->project, "steps.export.folder", setting);
  rv_fixture_set (f->project, "steps.again",
                  "{'type': 'agent', 'runner': 'page_check', 'review_when': 'always', "
                  "'exits': {'approved': 'human', 'rejected': 'human'}}");
  rv_fixture_set (f->project, "steps.agent.exits.approved", "'again'");
  claim_and_mend (f->ada, import (f));
  call (f->ada, "decide", 1, ACCEPT);

  g_clear_pointer (&f->ada, rv_test_client_free);
  assert_shows (f, 1, "state", "exported");
  dir = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (g_dir_read_name (dir));
}

static void
test_calls_on_one_transaction_are_limited (Fixture *f, gconstpointer data)
{
  g_autofree char *padding = g_strnfill (RV_SERVICE_MAX_MESSAGE - 1000, 'x');
  g_autofree char *arguments = g_strdup_printf ("'query': 'Total', 'padding': '%s'", padding);

  call (f->ada, "claim", import (f), "");
  for (int i = 0; i < 17; i++)
    rv_assert_contains (call (f->ada, "search_text", 1, arguments), "lines match");

  rv_assert_refused (call (f->ada, "set_field", 1, MEND), "limit of 2000 calls or 16 MB");
  rv_assert_contains (call (f->ada, "release", 1, ""), "Released");
  claim_and_mend (f->bob, 1);
}

static void
test_a_key_is_held_to_its_rate (Fixture *f, gconstpointer data)
{
  g_autoptr (RvService) service = rv_service_new (rv_project_get_dir (f->project->project));
  g_autoptr (GPtrArray) under_way =
      g_ptr_array_new_with_free_func ((GDestroyNotify) rv_caller_free);
  g_autoptr (GError) error = NULL;
  RvCaller *caller;
  int n_admitted = 0;

  while ((caller = rv_service_admit (service, f->ada->secret, NULL)) != NULL)
    g_ptr_array_add (under_way, caller);
  g_assert_cmpuint (under_way->len, ==, RV_SERVICE_MAX_AT_ONCE);

  for (; (caller = rv_service_admit (service, f->bob->secret, &error)) != NULL; n_admitted++)
    rv_caller_free (caller);
  g_assert_cmpint (n_admitted, >=, RV_SERVICE_BURST);
  rv_assert_contains (error->message, "200 requests a second");

  g_usleep (2 * G_USEC_PER_SEC / RV_SERVICE_RATE);
  g_ptr_array_add (under_way, rv_service_admit (service, f->bob->secret, NULL));
  g_assert_nonnull (under_way->pdata[under_way->len - 1]);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/claims/review-moves-on-and-leaves-no-run", test_review_moves_on_and_leaves_no_run);
  add_test ("/claims/what-is-not-claimed-is-as-if-it-were-not-there",
            test_what_is_not_claimed_is_as_if_it_were_not_there);
  add_test ("/claims/a-claim-opens-one-transaction-only", test_a_claim_opens_one_transaction_only);
  add_test ("/claims/a-step-admits-the-keys-that-it-lists-now",
            test_a_step_admits_the_keys_that_it_lists_now);
  add_test ("/claims/only-the-catalogs-of-the-step-can-be-searched",
            test_only_the_catalogs_of_the_step_can_be_searched);
  add_test ("/claims/a-lapsed-claim-goes-to-the-next", test_a_lapsed_claim_goes_to_the_next);
  add_test ("/claims/the-workflow-ends-lapsed-claims-and-overdue-waits",
            test_the_workflow_ends_lapsed_claims_and_overdue_waits);
  add_test ("/claims/a-revoked-key-is-shut-out-at-once", test_a_revoked_key_is_shut_out_at_once);
  add_test ("/claims/a-claim-ends-with-its-visit", test_a_claim_ends_with_its_visit);
  add_test ("/claims/mcp-leaves-other-work-alone", test_mcp_leaves_other_work_alone);
  add_test ("/claims/mcp-ends-without-waiting-for-a-later-agent",
            test_mcp_ends_without_waiting_for_a_later_agent);
  add_test ("/claims/a-list-of-unknown-keys-is-named-as-the-cause",
            test_a_list_of_unknown_keys_is_named_as_the_cause);
  add_test ("/claims/later-steps-need-nobody-else", test_later_steps_need_nobody_else);
  add_test ("/claims/calls-on-one-transaction-are-limited",
            test_calls_on_one_transaction_are_limited);
  add_test ("/claims/a-key-is-held-to-its-rate", test_a_key_is_held_to_its_rate);
  return g_test_run ();
}
