/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "reports/rv-report-csv.h"
#include "reports/rv-report-figures.h"
#include "reports/rv-report.h"
#include "store/rv-output-file.h"

static void
print_group (JsonObject *figures, const RvFigureGroup *group)
{
  if (rv_figures_sum (figures, group->key) > 0)
    rv_output_line ("  %s", _ (group->title));

  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    if (rv_figure_is_in (figure, group->key) && rv_figures_get (figures, figure->key) > 0)
      rv_output_line ("  %8.0f  %s", rv_figures_get (figures, figure->key), _ (figure->title));
}

static void
print_step (JsonObject *step)
{
  rv_output_line ("%s", "");
  rv_output_line ("%s", rv_json_string (step, "title"));
  rv_output_line (_ ("  Visits: %.0f (no review required: %.0f, in progress: %.0f)"),
                  rv_figures_get (step, "visits"), rv_figures_get (step, "not_needed"),
                  rv_figures_get (step, "in_progress"));

  for (const RvShare *share = rv_shares; share->key != NULL; share++)
    {
      double part = rv_figures_get (step, share->part);
      double whole = rv_figures_get (step, share->whole);
      g_autofree char *percent = rv_share_format (part, whole);

      if (whole > 0)
        /* Translators: "Reached a person: 25% (3 of 12)" */
        rv_output_line (_ ("  %s: %s (%.0f of %.0f)"), _ (share->title), percent, part, whole);
    }
  for (const RvFigureGroup *group = rv_figure_groups; group->key != NULL; group++)
    print_group (step, group);
}

static void
print_usage (const char *subject, JsonObject *usage)
{
  g_autofree char *cost = rv_figures_format (usage, "cost");

  /* Translators: what used a model, and how much */
  rv_output_line (_ ("%s: calls %.0f, input tokens %.0f, output tokens %.0f, cost %s"), subject,
                  rv_figures_get (usage, "calls"), rv_figures_get (usage, "input_tokens"),
                  rv_figures_get (usage, "output_tokens"), cost);
}

static void
print_report (JsonObject *report)
{
  JsonArray *steps = rv_json_array (report, "steps");
  JsonArray *usage = rv_json_array (report, "usage");

  rv_output_line (rv_report_is_empty (report) ? _ ("Nothing to report from %s to %s.")
                                              : _ ("From %s to %s"),
                  rv_json_string (report, "from"), rv_json_string (report, "to"));
  if (rv_report_is_empty (report))
    return;

  for (guint i = 0; i < rv_json_length (steps); i++)
    print_step (rv_json_object_at (steps, i));

  rv_output_line ("%s", "");
  print_usage (_ ("Usage"), rv_json_object (rv_json_object (report, "totals"), "usage"));
  for (guint i = 0; i < rv_json_length (usage); i++)
    {
      JsonObject *row = rv_json_object_at (usage, i);
      g_autofree char *subject =
          g_strdup_printf ("  %s (%s)", rv_purpose_get_title (rv_json_string (row, "purpose")),
                           rv_json_string (row, "model"));

      print_usage (subject, row);
    }
}

static gboolean
asks_for (const RvInvocation *invocation, const char *format)
{
  return invocation->format != NULL && g_ascii_strcasecmp (invocation->format, format) == 0;
}

gboolean
rv_command_report (RvInvocation *invocation, GError **error)
{
  gboolean json = invocation->json || asks_for (invocation, "json");
  gboolean csv = asks_for (invocation, "csv") || (invocation->output != NULL && !json);
  g_autoptr (JsonObject) report = NULL;
  g_autoptr (GFile) file = NULL;
  g_autofree char *text = NULL;

  if (invocation->format != NULL && !asks_for (invocation, "csv") && !asks_for (invocation, "json"))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("The format “%s” is not supported. Use csv or json."), invocation->format);
  if (json && csv)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("Give either --json or --format csv."));
      return FALSE;
    }

  report = rv_report_read (invocation->project,
                           &(RvReportQuery){ invocation->from, invocation->to, invocation->step },
                           error);
  if (report == NULL)
    return FALSE;
  if (!json && !csv)
    {
      print_report (report);
      return TRUE;
    }

  text = csv ? rv_report_write_csv (report) : rv_json_print_object (report, TRUE);
  if (invocation->output == NULL)
    {
      rv_output_json (text);
      return TRUE;
    }

  file = g_file_new_for_path (invocation->output);
  return rv_output_file_save (file, RV_OUTPUT_REPORT, text, -1, error);
}
