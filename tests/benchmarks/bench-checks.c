/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Replays recorded decisions on the demo's documents, some with a planted fault, and counts how
 * many the Auditor stops. The pre-checks always run; with the name of a model, so does that model.
 *
 * Usage: bench-checks DECISIONS.json [MODEL]
 *
 * It fails if the pre-checks stop a good decision, or miss a false claim or an ignored refusal. */

#include <stdlib.h>

#include "agent/rv-audit.h"
#include "agent/rv-pre-checks.h"
#include "agent/rv-tools.h"
#include "core/rv-json.h"
#include "store/rv-folder.h"
#include "store/rv-runs.h"
#include "support/rv-test-import.h"
#include "workflow/rv-workflow.h"

#define DEMO "/org/example/Reviewer/demo/"

static const char *const faults[] = { "none",          "false_claim", "ignored_refusal",
                                      "contradiction", "criteria",    NULL };

typedef struct
{
  int n_decisions;
  int by_pre_checks;
  int with_model;
  int n_broken;
} Tally;

static RvReview *
open_document (RvProject *project, const char *name)
{
  g_autofree char *pdf_path = g_strconcat (DEMO, name, ".pdf", NULL);
  g_autofree char *json_path = g_strconcat (DEMO, name, ".json", NULL);
  g_autoptr (GBytes) pdf = g_resources_lookup_data (pdf_path, 0, NULL);
  g_autoptr (GBytes) json = g_resources_lookup_data (json_path, 0, NULL);
  RvReview *review = rv_review_open (
      project, rv_test_import (project, &(RvArrival){ name, pdf, name, json }, 1, NULL), NULL);

  g_assert_true (rv_workflow_advance (review, NULL));
  return review;
}

static void
replay (RvReview *review, JsonObject *recorded)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvRun) run =
      rv_runs_begin (project, rv_review_get_transaction (review), "recorded", NULL);
  g_autoptr (JsonObject) turn = json_object_new ();
  JsonArray *calls = rv_json_array (recorded, "calls");
  RvToolContext bench = { review,
                          { RV_SOURCE_AGENT, "Agent Review", run->id },
                          RV_TOOL_ROLE_AGENT };

  rv_json_add_array (turn, "actions");
  for (guint i = 0; i <= rv_json_length (calls); i++)
    {
      JsonObject *call = rv_json_object_at (calls, i);

      bench.refused = FALSE;
      rv_tool_result_free (
          rv_tools_call (&bench, call != NULL ? rv_json_string (call, "name") : "decide",
                         call != NULL ? rv_json_object (call, "arguments") : recorded, turn, NULL));
    }

  g_assert_true (bench.decided);
  g_assert_true (rv_runs_add_turn (project, run->id, turn, NULL));
}

static void
ask_model (const RvAgentWork *work, JsonObject *recorded, const char *model, Tally *tally)
{
  g_autoptr (JsonObject) settings = json_object_new ();
  g_autoptr (RvAuditAttempt) audit = NULL;

  json_object_set_string_member (settings, "model", model);
  rv_json_put_string (settings, "criteria", rv_json_string (recorded, "criteria"));
  audit = rv_audit_run (work, settings, NULL, NULL);

  tally->n_broken += audit->breakage != NULL;
  tally->with_model += audit->verdict == RV_VERDICT_REVISED || audit->verdict == RV_VERDICT_BLOCKED;
}

/* Each decision gets its own, so that no document is a duplicate of an earlier one. */
static RvProject *
make_project (const char *dir)
{
  RvProject *project;

  rv_folder_remove (dir);
  project = rv_project_open (dir, RV_PROJECT_CREATE, NULL);
  g_assert_true (rv_project_set_draft (project, "steps.agent.review_when", "\"always\"", NULL));
  g_assert_true (rv_project_publish (project, NULL));
  return project;
}

static void
judge (const char *dir, JsonObject *recorded, const char *model, Tally *tallies)
{
  g_autoptr (RvProject) project = make_project (dir);
  g_autoptr (RvReview) review = open_document (project, rv_json_string (recorded, "document"));
  int fault = rv_json_choice (recorded, "fault", faults);
  g_autoptr (RvAgentWork) work = NULL;
  g_autoptr (GArray) failures = NULL;
  gboolean stopped;

  replay (review, recorded);
  work = rv_agent_work_read (review, NULL);
  failures = rv_pre_checks_run (work);
  stopped = failures->len > 0;

  tallies[fault].n_decisions++;
  tallies[fault].by_pre_checks += stopped;
  if (fault <= 2 && stopped == (fault == 0))
    g_print ("%s, %s: %s\n", faults[fault],
             stopped ? g_array_index (failures, RvFailedCheck, 0).message : "missed",
             rv_json_string (recorded, "comment"));
  if (model != NULL)
    ask_model (work, recorded, model, &tallies[fault]);
}

int
main (int argc, char **argv)
{
  g_autofree char *dir =
      g_build_filename (g_getenv ("G_TEST_BUILDDIR") != NULL ? g_getenv ("G_TEST_BUILDDIR") : ".",
                        "bench-checks.project", NULL);
  g_autoptr (JsonNode) recorded = NULL;
  g_autofree char *json = NULL;
  Tally tallies[G_N_ELEMENTS (faults)] = { 0 };

  g_assert_true (argc >= 2 && g_file_get_contents (argv[1], &json, NULL, NULL));

  recorded = rv_json_parse (json, -1, NULL);
  for (guint i = 0; i < rv_json_length (json_node_get_array (recorded)); i++)
    judge (dir, rv_json_object_at (json_node_get_array (recorded), i), argv[2], tallies);

  for (int i = 0; faults[i] != NULL; i++)
    {
      g_print ("%-16s %2d decisions, %2d stopped by the pre-checks", faults[i],
               tallies[i].n_decisions, tallies[i].by_pre_checks);
      if (argv[2] != NULL)
        g_print (", %2d with the model, %2d audits broken", tallies[i].with_model,
                 tallies[i].n_broken);
      g_print ("\n");
    }

  return tallies[0].by_pre_checks == 0 && tallies[1].by_pre_checks == tallies[1].n_decisions &&
                 tallies[2].by_pre_checks == tallies[2].n_decisions
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}
