/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-setting.h"
#include "exchange/rv-export.h"
#include "store/rv-outbox.h"
#include "workflow/rv-delivery.h"

/* Sets the Export step's setting @key from a flag. The flag takes the setting's choices, and also a
 * character such as ";" in place of its name. */
static gboolean
choose (JsonObject *settings, const char *key, const char *flag, const char *text, GError **error)
{
  static const char *const marks[][2] = {
    { ",", "comma" }, { ";", "semicolon" }, { "\t", "tab" }, { "\\t", "tab" }, { ".", "dot" },
  };
  g_autofree char *choice = NULL;
  g_autofree char *fault = NULL;

  if (text == NULL)
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_str_equal (text, marks[i][0]))
      text = marks[i][1];
  choice = g_strdelimit (g_ascii_strdown (text, -1), "-", '_');
  rv_json_assign (settings, key, json_node_init_string (json_node_alloc (), choice));
  fault = rv_setting_find_fault (rv_settings_find (RV_GROUP_EXPORT_STEP, key),
                                 rv_json_lookup (settings, key));

  return fault == NULL ||
         /* Translators: what was typed, a flag, and a fault such as "must be one of: dot comma" */
         rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not supported: %s %s."), text, flag, fault);
}

gboolean
rv_command_export (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonObject) settings = json_object_new ();
  g_autoptr (GFile) file =
      invocation->output != NULL ? g_file_new_for_path (invocation->output) : NULL;
  g_autofree char *text = NULL;
  RvExportStyle style;

  if (!choose (settings, "format", "--format", invocation->format, error) ||
      !choose (settings, "csv.rows", "--rows", invocation->rows, error) ||
      !choose (settings, "csv.separator", "--separator", invocation->separator, error) ||
      !choose (settings, "csv.decimal_mark", "--decimal-mark", invocation->decimal_mark, error))
    return FALSE;

  style = rv_export_style_read (settings);
  if (style.format != RV_EXPORT_CSV && json_object_has_member (settings, "csv"))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("--rows, --separator and --decimal-mark go with --format csv."));
      return FALSE;
    }
  if (file != NULL)
    return rv_export_save_all (invocation->project, style, file, error);

  text = rv_export_write_all (invocation->project, style, error);
  if (text != NULL)
    (void) fputs (text, stdout);
  return text != NULL;
}

static const char *
get_state_title (const char *state)
{
  if (g_str_equal (state, "pending"))
    return C_ ("delivery", "Pending");
  if (g_str_equal (state, "delivered"))
    return C_ ("delivery", "Delivered");
  return g_str_equal (state, "failed") ? C_ ("delivery", "Failed") : C_ ("delivery", "Withdrawn");
}

gboolean
rv_command_deliveries_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) rows = rv_outbox_list (invocation->project, invocation->all, -1, error);

  if (rows != NULL && invocation->json)
    rv_output_array (rows);

  for (guint i = 0; !invocation->json && i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);

      /* Translators: a delivery's number and state, a transaction, and a folder or an address */
      rv_output_line (_ ("%4d  %-10s  Transaction %d to %s"), (int) rv_json_int (row, "id", 0),
                      get_state_title (rv_json_string (row, "state")),
                      (int) rv_json_int (row, "transaction", 0), rv_json_string (row, "target"));
      if (rv_json_string (row, "cause") != NULL)
        rv_output_line ("%18s%s", "", rv_json_string (row, "cause"));
      if (rv_json_string (row, "next_at") != NULL)
        rv_output_line (_ ("%18sNext attempt: %s"), "", rv_json_string (row, "next_at"));
    }
  return rows != NULL;
}

gboolean
rv_command_deliver (RvProject *project, RvProgress *progress, GError **error)
{
  RvPostingFunc posting = progress != NULL ? rv_progress_note_posting : NULL;
  g_autoptr (JsonArray) left = rv_delivery_flush (project, posting, progress, error)
                                   ? rv_outbox_list (project, FALSE, -1, error)
                                   : NULL;
  int n_left = (int) rv_json_length (left);
  g_autofree char *text = g_strdup_printf (
      ngettext ("%d delivery has not arrived. “reviewer-cli deliveries list” says why.",
                "%d deliveries have not arrived. “reviewer-cli deliveries list” says why.", n_left),
      n_left);

  if (n_left > 0)
    rv_output_error (text);
  return left != NULL;
}

/* @id becomes 0 to mean all deliveries. */
static gboolean
parse_id (RvInvocation *invocation, gint64 *id, GError **error)
{
  *id = 0;
  return invocation->operands[0] == NULL ||
         (rv_arguments_parse_number (invocation->operands[0], id, error) &&
          (*id != 0 || rv_fail (error, RV_ERROR_NOT_FOUND, _ ("Deliveries count from 1."))));
}

gboolean
rv_command_deliveries_retry (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) left = NULL;
  gint64 id;

  if (!parse_id (invocation, &id, error) || !rv_outbox_retry (invocation->project, id, error) ||
      !rv_delivery_flush (invocation->project, NULL, NULL, error))
    return FALSE;

  left = rv_outbox_list (invocation->project, FALSE, -1, error);
  for (guint i = 0; i < rv_json_length (left); i++)
    {
      JsonObject *row = rv_json_object_at (left, i);

      if ((id == 0 || id == rv_json_int (row, "id", 0)) && rv_json_string (row, "cause") != NULL)
        return rv_fail (error, RV_ERROR_REFUSED, _ ("Not delivered to %s: %s"),
                        rv_json_string (row, "target"), rv_json_string (row, "cause"));
    }
  return left != NULL;
}

gboolean
rv_command_deliveries_withdraw (RvInvocation *invocation, GError **error)
{
  gint64 id;

  return parse_id (invocation, &id, error) && rv_outbox_withdraw (invocation->project, id, error);
}
