/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-exam-cases.h"

#include "core/rv-json.h"

JsonArray *
rv_exam_cases_read (RvDuty duty)
{
  g_autofree char *path =
      g_strdup_printf ("/org/example/Reviewer/exams/%s.json", rv_duty_to_string (duty));
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);
  g_autoptr (JsonNode) node = rv_json_parse (g_bytes_get_data (bytes, NULL), -1, NULL);

  return json_node_dup_array (node);
}
