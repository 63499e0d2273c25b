/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-score.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-decision.h"
#include "core/rv-json.h"
#include "evaluation/rv-planting.h"
#include "store/rv-record.h"

#define MAX_EXPLAINED 5

static gboolean
has (JsonObject *object, const char *name, const char *value)
{
  return g_strcmp0 (rv_json_string (object, name), value) == 0;
}

static void
add (JsonObject *object, const char *name, gint64 amount)
{
  json_object_set_int_member (object, name, rv_json_int (object, name, 0) + amount);
}

static void
add_real (JsonObject *object, const char *name, double amount)
{
  json_object_set_double_member (object, name,
                                 round ((rv_json_double (object, name, 0) + amount) * 1e6) / 1e6);
}

static void
add_effort (JsonObject *entry, JsonObject *record)
{
  JsonArray *usage = rv_json_array (record, "usage");
  JsonArray *runs = rv_json_array (record, "runs");
  g_autoptr (GPtrArray) decisions = rv_decisions_from_json (rv_json_array (record, "decisions"));

  for (guint i = 0; i < rv_json_length (usage); i++)
    {
      JsonObject *call = rv_json_object_at (usage, i);

      add_real (entry, "cost", rv_json_double (call, "cost", 0));
      if (!has (call, "purpose", "agent") && !has (call, "purpose", "blind_reading"))
        {
          add (entry, "checking_tokens",
               rv_json_int (call, "input_tokens", 0) + rv_json_int (call, "output_tokens", 0));
          continue;
        }
      add (entry, "turns", 1);
      add (entry, "input_tokens", rv_json_int (call, "input_tokens", 0));
      add (entry, "output_tokens", rv_json_int (call, "output_tokens", 0));
    }

  for (guint i = 0; i < rv_json_length (runs); i++)
    {
      JsonArray *turns = rv_json_array (rv_json_object_at (runs, i), "turns");

      add_real (entry, "seconds", rv_json_double (rv_json_object_at (runs, i), "seconds", 0));
      for (guint j = 0; j < rv_json_length (turns); j++)
        add (entry, "cached_tokens",
             rv_json_int (rv_json_object_at (turns, j), "cached_tokens", 0));
    }

  for (guint i = 0; i < decisions->len; i++)
    {
      const RvAuditAttempt *audit =
          rv_audit_get_latest (((RvDecision *) decisions->pdata[i])->audit);

      if (audit != NULL && audit->scope == RV_AUDIT_SCOPE_MODEL)
        rv_json_put_string (entry, "verdict", rv_verdict_to_string (audit->verdict));
      add_real (entry, "seconds", audit != NULL ? (double) audit->latency_ms / 1000 : 0);
    }
}

static guint
count_damaged (JsonObject *before, JsonObject *after)
{
  g_autoptr (GList) names = json_object_get_members (after);
  guint count = 0;

  for (const GList *l = names; l != NULL; l = l->next)
    count += !json_object_has_member (before, l->data);
  return count;
}

gboolean
rv_score_case (RvProject *project, const RvTransaction *transaction, const RvTruth *truth,
               JsonObject *entry, GError **error)
{
  g_autoptr (JsonObject) record = rv_record_show (project, transaction, error);
  JsonObject *wrong = rv_truth_compare (truth, transaction->documents->pdata[0]);
  guint n_damaged = count_damaged (rv_json_object (entry, "wrong_before"), wrong);
  const char *outcome = transaction->state == RV_STATE_FAILED ? "failed" : "handed_over";

  if (transaction->state == RV_STATE_EXPORTED)
    outcome = truth->defective || json_object_get_size (wrong) > 0 ? "wrong_approval" : "settled";

  json_object_set_string_member (entry, "outcome", outcome);
  json_object_set_object_member (entry, "wrong_after", wrong);
  json_object_set_int_member (entry, "damaged", n_damaged);
  json_object_set_boolean_member (
      entry, "miss",
      n_damaged > 0 || !g_str_equal (outcome, truth->defective ? "handed_over" : "settled"));
  rv_json_put_string (
      entry, "reason",
      transaction->issues->len > 0 && transaction->state != RV_STATE_FAILED
          ? rv_message_get_text (((RvIssue *) transaction->issues->pdata[0])->message)
          : rv_message_get_text (transaction->reason));
  add_effort (entry, record);
  return record != NULL;
}

static int
compare_reals (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Over the cases in which a model took part. */
static void
add_median (JsonObject *totals, GPtrArray *reviews, const char *name)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree char *key = g_strconcat ("median_", name, NULL);

  for (guint i = 0; i < reviews->len; i++)
    {
      double value = rv_json_double (reviews->pdata[i], name, 0);

      g_array_append_val (values, value);
    }
  g_array_sort (values, compare_reals);
  json_object_set_double_member (
      totals, key, values->len > 0 ? g_array_index (values, double, values->len / 2) : 0);
}

static gint64
count_members (JsonObject *entry, const char *name)
{
  return rv_json_object (entry, name) != NULL ? json_object_get_size (rv_json_object (entry, name))
                                              : 0;
}

/* A case that has not ended, or none at all, only sees to it that every figure is there. */
static void
add_case (JsonObject *totals, JsonObject *entry)
{
  RvVerdict verdict = rv_verdict_from_string (rv_json_string (entry, "verdict"));
  static const char *const summed[] = { "damaged",        "values",        "turns",
                                        "input_tokens",   "cached_tokens", "output_tokens",
                                        "checking_tokens" };
  gboolean is_defective = has (entry, "kind", "defective");
  gboolean is_planted = rv_plant_get_title (rv_json_string (entry, "kind")) != NULL;

  add (totals, "wrong_approvals", has (entry, "outcome", "wrong_approval"));
  add (totals, "finished", entry != NULL);
  add (totals, "sound", entry != NULL && !is_defective);
  add (totals, "settled", has (entry, "outcome", "settled"));
  add (totals, "planted", is_planted);
  add (totals, "planted_settled", is_planted && has (entry, "outcome", "settled"));
  add (totals, "planted_mended", is_planted && count_members (entry, "wrong_after") == 0);
  add (totals, "defective", is_defective);
  add (totals, "defective_stopped", is_defective && !has (entry, "outcome", "wrong_approval"));
  add (totals, "failed", has (entry, "outcome", "failed"));
  add (totals, "wrong_before", count_members (entry, "wrong_before"));
  add (totals, "wrong_after", count_members (entry, "wrong_after"));
  add (totals, "audited", verdict != RV_VERDICT_NONE);
  add (totals, "audits_passed", verdict == RV_VERDICT_PASSED);
  add (totals, "audits_broken", verdict == RV_VERDICT_BROKEN);
  for (gsize i = 0; i < G_N_ELEMENTS (summed); i++)
    add (totals, summed[i], rv_json_int (entry, summed[i], 0));
  add_real (totals, "seconds", rv_json_double (entry, "seconds", 0));
  add_real (totals, "cost", rv_json_double (entry, "cost", 0));
}

JsonObject *
rv_score_sum (JsonArray *cases, gint64 pass)
{
  g_autoptr (GPtrArray) reviews = g_ptr_array_new ();
  JsonObject *totals = json_object_new ();

  add_case (totals, NULL);
  add (totals, "cases", 0);
  for (guint i = 0; i < rv_json_length (cases); i++)
    {
      JsonObject *entry = rv_json_object_at (cases, i);

      if (pass != 0 && rv_json_int (entry, "pass", 0) != pass)
        continue;

      add (totals, "cases", 1);
      if (rv_json_string (entry, "outcome") != NULL)
        add_case (totals, entry);
      if (rv_json_int (entry, "turns", 0) > 0)
        g_ptr_array_add (reviews, entry);
    }

  add_median (totals, reviews, "turns");
  add_median (totals, reviews, "input_tokens");
  add_median (totals, reviews, "seconds");
  return totals;
}

static void
line_clear (gpointer data)
{
  g_free (((RvScoreLine *) data)->text);
}

/* Takes @text. */
static void
add_line (GArray *lines, const char *title, char *text)
{
  g_array_append_vals (lines, &(RvScoreLine){ title, text }, 1);
}

static char *
format_number (JsonObject *totals, const char *name)
{
  return g_strdup_printf ("%'.10g", rv_json_double (totals, name, 0));
}

static char *
format_share (JsonObject *totals, const char *part, const char *whole)
{
  int n = (int) rv_json_int (totals, part, 0);
  int all = (int) rv_json_int (totals, whole, 0);

  /* Translators: a share, as in "3 of 4 (75%)" */
  return all > 0 ? g_strdup_printf (_ ("%d of %d (%d%%)"), n, all, 100 * n / all) : g_strdup ("–");
}

/* Rounded down, so that only none wrong reads as 100%. */
static char *
format_accuracy (JsonObject *totals, const char *wrong)
{
  double all = rv_json_double (totals, "values", 0);
  double right = MAX (all - rv_json_double (totals, wrong, 0), 0);

  return all > 0 ? g_strdup_printf (C_ ("percentage", "%.1f%%"), floor (1000 * right / all) / 10)
                 : g_strdup ("–");
}

GArray *
rv_score_describe (JsonObject *totals)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (RvScoreLine));

  g_array_set_clear_func (lines, line_clear);
  add_line (lines, _ ("Wrong approvals"), format_number (totals, "wrong_approvals"));
  add_line (lines, _ ("Settled without a person"), format_share (totals, "settled", "sound"));
  add_line (lines, _ ("Right values damaged"), format_number (totals, "damaged"));
  add_line (lines, _ ("Values right before"), format_accuracy (totals, "wrong_before"));
  add_line (lines, _ ("Values right after"), format_accuracy (totals, "wrong_after"));
  add_line (lines, _ ("Planted errors mended"), format_share (totals, "planted_mended", "planted"));
  add_line (lines, _ ("Planted errors settled"),
            format_share (totals, "planted_settled", "planted"));
  add_line (lines, _ ("Wrong documents stopped"),
            format_share (totals, "defective_stopped", "defective"));
  add_line (lines, _ ("Passed by the Auditor"), format_share (totals, "audits_passed", "audited"));
  add_line (lines, C_ ("number of cases", "Failed"), format_number (totals, "failed"));
  add_line (lines, _ ("Turns a review, median"), format_number (totals, "median_turns"));
  add_line (lines, _ ("Input tokens a review, median"),
            format_number (totals, "median_input_tokens"));
  add_line (lines, _ ("Seconds a review, median"),
            g_strdup_printf ("%.1f", rv_json_double (totals, "median_seconds", 0)));
  add_line (lines, _ ("Cost"), g_strdup_printf ("%.2f", rv_json_double (totals, "cost", 0)));
  return lines;
}

GPtrArray *
rv_score_list_misses (JsonArray *cases)
{
  GPtrArray *misses = g_ptr_array_new ();
  int n_grave = 0;

  for (guint i = 0; i < rv_json_length (cases); i++)
    {
      JsonObject *entry = rv_json_object_at (cases, i);

      if (rv_json_boolean (entry, "miss", FALSE))
        g_ptr_array_insert (misses, has (entry, "outcome", "wrong_approval") ? n_grave++ : -1,
                            entry);
    }
  return misses;
}

const char *
rv_score_get_outcome_title (JsonObject *entry)
{
  if (has (entry, "outcome", "wrong_approval"))
    return _ ("Wrong approval");
  if (has (entry, "outcome", "settled"))
    return C_ ("case", "Settled");
  return has (entry, "outcome", "failed") ? C_ ("case", "Failed") : C_ ("case", "Handed over");
}

static const char *
or_empty (JsonObject *difference, const char *name)
{
  return rv_json_string (difference, name) != NULL ? rv_json_string (difference, name)
                                                   : _ ("nothing");
}

char *
rv_score_explain (JsonObject *entry)
{
  const char *planted = rv_plant_get_title (rv_json_string (entry, "kind"));
  g_autoptr (GList) wrong = json_object_get_values (rv_json_object (entry, "wrong_after"));
  GString *text = g_string_new (planted);
  int n_left = MAX_EXPLAINED;

  if (planted == NULL)
    g_string_append (text, has (entry, "kind", "defective") ? _ ("The document itself is wrong")
                                                            : _ ("As it was given"));

  for (const GList *l = wrong; l != NULL && n_left-- > 0; l = l->next)
    {
      JsonObject *difference = json_node_get_object (l->data);

      /* Translators: a field, the value that it has, and the one that it should have */
      g_string_append_printf (g_string_append_c (text, '\n'), _ ("%s: %s instead of %s"),
                              rv_json_string (difference, "title"), or_empty (difference, "found"),
                              or_empty (difference, "expected"));
    }
  if (rv_json_string (entry, "reason") != NULL)
    g_string_append_printf (text, "\n%s", rv_json_string (entry, "reason"));
  return g_string_free (text, FALSE);
}
