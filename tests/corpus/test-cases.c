/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The small documents in $REVIEWER_CORPUS/cases, each of one kind of fault, on Page check.
 * NAME.expected.json says what must become of NAME.pdf, and NAME.json is its extraction. */

#include "config.h"

#include "exchange/rv-export.h"
#include "rv-corpus.h"
#include "support/rv-fixture.h"
#include "support/rv-test-import.h"

#define SUFFIX ".expected.json"

/* They need OCR of a text page, and the attachments of a portfolio. */
static const char *const unsupported[] = { "broken-tounicode", "portfolio", NULL };

static char *folder;

static gboolean
exists (const char *name, const char *suffix)
{
  g_autofree char *path = g_strconcat (folder, "/", name, suffix, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* Returns NULL if the case has no document. */
static const char *
find_document_suffix (const char *name)
{
  static const char *const suffixes[] = { ".pdf", ".heic", ".webp" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (exists (name, suffixes[i]))
      return suffixes[i];
  return NULL;
}

static gint64
review (RvFixture *fixture, const char *name)
{
  const char *suffix = exists (name, ".json") ? ".json" : ".xml";
  g_autoptr (GBytes) pdf = load (folder, name, find_document_suffix (name));
  g_autoptr (GBytes) extraction = exists (name, suffix) ? load (folder, name, suffix) : NULL;
  g_autofree char *extraction_name = extraction != NULL ? g_strconcat (name, suffix, NULL) : NULL;
  g_autoptr (GError) error = NULL;
  gint64 id = rv_test_import (fixture->project,
                              &(RvArrival){ name, pdf, extraction_name, extraction }, 1, &error);

  g_assert_no_error (error);
  rv_fixture_run (fixture);
  return id;
}

/* The export has a credit note's amounts negative. */
static JsonNode *
read_export (RvFixture *fixture)
{
  g_autofree char *text = rv_export_write_all (fixture->project, (RvExportStyle){ 0 }, NULL);

  return rv_json_parse (text, -1, NULL);
}

static const char *
get_value (JsonObject *transaction, const char *name)
{
  JsonObject *document = rv_json_object_at (rv_json_array (transaction, "documents"), 0);
  g_auto (GStrv) parts = g_strsplit_set (name, "[].", -1);
  JsonObject *values = rv_json_object (document, "fields");

  if (parts[1] != NULL)
    values = rv_json_object_at (rv_json_array (rv_json_object (document, "tables"), parts[0]),
                                g_ascii_strtoull (parts[1], NULL, 10) - 1);
  return rv_json_string (rv_json_object (values, parts[g_strv_length (parts) - 1]), "value");
}

/* @wanted is a text, null, or an array of those. */
static gboolean
matches (const char *value, JsonNode *wanted)
{
  g_autoptr (GList) choices = JSON_NODE_HOLDS_ARRAY (wanted)
                                  ? json_array_get_elements (json_node_get_array (wanted))
                                  : g_list_append (NULL, wanted);

  for (GList *l = choices; l != NULL; l = l->next)
    if (are_alike (value, JSON_NODE_HOLDS_NULL (l->data) ? NULL : json_node_get_string (l->data)))
      return TRUE;
  return FALSE;
}

static void
assert_fields (JsonObject *transaction, JsonObject *fields)
{
  g_autoptr (GList) names = fields != NULL ? json_object_get_members (fields) : NULL;

  for (GList *l = names; l != NULL; l = l->next)
    if (!matches (get_value (transaction, l->data), json_object_get_member (fields, l->data)))
      g_test_fail_printf ("%s is %s", (char *) l->data, get_value (transaction, l->data));
}

static void
test_case (gconstpointer name)
{
  g_autoptr (GBytes) bytes = load (folder, name, SUFFIX);
  g_autoptr (JsonObject) expected = rv_json_parse_object (g_bytes_get_data (bytes, NULL),
                                                          (gssize) g_bytes_get_size (bytes), NULL);
  const char *expect = rv_json_string (expected, "expect");
  const char *after = rv_json_string (expected, "after");
  g_autofree char *earlier =
      after != NULL ? g_strndup (after, strlen (after) - strlen (".pdf")) : NULL;
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonNode) exports = NULL;
  JsonArray *exported;
  gint64 id;

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  if (earlier != NULL)
    review (fixture, earlier);
  id = review (fixture, name);

  if (g_str_equal (rv_fixture_get (fixture, id, "state"), "waiting_for_person"))
    {
      if (g_str_equal (expect, "exported"))
        g_test_fail_printf ("It stops for %s", rv_fixture_get_issues (fixture, id));
      if (g_str_equal (expect, "read"))
        assert_fields (rv_fixture_show (fixture, id), rv_json_object (expected, "fields"));
      return;
    }

  g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, "exported");
  g_assert_cmpstr (expect, !=, "person");
  exports = read_export (fixture);
  exported = json_node_get_array (exports);
  assert_fields (rv_json_object_at (exported, rv_json_length (exported) - 1),
                 rv_json_object (expected, "fields"));
}

static void
skip (void)
{
  g_test_skip ("REVIEWER_CORPUS names no corpus");
}

int
main (int argc, char **argv)
{
  const char *corpus = g_getenv ("REVIEWER_CORPUS");
  g_autoptr (GDir) dir = NULL;
  const char *file;

  rv_test_init (&argc, &argv);
  folder = corpus != NULL ? g_build_filename (corpus, "cases", NULL) : NULL;
  dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  if (dir == NULL)
    rv_test_add_func ("/cases/all", skip);

  while (dir != NULL && (file = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (file, SUFFIX))
      {
        g_autofree char *name = g_strndup (file, strlen (file) - strlen (SUFFIX));
        g_autofree char *path = g_strconcat ("/cases/", name, NULL);

        if (find_document_suffix (name) != NULL && !g_strv_contains (unsupported, name))
          g_test_add_data_func_full (path, g_steal_pointer (&name), test_case, g_free);
      }
  return g_test_run ();
}
