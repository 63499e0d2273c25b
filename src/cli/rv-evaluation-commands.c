/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "evaluation/rv-cases.h"
#include "evaluation/rv-evaluation.h"
#include "evaluation/rv-score.h"
#include "workflow/rv-stand-in.h"

#define TITLE_WIDTH 32
#define COLUMN_WIDTH 24

static gboolean
read_count (const char *flag, const char *text, guint least, guint most, guint *count,
            GError **error)
{
  guint64 number = *count;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, least, most, &number, NULL))
    return rv_fail (error, RV_ERROR_INVALID, _ ("%s must be a number from %u to %u."), flag, least,
                    most);
  *count = (guint) number;
  return TRUE;
}

static void
append_cell (GString *line, const char *text, int width)
{
  g_string_append_printf (line, "%s%*s", text, MAX (width - (int) g_utf8_strlen (text, -1), 2), "");
}

/* Prints a table with a column for each pass of each report. */
static void
print_figures (JsonArray *reports)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GString) line = g_string_new (NULL);

  append_cell (line, "", TITLE_WIDTH);
  for (guint i = 0; i < rv_json_length (reports); i++)
    {
      JsonObject *report = rv_json_object_at (reports, i);
      JsonArray *passes = rv_json_array (report, "passes");

      for (guint j = 0; j < rv_json_length (passes); j++)
        {
          g_autofree char *title = rv_evaluation_get_title (report, j + 1);

          append_cell (line, title, COLUMN_WIDTH);
          g_ptr_array_add (columns, rv_score_describe (rv_json_object_at (passes, j)));
        }
    }
  rv_output_line ("%s", g_strchomp (line->str));

  for (guint row = 0; columns->len > 0 && row < ((GArray *) columns->pdata[0])->len; row++)
    {
      g_string_truncate (line, 0);
      for (guint i = 0; i < columns->len; i++)
        {
          GArray *column = columns->pdata[i];
          const RvScoreLine *figure = &g_array_index (column, RvScoreLine, row);

          if (i == 0)
            append_cell (line, figure->title, TITLE_WIDTH);
          append_cell (line, figure->text, COLUMN_WIDTH);
        }
      rv_output_line ("%s", g_strchomp (line->str));
    }
}

static void
print_misses (RvProject *project, JsonObject *report)
{
  g_autoptr (GPtrArray) misses = rv_score_list_misses (rv_json_array (report, "cases"));
  g_autofree char *dir = rv_evaluation_get_dir (project, rv_json_int (report, "id", 0));
  g_autofree char *shown = g_filename_display_name (dir);

  for (guint i = 0; i < misses->len; i++)
    {
      g_autofree char *text = rv_score_explain (misses->pdata[i]);
      g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

      if (i == 0)
        rv_output_line ("%s", "");
      rv_output_line ("%4d  %s: %s", (int) rv_json_int (misses->pdata[i], "transaction", 0),
                      rv_json_string (misses->pdata[i], "name"),
                      rv_score_get_outcome_title (misses->pdata[i]));
      for (guint j = 0; lines[j] != NULL; j++)
        rv_output_line ("        %s", lines[j]);
    }
  if (misses->len > 0)
    rv_output_line (_ ("To see the run of one: reviewer-cli --project %s show NUMBER"), shown);
}

static void
print_reports (RvInvocation *invocation, JsonArray *reports)
{
  if (invocation->json && rv_json_length (reports) == 1)
    rv_output_object (rv_json_object_at (reports, 0));
  else if (invocation->json)
    rv_output_array (reports);
  else
    print_figures (reports);

  if (!invocation->json && rv_json_length (reports) == 1)
    print_misses (invocation->project, rv_json_object_at (reports, 0));
}

gboolean
rv_command_eval (RvInvocation *invocation, GError **error)
{
  RvEvaluationPlan plan = { invocation->operands[0],
                            invocation->published,
                            invocation->runner,
                            invocation->model,
                            invocation->auditor,
                            invocation->plant,
                            .seed = 1,
                            .extracts = invocation->extract };
  g_autoptr (JsonArray) reports = json_array_new ();
  JsonObject *report;
  gint64 id;

  if (!read_count ("--sample", invocation->sample, 1, RV_CASES_MAX, &plan.sample, error) ||
      !read_count ("--seed", invocation->seed, 0, G_MAXINT, &plan.seed, error) ||
      !read_count ("--passes", invocation->passes, 1, RV_EVALUATION_MAX_PASSES, &plan.passes,
                   error) ||
      (id = rv_evaluation_prepare (invocation->project, &plan, NULL, error)) == 0 ||
      !rv_evaluation_run (invocation->project, id, NULL, NULL, error) ||
      (report = rv_evaluation_read (invocation->project, id, error)) == NULL)
    return FALSE;

  if (rv_json_boolean (report, "stands_in", FALSE))
    rv_output_error (rv_stand_in_describe ());
  json_array_add_object_element (reports, report);
  print_reports (invocation, reports);
  return rv_json_boolean (report, "finished", FALSE) ||
         rv_fail (error, RV_ERROR_REFUSED,
                  _ ("The evaluation is not finished; the same command takes it up again. %s"),
                  json_object_get_string_member_with_default (report, "pause", ""));
}

gboolean
rv_command_evaluations_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) all = rv_evaluations_list (invocation->project);

  if (invocation->json)
    rv_output_array (all);
  for (guint i = 0; !invocation->json && i < rv_json_length (all); i++)
    {
      g_autofree char *title = rv_evaluation_get_title (rv_json_object_at (all, i), 0);
      g_autofree char *summary = rv_evaluation_summarize (rv_json_object_at (all, i));

      rv_output_line ("%s · %s", title, summary);
    }
  return TRUE;
}

gboolean
rv_command_evaluations_show (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) reports = json_array_new ();

  for (char **operand = invocation->operands; *operand != NULL; operand++)
    {
      gint64 id;
      JsonObject *report = rv_arguments_parse_number (*operand, &id, error)
                               ? rv_evaluation_read (invocation->project, id, error)
                               : NULL;

      if (report == NULL)
        return FALSE;
      json_array_add_object_element (reports, report);
    }

  print_reports (invocation, reports);
  return TRUE;
}

gboolean
rv_command_evaluations_remove (RvInvocation *invocation, GError **error)
{
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error) &&
         rv_evaluation_remove (invocation->project, id, error);
}

static gboolean
print_saved (RvInvocation *invocation, int count)
{
  g_autofree char *text = rv_cases_describe_saved (count);

  if (count >= 0 && invocation->json)
    {
      g_autoptr (JsonObject) object = json_object_new ();

      json_object_set_int_member (object, "documents", count);
      rv_output_object (object);
    }
  else if (count >= 0)
    rv_output_line ("%s", text);
  return count >= 0;
}

gboolean
rv_command_evaluations_collect (RvInvocation *invocation, GError **error)
{
  return print_saved (invocation,
                      rv_cases_collect (invocation->project, invocation->operands[0], error));
}

gboolean
rv_command_evaluations_demo (RvInvocation *invocation, GError **error)
{
  return print_saved (invocation, rv_cases_write_demo (invocation->operands[0], error));
}
