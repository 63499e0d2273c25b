/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Whether the first transaction of a project left with the true values of its sample. */

#include "rv-corpus.h"

#include "support/rv-fixture.h"

static inline gboolean
is_exported (RvFixture *fixture)
{
  return g_str_equal (rv_fixture_get (fixture, 1, "state"), "exported");
}

static inline int
count_wrong_values (const Sample *sample, JsonObject *truth, JsonObject *values)
{
  g_autoptr (GList) names = json_object_get_members (truth);
  int n_wrong = 0;

  for (GList *l = names; l != NULL; l = l->next)
    {
      const char *value = rv_json_string (rv_json_object (values, l->data), "value");

      if (!are_alike (rv_json_string (truth, l->data), value))
        {
          g_test_message ("%s: exported %s as %s", sample->name, (char *) l->data, value);
          n_wrong++;
        }
    }
  return n_wrong;
}

static inline gboolean
has_wrong_values (const Sample *sample, RvFixture *fixture)
{
  JsonObject *document =
      rv_json_object_at (rv_json_array (rv_fixture_show (fixture, 1), "documents"), 0);
  JsonArray *rows = rv_json_array (rv_json_object (document, "tables"), "line_items");
  JsonArray *true_rows = rv_json_array (rv_json_object (sample->truth, "tables"), "line_items");
  int n_wrong;

  n_wrong = count_wrong_values (sample, rv_json_object (sample->truth, "fields"),
                                rv_json_object (document, "fields"));
  for (guint i = 0; i < rv_json_length (true_rows); i++)
    n_wrong +=
        count_wrong_values (sample, rv_json_object_at (true_rows, i), rv_json_object_at (rows, i));
  return n_wrong > 0 || rv_json_length (rows) != rv_json_length (true_rows);
}

static inline gboolean
is_wrongly_exported (const Sample *sample, RvFixture *fixture)
{
  return is_exported (fixture) && has_wrong_values (sample, fixture);
}
