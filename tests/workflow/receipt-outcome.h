/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "support/rv-fixture.h"

/* What the tests of receipts share. */

/* No amount is read again from the pixels, which is slow and has tests of its own. */
static inline RvFixture *
open_fixture (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_set (fixture, "classes.receipt.fields.total.critical", "false");
  return fixture;
}

/* @fields are those of the extraction, or NULL for none. */
static inline gint64
take_in (RvFixture *fixture, const char *lines, const char *fields)
{
  g_autofree char *extraction =
      fields != NULL ? g_strdup_printf ("{'class': 'receipt', 'fields': {%s}}", fields) : NULL;
  gint64 id = rv_fixture_import_lines (fixture, lines, extraction);

  rv_fixture_run (fixture);
  return id;
}

/* With an @issue, which may be a part of an id, the receipt waits for a person. @values are pairs
 * of a field and its value, separated by "|". */
static inline void
assert_outcome (const char *lines, const char *fields, const char *issue, const char *values)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  g_auto (GStrv) parts = g_strsplit (values, "|", -1);
  gint64 id = take_in (fixture, lines, fields);

  g_test_message ("%s", lines);
  g_assert_cmpstr (rv_fixture_get (fixture, id, "documents.0.class"), ==, "receipt");
  for (guint i = 0; parts[i] != NULL; i += 2)
    {
      g_autofree char *path = g_strconcat (parts[i], ".value", NULL);

      g_assert_cmpstr (rv_fixture_get_field (fixture, id, path), ==,
                       *parts[i + 1] != '\0' ? parts[i + 1] : NULL);
    }
  if (issue != NULL)
    rv_assert_contains (rv_fixture_get_issues (fixture, id), issue);
  else
    g_assert_cmpstr (rv_fixture_get_issues (fixture, id), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==,
                   issue == NULL ? "exported" : "waiting_for_person");
}
