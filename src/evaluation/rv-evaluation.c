/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-evaluation.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "evaluation/rv-cases.h"
#include "evaluation/rv-score.h"
#include "exchange/rv-extraction.h"
#include "exchange/rv-intake.h"
#include "llm/rv-models.h"
#include "store/rv-transactions.h"
#include "store/rv-trial-cases.h"
#include "store/rv-trial.h"
#include "workflow/rv-stand-in.h"
#include "workflow/rv-workflow.h"

#define PREFIX "evaluation-"
#define HEADING_PROPERTY "evaluation"

static char *
get_name (gint64 id)
{
  return g_strdup_printf (PREFIX "%" G_GINT64_FORMAT, id);
}

char *
rv_evaluation_get_dir (RvProject *owner, gint64 id)
{
  g_autofree char *name = get_name (id);

  return rv_trial_get_dir (owner, name);
}

static gint64
find_last_id (RvProject *owner)
{
  g_autofree char *dir = rv_trial_get_dir (owner, NULL);
  g_autoptr (GDir) folder = g_dir_open (dir, 0, NULL);
  const char *name;
  gint64 last = 0;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (g_str_has_prefix (name, PREFIX))
      last = MAX (last, g_ascii_strtoll (name + strlen (PREFIX), NULL, 10));
  return last;
}

static JsonObject *
load_heading (RvProject *trial)
{
  g_autofree char *json = rv_project_get_property (trial, HEADING_PROPERTY);

  return json != NULL ? rv_json_parse_object (json, -1, NULL) : NULL;
}

static gboolean
save_heading (RvProject *trial, JsonObject *heading, GError **error)
{
  g_autofree char *json = rv_json_print_object (heading, FALSE);

  return rv_project_set_property (trial, HEADING_PROPERTY, json, error);
}

static gboolean
fail_to_find (gint64 id, GError **error)
{
  return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no evaluation %d."),
                  (int) CLAMP (id, 0, G_MAXINT));
}

/* An evaluation whose preparation was interrupted is not found, since it lacks the heading, which
 * is stored last. */
static RvProject *
open_trial (RvProject *owner, gint64 id, GError **error)
{
  g_autofree char *dir = rv_evaluation_get_dir (owner, id);
  g_autoptr (RvProject) trial = NULL;
  g_autoptr (JsonObject) heading = NULL;

  if (rv_project_exists (dir) &&
      (trial = rv_project_open (dir, RV_PROJECT_EXISTING, error)) == NULL)
    return NULL;

  heading = trial != NULL ? load_heading (trial) : NULL;
  if (heading != NULL)
    return g_steal_pointer (&trial);
  fail_to_find (id, error);
  return NULL;
}

static gboolean
override (RvProject *trial, const RvStep *step, const char *key, const char *json, GError **error)
{
  g_autofree char *path = g_strdup_printf ("steps.%s.%s", step->id, key);

  return rv_project_set_draft (trial, path, json, error);
}

static gboolean
override_text (RvProject *trial, const RvStep *step, const char *key, const char *text,
               GError **error)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);
  g_autofree char *json = rv_json_print (node, FALSE);

  return override (trial, step, key, json, error);
}

static gboolean
vary_step (RvProject *trial, const RvStep *step, const RvEvaluationPlan *plan, GError **error)
{
  const char *runner = plan->runner == NULL && plan->model != NULL ? "built_in" : plan->runner;
  gboolean audits = g_strcmp0 (plan->auditor, "off") != 0;
  g_autoptr (RvModel) usual = rv_models_find (NULL, NULL);
  const char *model = plan->model;

  if (step->type == RV_STEP_EXTRACT && runner != NULL && !g_str_equal (runner, "built_in"))
    return override_text (trial, step, "runner", "labels", error);
  if (g_strcmp0 (runner, "rules") == 0)
    return override (trial, step, "enabled", "false", error);

  /* The default model is stored by name, so that a resumed evaluation uses the same model even if
   * the default has changed. */
  if (model == NULL && rv_step_get_string (step, "model") == NULL && usual != NULL)
    model = usual->name;

  return (runner == NULL || override_text (trial, step, "runner", runner, error)) &&
         (model == NULL || override_text (trial, step, "model", model, error)) &&
         (plan->auditor == NULL || step->type == RV_STEP_EXTRACT ||
          (override (trial, step, "auditor.enabled", audits ? "true" : "false", error) &&
           (!audits || override_text (trial, step, "auditor.mode", plan->auditor, error))));
}

/* Returns who reviews at @step, in words for a person, or NULL if nobody can. */
static char *
name_reviewer (const RvStep *step, const RvEvaluationPlan *plan, GError **error)
{
  g_autoptr (RvModel) model = NULL;

  if (rv_step_is (step, "runner", "page_check") ||
      (plan->runner == NULL && rv_stand_in_applies (step)))
    return g_strdup (_ ("Page check"));

  if (rv_step_is (step, "runner", "external"))
    g_set_error_literal (error, RV_ERROR, RV_ERROR_REFUSED,
                         _ ("An outside agent cannot be evaluated."));
  else
    model = rv_models_find (rv_step_get_string (step, "model"), error);
  return model != NULL ? g_strdup (model->name) : NULL;
}

/* Names each different reviewer once. Only the first step's must be able to work, since no case may
 * reach the others. */
static char *
name_reviewers (const RvConfig *config, const RvEvaluationPlan *plan, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < config->steps->len; i++)
    {
      const RvStep *step = config->steps->pdata[i];
      g_autofree char *name = NULL;

      if (step->type != RV_STEP_AGENT || !rv_step_get_boolean (step, "enabled"))
        continue;

      name = name_reviewer (step, plan, names->len == 0 ? error : NULL);
      if (name == NULL && names->len == 0)
        return NULL;
      if (name != NULL && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  if (names->len == 0)
    return g_strdup (_ ("Rules only"));

  g_ptr_array_add (names, NULL);
  return g_strjoinv (" + ", (char **) names->pdata);
}

static RvConfig *
vary (RvProject *trial, const RvConfig *base, const RvEvaluationPlan *plan, GError **error)
{
  for (guint i = 0; i < base->steps->len; i++)
    {
      const RvStep *step = base->steps->pdata[i];

      if ((step->type == RV_STEP_AGENT || (step->type == RV_STEP_EXTRACT && plan->extracts)) &&
          !vary_step (trial, step, plan, error))
        return NULL;
    }
  return rv_project_publish (trial, error) ? rv_project_get_config (trial, 0, error) : NULL;
}

static JsonObject *
describe_case (const RvCase *given, const RvConfig *config, guint pass, GError **error)
{
  g_autoptr (RvTruth) truth = rv_truth_read (given->truth, config, error);
  g_autoptr (RvDocument) extracted = NULL;
  JsonObject *entry;

  if (truth != NULL)
    extracted = given->extraction != NULL ? rv_extraction_read (given->extraction, config, error)
                                          : rv_document_new (truth->document->klass);
  if (extracted == NULL)
    return NULL;

  entry = json_object_new ();
  json_object_set_string_member (entry, "name", given->name);
  json_object_set_string_member (entry, "kind", given->kind);
  json_object_set_int_member (entry, "pass", pass);
  json_object_set_int_member (entry, "values", rv_truth_count_values (truth));
  json_object_set_object_member (entry, "wrong_before", rv_truth_compare (truth, extracted));
  return entry;
}

static gboolean
add_case (RvProject *trial, const RvCase *given, const RvConfig *config, guint pass,
          GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (given->pdf);
  g_autofree char *name = g_filename_display_basename (given->pdf);
  g_autofree char *extraction_name = g_strconcat (given->name, ".json", NULL);
  g_autoptr (GBytes) pdf = rv_import_load (file, RV_IMPORT_MAX_PDF_MEGABYTES, cancellable, error);
  RvArrival arrival = { name, pdf, extraction_name, given->extraction };
  g_autoptr (RvImport) import =
      pdf != NULL ? rv_import_read (trial, &arrival, 1, TRUE, error) : NULL;
  g_autoptr (JsonObject) entry = import != NULL ? describe_case (given, config, pass, error) : NULL;
  g_autoptr (RvBatch) batch = entry != NULL ? rv_project_begin (trial, error) : NULL;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 id;

  if (batch == NULL || !rv_import_store (import, ids, error))
    return FALSE;

  id = g_array_index (ids, gint64, 0);
  json_object_set_int_member (entry, "transaction", id);
  return rv_trial_cases_add (trial, id, entry, given->truth, error) &&
         rv_batch_commit (batch, error);
}

/* Each case has a batch of its own, so that no file is read under the write lock. The trial is not
 * an evaluation until it has its heading, which is stored last. */
static gboolean
fill (RvProject *trial, const RvConfig *base, const RvEvaluationPlan *plan, GPtrArray *cases,
      JsonObject *heading, GCancellable *cancellable, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (trial, error);
  g_autoptr (RvConfig) config = batch != NULL ? vary (trial, base, plan, error) : NULL;
  g_autofree char *reviewer = config != NULL ? name_reviewers (config, plan, error) : NULL;

  if (reviewer == NULL || !rv_batch_commit (batch, error))
    return FALSE;

  for (guint pass = 1; pass <= MAX (plan->passes, 1); pass++)
    for (guint i = 0; i < cases->len; i++)
      if (!add_case (trial, cases->pdata[i], config, pass, cancellable, error))
        return FALSE;

  json_object_set_string_member (heading, "reviewer", reviewer);
  rv_json_put_flag (heading, "stands_in", rv_stand_in_is_in_use (trial));
  return save_heading (trial, heading, error);
}

static void
digest_bytes (GChecksum *checksum, GBytes *bytes)
{
  g_checksum_update (checksum, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

/* The heading has a fingerprint, which is the same for the same plan, configuration and cases. */
static JsonObject *
write_heading (RvProject *owner, const RvEvaluationPlan *plan, const RvConfig *base,
               GPtrArray *cases)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_utc (rv_project_now (owner));
  g_autofree char *time = g_date_time_format_iso8601 (now);
  g_autofree char *path = g_canonicalize_filename (plan->set, NULL);
  g_autofree char *set = g_filename_display_name (path);
  g_autofree char *settings = rv_json_print_object (base->settings, FALSE);
  g_autoptr (RvModel) usual = plan->model == NULL ? rv_models_find (NULL, NULL) : NULL;
  g_autofree char *asked = NULL;
  JsonObject *heading = json_object_new ();

  json_object_set_string_member (heading, "set", set);
  json_object_set_string_member (heading, "configuration", plan->published ? "published" : "draft");
  rv_json_put_string (heading, "runner", plan->runner);
  rv_json_put_string (heading, "model", plan->model);
  rv_json_put_string (heading, "auditor", plan->auditor);
  rv_json_put_flag (heading, "extracts", plan->extracts);
  json_object_set_int_member (heading, "n_passes", MAX (plan->passes, 1));
  json_object_set_int_member (heading, "n_cases", (gint64) MAX (plan->passes, 1) * cases->len);

  asked = rv_json_print_object (heading, FALSE);
  g_checksum_update (checksum, (const guchar *) asked, -1);
  g_checksum_update (checksum, (const guchar *) settings, -1);
  g_checksum_update (checksum, (const guchar *) (usual != NULL ? usual->name : ""), -1);
  for (guint i = 0; i < cases->len; i++)
    {
      digest_bytes (checksum, ((RvCase *) cases->pdata[i])->truth);
      if (!plan->extracts)
        digest_bytes (checksum, ((RvCase *) cases->pdata[i])->extraction);
    }
  json_object_set_string_member (heading, "fingerprint", g_checksum_get_string (checksum));
  json_object_set_string_member (heading, "created_at", time);
  return heading;
}

static gint64
find_unfinished (RvProject *owner, JsonObject *heading)
{
  g_autoptr (JsonArray) all = rv_evaluations_list (owner);

  for (guint i = 0; i < rv_json_length (all); i++)
    {
      JsonObject *other = rv_json_object_at (all, i);

      if (!rv_json_boolean (other, "finished", FALSE) &&
          g_strcmp0 (rv_json_string (other, "fingerprint"),
                     rv_json_string (heading, "fingerprint")) == 0)
        return rv_json_int (other, "id", 0);
    }
  return 0;
}

/* Creating the folder reserves the number, in case two programs start at once. */
static gint64
reserve_id (RvProject *owner)
{
  g_autofree char *trials = rv_trial_get_dir (owner, NULL);

  g_mkdir_with_parents (trials, 0700);
  for (gint64 id = find_last_id (owner) + 1;; id++)
    {
      g_autofree char *dir = rv_evaluation_get_dir (owner, id);

      if (g_mkdir (dir, 0700) == 0 || !g_file_test (dir, G_FILE_TEST_EXISTS))
        return id;
    }
}

gint64
rv_evaluation_prepare (RvProject *owner, const RvEvaluationPlan *plan, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GRand) dice = NULL;
  g_autoptr (RvConfig) base = NULL;
  g_autoptr (GPtrArray) cases = NULL;
  g_autoptr (JsonObject) heading = NULL;
  g_autoptr (RvProject) trial = NULL;
  g_autofree char *name = NULL;
  gint64 id;

  g_return_val_if_fail (owner != NULL, 0);
  g_return_val_if_fail (plan != NULL && plan->set != NULL, 0);

  base = plan->published ? rv_project_get_config (owner, 0, error)
                         : rv_project_get_draft (owner, error);
  if (base == NULL)
    return 0;

  dice = g_rand_new_with_seed (plan->seed);
  cases = rv_cases_read (plan->set, base, plan->plants && !plan->extracts, dice, error);
  if (cases == NULL)
    return 0;

  for (guint i = 0; plan->extracts && i < cases->len; i++)
    g_clear_pointer (&((RvCase *) cases->pdata[i])->extraction, g_bytes_unref);
  if (plan->sample > 0)
    rv_cases_sample (cases, plan->sample, dice);
  heading = write_heading (owner, plan, base, cases);
  id = find_unfinished (owner, heading);
  if (id != 0)
    return id;

  id = reserve_id (owner);
  name = get_name (id);
  trial = rv_trial_prepare (owner, name, base, plan->passes > 1, error);
  if (trial != NULL && fill (trial, base, plan, cases, heading, cancellable, error))
    return id;

  g_clear_pointer (&trial, rv_project_close);
  rv_trial_remove (owner, name, NULL);
  return 0;
}

static gboolean
has_ended (RvState state)
{
  return state != RV_STATE_RUNNING && state != RV_STATE_WAITING_FOR_AGENT &&
         state != RV_STATE_PAUSED;
}

static gboolean
judge (RvProject *trial, gint64 id, JsonObject *entry, GError **error)
{
  g_autoptr (GBytes) bytes = rv_trial_cases_get_truth (trial, id);
  g_autoptr (RvTransaction) transaction = rv_transactions_load (trial, id, error);
  g_autoptr (RvTruth) truth =
      transaction != NULL ? rv_truth_read (bytes, transaction->config, error) : NULL;

  return truth != NULL && rv_score_case (trial, transaction, truth, entry, error) &&
         rv_trial_cases_set_entry (trial, id, entry, error);
}

/* A case is scored only once, so that later edits to its transaction change no figure. */
static gboolean
read_cases (RvProject *trial, JsonObject *report, GError **error)
{
  g_autoptr (GArray) cases = rv_trial_cases_list (trial, error);
  JsonArray *entries = rv_json_add_array (report, "cases");

  for (guint i = 0; cases != NULL && i < cases->len; i++)
    {
      const RvTrialCase *stored = &g_array_index (cases, RvTrialCase, i);

      if (rv_json_string (stored->entry, "outcome") == NULL && has_ended (stored->state) &&
          !judge (trial, stored->transaction, stored->entry, error))
        return FALSE;
      if (stored->state == RV_STATE_PAUSED)
        rv_json_put_string (report, "pause", stored->reason);
      json_array_add_object_element (entries, json_object_ref (stored->entry));
    }
  return cases != NULL;
}

JsonObject *
rv_evaluation_read (RvProject *owner, gint64 id, GError **error)
{
  g_autoptr (RvProject) trial = NULL;
  g_autoptr (JsonObject) report = NULL;
  JsonObject *totals;
  JsonArray *passes;

  g_return_val_if_fail (owner != NULL, NULL);

  trial = open_trial (owner, id, error);
  report = trial != NULL ? load_heading (trial) : NULL;
  if (report == NULL || !read_cases (trial, report, error))
    return NULL;

  totals = rv_score_sum (rv_json_array (report, "cases"), 0);
  json_object_set_int_member (report, "id", id);
  json_object_set_boolean_member (
      report, "finished", rv_json_int (totals, "finished", 0) == rv_json_int (totals, "cases", 0));
  json_object_set_object_member (report, "totals", totals);
  passes = rv_json_add_array (report, "passes");
  for (gint64 pass = 1; pass <= rv_json_int (report, "n_passes", 1); pass++)
    json_array_add_object_element (passes, rv_score_sum (rv_json_array (report, "cases"), pass));
  return g_steal_pointer (&report);
}

JsonArray *
rv_evaluations_list (RvProject *owner)
{
  JsonArray *all = json_array_new ();

  for (gint64 id = find_last_id (owner); id > 0; id--)
    {
      JsonObject *report = rv_evaluation_read (owner, id, NULL);

      if (report == NULL)
        continue;
      json_object_remove_member (report, "cases");
      json_array_add_object_element (all, report);
    }
  return all;
}

char *
rv_evaluation_get_title (JsonObject *report, guint pass)
{
  int id = (int) rv_json_int (report, "id", 0);

  if (pass > 0 && rv_json_int (report, "n_passes", 1) > 1)
    /* Translators: the number of an evaluation, who reviewed, and which time through the set */
    return g_strdup_printf (_ ("%d. %s, pass %u"), id, rv_json_string (report, "reviewer"), pass);
  return g_strdup_printf ("%d. %s", id, rv_json_string (report, "reviewer"));
}

char *
rv_evaluation_summarize (JsonObject *report)
{
  g_autofree char *set = g_path_get_basename (rv_json_string (report, "set"));
  int n_cases = (int) rv_json_int (report, "n_cases", 0);
  g_autofree char *size =
      rv_json_boolean (report, "finished", FALSE)
          ? g_strdup_printf (ngettext ("%d case", "%d cases", n_cases), n_cases)
          : g_strdup_printf (ngettext ("%d of %d case", "%d of %d cases", n_cases),
                             (int) rv_json_int (rv_json_object (report, "totals"), "finished", 0),
                             n_cases);

  return g_strjoin (" · ",
                    g_strcmp0 (rv_json_string (report, "configuration"), "draft") == 0
                        ? _ ("Draft")
                        : _ ("Published"),
                    set, size, NULL);
}

gboolean
rv_evaluation_run (RvProject *owner, gint64 id, const RvObserver *observer,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (RvProject) trial = NULL;

  g_return_val_if_fail (owner != NULL, FALSE);

  trial = open_trial (owner, id, error);
  return trial != NULL && rv_workflow_run (trial, observer, cancellable, error);
}

gboolean
rv_evaluation_remove (RvProject *owner, gint64 id, GError **error)
{
  g_autofree char *dir = NULL;
  g_autofree char *name = NULL;

  g_return_val_if_fail (owner != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  dir = rv_evaluation_get_dir (owner, id);
  name = get_name (id);
  return g_file_test (dir, G_FILE_TEST_EXISTS) ? rv_trial_remove (owner, name, error)
                                               : fail_to_find (id, error);
}
