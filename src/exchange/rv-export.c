/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-export.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "exchange/rv-credit-sign.h"
#include "exchange/rv-export-sheet.h"
#include "store/rv-decisions.h"
#include "store/rv-output-file.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"

static const char *const formats[] = { "json", "jsonl", "csv", NULL };

RvExportStyle
rv_export_style_read (JsonObject *settings)
{
  static const char *const separators[] = { "comma", "semicolon", "tab", NULL };
  JsonObject *csv = rv_json_object (settings, "csv");

  return (RvExportStyle){ rv_json_choice (settings, "format", formats),
                          g_strcmp0 (rv_json_string (csv, "rows"), "line_items") == 0,
                          rv_json_choice (csv, "separator", separators),
                          g_strcmp0 (rv_json_string (csv, "decimal_mark"), "comma") == 0 };
}

const char *
rv_export_format_get_suffix (RvExportFormat format)
{
  return formats[format];
}

const char *
rv_export_format_get_media_type (RvExportFormat format)
{
  static const char *const types[] = { "application/json", "application/x-ndjson",
                                       "text/csv; charset=utf-8" };

  return types[format];
}

static gpointer
sign_document (gconstpointer document, gpointer user_data)
{
  return rv_credit_sign_apply (document);
}

/* To @sheet if there is one, and else to @text. */
static gboolean
append (RvProject *project, const RvTransaction *reviewed, RvExportFormat format,
        RvExportSheet *sheet, GString *text, GError **error)
{
  g_autoptr (GPtrArray) decisions = rv_decisions_list (project, reviewed->id, error);
  g_autoptr (GPtrArray) documents = g_ptr_array_copy (reviewed->documents, sign_document, NULL);
  RvTransaction transaction = *reviewed;
  g_autoptr (JsonObject) object = NULL;
  g_autofree char *json = NULL;

  if (decisions == NULL)
    return FALSE;

  transaction.documents = documents;
  if (sheet != NULL)
    {
      rv_export_sheet_add (sheet, &transaction, decisions);
      return TRUE;
    }

  object = rv_transaction_to_json (&transaction);
  json_object_set_array_member (object, "decisions", rv_decisions_to_json (decisions));
  rv_message_finish_object (object);
  json = rv_json_print_object (object, format == RV_EXPORT_JSON);
  g_string_append (text, json);
  if (format == RV_EXPORT_JSON_LINES)
    g_string_append_c (text, '\n');
  return TRUE;
}

char *
rv_export_write_one (RvProject *project, const RvTransaction *transaction, RvExportStyle style,
                     GError **error)
{
  g_autoptr (RvExportSheet) sheet =
      style.format == RV_EXPORT_CSV ? rv_export_sheet_new (style) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (sheet != NULL)
    rv_export_sheet_add_columns (sheet, transaction->config);
  if (!append (project, transaction, style.format, sheet, text, error))
    return NULL;

  if (style.format == RV_EXPORT_JSON)
    g_string_append_c (text, '\n');
  return sheet != NULL ? rv_export_sheet_finish (sheet)
                       : g_string_free (g_steal_pointer (&text), FALSE);
}

/* The columns of today come first. A field that has been removed since keeps its values. */
static gboolean
add_columns (RvProject *project, RvExportSheet *sheet, GError **error)
{
  g_autoptr (GArray) versions = rv_transactions_list_configs (project, RV_STATE_EXPORTED, error);

  for (guint i = 0; versions != NULL && i < versions->len; i++)
    {
      g_autoptr (RvConfig) config =
          rv_project_get_config (project, g_array_index (versions, gint64, i), error);

      if (config == NULL)
        return FALSE;
      rv_export_sheet_add_columns (sheet, config);
    }
  return versions != NULL;
}

char *
rv_export_write_all (RvProject *project, RvExportStyle style, GError **error)
{
  g_autoptr (RvBatch) moment = rv_project_begin_reading (project, error);
  g_autoptr (GArray) ids =
      moment != NULL ? rv_transactions_find (project, RV_STATE_EXPORTED, error) : NULL;
  g_autoptr (RvExportSheet) sheet =
      style.format == RV_EXPORT_CSV ? rv_export_sheet_new (style) : NULL;
  gboolean is_array = style.format == RV_EXPORT_JSON;
  g_autoptr (GString) text = g_string_new (is_array ? "[" : "");

  if (ids == NULL || (sheet != NULL && !add_columns (project, sheet, error)))
    return NULL;
  if (rv_project_is_trial (project))
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_REFUSED,
                           _ ("The Playground and evaluations export nothing."));
      return NULL;
    }

  for (guint i = 0; i < ids->len; i++)
    {
      g_autoptr (RvTransaction) transaction =
          rv_transactions_load (project, g_array_index (ids, gint64, i), error);

      if (is_array)
        g_string_append (text, i > 0 ? ",\n" : "\n");
      if (transaction == NULL || !append (project, transaction, style.format, sheet, text, error))
        return NULL;
    }

  if (is_array)
    g_string_append (text, ids->len > 0 ? "\n]\n" : "]\n");
  return sheet != NULL ? rv_export_sheet_finish (sheet)
                       : g_string_free (g_steal_pointer (&text), FALSE);
}

gboolean
rv_export_save_all (RvProject *project, RvExportStyle style, GFile *file, GError **error)
{
  g_autofree char *text = rv_export_write_all (project, style, error);

  return text != NULL && rv_output_file_save (file, RV_OUTPUT_EXPORT, text, -1, error);
}
