/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Replays recorded decisions, some with a planted fault, and counts how many the Auditor stops. The
 * pre-checks always run; with the name of a model, so does that model.
 *
 * Usage: bench-checks DECISIONS.json [MODEL]
 *
 * A decision is about a "document" of decision-documents.json in the same folder, or about the
 * generated invoice with its "seed", whose extraction is true but for the values in "extracted".
 * There "{total}" stands for that value of the invoice, and "{other total}" for a decoy of its
 * kind.
 *
 * It fails if the pre-checks stop a good decision, or miss a false claim or an ignored refusal. */

#include <locale.h>
#include <stdlib.h>

#include "agent/rv-audit.h"
#include "agent/rv-pre-checks.h"
#include "agent/rv-tools.h"
#include "core/rv-json.h"
#include "generator/rv-generated-invoice.h"
#include "store/rv-folder.h"
#include "store/rv-runs.h"
#include "support/rv-fixture.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"
#include "workflow/rv-workflow.h"

#define TIMEOUT_MS 600000

static const char *const faults[] = {
  "none", "wrong_value", "false_claim", "ignored_refusal", "contradiction", "criteria", NULL
};

typedef struct
{
  int n_decisions;
  int by_pre_checks;
  int by_model;
  int by_either;
  int n_broken;
  gint64 input_tokens;
  gint64 output_tokens;
} Tally;

/* Takes @pdf. */
static RvReview *
open_document (RvProject *project, GBytes *pdf, JsonObject *extraction)
{
  g_autoptr (GBytes) owned = pdf;
  g_autofree char *text = rv_json_print_object (extraction, FALSE);
  g_autoptr (GBytes) json = g_bytes_new (text, strlen (text));
  RvReview *review = rv_review_open (
      project, rv_test_import (project, &(RvArrival){ "a.pdf", pdf, "a.json", json }, 1, NULL),
      NULL);

  g_assert_true (rv_workflow_advance (review, NULL));
  return review;
}

static void
fill_in (GString *text, const char *prefix, const char *name, const char *value)
{
  g_autofree char *placeholder = g_strdup_printf ("{%s%s}", prefix, name);
  g_autoptr (GString) escaped = g_string_new (value);

  g_string_replace (escaped, "\"", "\\\"", 0);
  g_string_replace (text, placeholder, escaped->str, 0);
}

static JsonObject *
fill_in_values (JsonObject *recorded, const RvGeneratedInvoice *invoice)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *json = rv_json_print_object (recorded, FALSE);

  g_string_assign (text, json);
  for (guint i = 0; i < invoice->fields->len; i++)
    {
      const RvPrintedValue *field = invoice->fields->pdata[i];

      fill_in (text, "", field->name, field->canonical);
      for (guint j = 0; j < invoice->decoys->len; j++)
        if (((RvPrintedValue *) invoice->decoys->pdata[j])->kind == field->kind)
          fill_in (text, "other ", field->name,
                   ((RvPrintedValue *) invoice->decoys->pdata[j])->canonical);
    }

  g_assert_false (g_regex_match_simple ("\\{[a-z]", text->str, 0, 0));
  return rv_json_parse_object (text->str, -1, NULL);
}

static void
replace_value (JsonObject *extracted, const char *name, JsonNode *value, gpointer fields)
{
  json_object_set_member (fields, name, json_node_copy (value));
}

/* Replaces @recorded by a copy with the invoice's values. */
static RvReview *
open_generated (RvProject *project, JsonObject **recorded)
{
  g_autoptr (JsonObject) pattern = *recorded;
  g_autoptr (RvGeneratedInvoice) invoice =
      rv_generated_invoice_new ((guint32) rv_json_int (pattern, "seed", 0));
  g_autoptr (JsonObject) extraction = rv_generated_invoice_to_truth (invoice);

  *recorded = fill_in_values (pattern, invoice);
  if (rv_json_object (*recorded, "extracted") != NULL)
    json_object_foreach_member (rv_json_object (*recorded, "extracted"), replace_value,
                                rv_json_object (extraction, "fields"));
  return open_document (project, g_bytes_ref (invoice->pdf), extraction);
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
      g_autoptr (RvToolResult) result = NULL;

      bench.refused = FALSE;
      result =
          rv_tools_call (&bench, call != NULL ? rv_json_string (call, "name") : "decide",
                         call != NULL ? rv_json_object (call, "arguments") : recorded, turn, NULL);
      if (result->refused)
        g_print ("  refused: %s\n", result->sentence);
    }

  g_assert_true (bench.decided);
  g_assert_true (rv_runs_add_turn (project, run->id, turn, NULL));
}

/* Returns whether the model itself finds fault, whatever the pre-checks found. */
static gboolean
ask_model (const RvAgentWork *work, JsonObject *recorded, const char *model, Tally *tally)
{
  g_autoptr (JsonObject) settings = json_object_new ();
  g_autoptr (RvAuditAttempt) audit = NULL;
  gboolean objects;

  json_object_set_string_member (settings, "model", model);
  json_object_set_int_member (settings, "timeout_ms", TIMEOUT_MS);
  rv_json_put_string (settings, "criteria", rv_json_string (recorded, "criteria"));
  audit = rv_audit_run (work, settings, NULL, NULL);

  objects = audit->failed_checks->len == 0 &&
            (audit->verdict == RV_VERDICT_REVISED || audit->verdict == RV_VERDICT_BLOCKED);
  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    objects |= rv_audit_attempt_fails (audit, criterion);

  tally->n_broken += audit->breakage != NULL;
  tally->input_tokens += audit->input_tokens;
  tally->output_tokens += audit->output_tokens;
  if (objects)
    g_print ("  the model: %s\n", audit->feedback);
  return objects;
}

/* Each decision gets its own, so that no document is a duplicate of an earlier one. */
static RvProject *
make_project (const char *dir)
{
  RvProject *project;

  rv_folder_remove (dir);
  project = rv_project_open (dir, RV_PROJECT_CREATE, NULL);
  g_assert_true (rv_project_set_draft (project, "steps.agent.review_when", "\"always\"", NULL));

  /* The gate would refuse most wrong values before the Auditor saw them. */
  g_assert_true (rv_project_set_draft (project, "steps.agent.trust_unproven", "true", NULL));
  rv_test_forgo_ocr (project);
  g_assert_true (rv_project_publish (project, NULL));
  return project;
}

static void
judge (const char *dir, JsonObject *documents, JsonObject *entry, const char *model, Tally *tallies)
{
  g_autoptr (RvProject) project = make_project (dir);
  g_autoptr (JsonObject) recorded = json_object_ref (entry);
  const char *name = rv_json_string (entry, "document");
  JsonObject *document = name != NULL ? rv_json_object (documents, name) : NULL;
  g_autoptr (RvReview) review =
      document != NULL
          ? open_document (project, rv_test_pdf_from_lines (rv_json_string (document, "lines")),
                           rv_json_object (document, "extraction"))
          : open_generated (project, &recorded);
  Tally *tally = &tallies[rv_json_choice (recorded, "fault", faults)];
  g_autoptr (RvAgentWork) work = NULL;
  g_autoptr (GArray) failures = NULL;
  gboolean objects;

  g_print ("%s, %s: %s\n", rv_json_string (recorded, "fault"), rv_json_string (recorded, "action"),
           rv_json_string (recorded, "comment"));
  replay (review, recorded);
  work = rv_agent_work_read (review, NULL);
  failures = rv_pre_checks_run (work);
  if (failures->len > 0)
    g_print ("  a pre-check: %s\n", g_array_index (failures, RvFailedCheck, 0).message);
  objects = model != NULL && ask_model (work, recorded, model, tally);

  tally->n_decisions++;
  tally->by_pre_checks += failures->len > 0;
  tally->by_model += objects;
  tally->by_either += objects || failures->len > 0;
}

static JsonNode *
read_json (const char *path)
{
  g_autofree char *json = NULL;

  g_assert_true (g_file_get_contents (path, &json, NULL, NULL));
  return rv_json_parse (json, -1, NULL);
}

static void
print_tallies (const Tally *tallies, gboolean with_model)
{
  for (int i = 0; faults[i] != NULL; i++)
    {
      const Tally *tally = &tallies[i];

      g_print ("%-16s %2d decisions, %2d stopped by the pre-checks", faults[i], tally->n_decisions,
               tally->by_pre_checks);
      if (with_model)
        g_print (", %2d by the model, %2d by either, %2d audits broken, %d tokens in and %d out",
                 tally->by_model, tally->by_either, tally->n_broken, (int) tally->input_tokens,
                 (int) tally->output_tokens);
      g_print ("\n");
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *dir =
      g_build_filename (g_getenv ("G_TEST_BUILDDIR") != NULL ? g_getenv ("G_TEST_BUILDDIR") : ".",
                        "bench-checks.project", NULL);
  g_autofree char *folder = argc >= 2 ? g_path_get_dirname (argv[1]) : NULL;
  g_autofree char *path = g_build_filename (folder, "decision-documents.json", NULL);
  g_autoptr (JsonNode) recorded = NULL;
  g_autoptr (JsonNode) documents = NULL;
  Tally tallies[G_N_ELEMENTS (faults)] = { 0 };

  g_assert_cmpint (argc, >=, 2);
  (void) setlocale (LC_CTYPE, "");

  recorded = read_json (argv[1]);
  documents = read_json (path);
  for (guint i = 0; i < rv_json_length (json_node_get_array (recorded)); i++)
    judge (dir, json_node_get_object (documents),
           rv_json_object_at (json_node_get_array (recorded), i), argv[2], tallies);

  print_tallies (tallies, argv[2] != NULL);
  return tallies[0].by_pre_checks == 0 && tallies[2].by_pre_checks == tallies[2].n_decisions &&
                 tallies[3].by_pre_checks == tallies[3].n_decisions
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}
