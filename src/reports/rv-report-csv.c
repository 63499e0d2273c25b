/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reports/rv-report-csv.h"

#include "core/rv-json.h"
#include "exchange/rv-csv-writer.h"
#include "reports/rv-report-figures.h"

static void
write_header (RvCsvWriter *writer)
{
  static const char *const titles[] = { "row",        "from",    "to",   "step",
                                        "step_title", "purpose", "model" };

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    rv_csv_writer_add_text (writer, titles[i]);
  for (const RvShare *share = rv_shares; share->key != NULL; share++)
    rv_csv_writer_add_text (writer, share->key);
  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    rv_csv_writer_add_text (writer, figure->key);
  rv_csv_writer_end_row (writer);
}

static void
write_number (RvCsvWriter *writer, JsonNode *node)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "";

  if (rv_json_node_is_number (node))
    g_ascii_formatd (text, sizeof text,
                     json_node_get_value_type (node) == G_TYPE_DOUBLE ? "%.6f" : "%.0f",
                     json_node_get_double (node));
  rv_csv_writer_add_number (writer, text);
}

/* A row gets the report's period and step, unless it has its own. */
static void
write_row (RvCsvWriter *writer, JsonObject *report, const char *kind, JsonObject *row)
{
  JsonObject *period = json_object_has_member (row, "from") ? row : report;
  JsonObject *step = json_object_has_member (report, "step")
                         ? rv_json_object_at (rv_json_array (report, "steps"), 0)
                         : row;
  g_autoptr (JsonObject) wrapped = json_object_new ();

  json_object_set_object_member (wrapped, "usage", json_object_ref (row));
  rv_csv_writer_add_text (writer, kind);
  rv_csv_writer_add_text (writer, rv_json_string (period, "from"));
  rv_csv_writer_add_text (writer, rv_json_string (period, "to"));
  rv_csv_writer_add_text (writer, rv_json_string (step, "id"));
  rv_csv_writer_add_text (writer, rv_json_string (step, "title"));
  rv_csv_writer_add_text (writer, rv_json_string (row, "purpose"));
  rv_csv_writer_add_text (writer, rv_json_string (row, "model"));
  for (const RvShare *share = rv_shares; share->key != NULL; share++)
    write_number (writer, rv_json_member (row, share->key));
  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    write_number (writer,
                  rv_json_lookup (g_str_equal (kind, "usage") ? wrapped : row, figure->key));
  rv_csv_writer_end_row (writer);
}

char *
rv_report_write_csv (JsonObject *report)
{
  static const char *const lists[] = { "steps", "series", "usage" };
  RvCsvWriter *writer = rv_csv_writer_new ();

  write_header (writer);
  write_row (writer, report, "totals", rv_json_object (report, "totals"));
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < rv_json_length (rv_json_array (report, lists[i])); j++)
      write_row (writer, report, lists[i], rv_json_object_at (rv_json_array (report, lists[i]), j));
  return rv_csv_writer_finish (writer);
}
