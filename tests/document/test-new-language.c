/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* These tests compile the packs as the build does, with a Welsh one added. Nothing else knows of
 * it. */

#include <glib/gstdio.h>

#include "core/rv-template.h"
#include "evidence/rv-evidence.h"
#include "support/rv-test-pdf.h"

#define PAGE "Nodyn credyd\n\nDyddiad\t4 Mawrth 2026\nCyfanswm\t119.00"

static RvEvidence *
read_page (const RvConfig *config)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (PAGE);
  g_autoptr (RvDocumentText) text = rv_test_pdf_read_text (pdf, NULL);

  return rv_evidence_new (text, config->classes->pdata[0], config->conventions);
}

static void
assert_labelled (RvEvidence *evidence, RvFieldRole role, const char *expected)
{
  const RvField *field = rv_class_find_field_with_role (rv_evidence_get_class (evidence), role);
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (evidence), field);

  g_assert_cmpuint (anchors->len, ==, 1);
  g_assert_true (rv_span_shows (((RvAnchor *) anchors->pdata[0])->span, field, expected));
}

static void
test_its_words_are_read (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (RvEvidence) evidence = read_page (config);
  g_autofree char *other = NULL;
  g_autofree char *currency = rv_normalize (RV_TYPE_CURRENCY, "Punt", config->conventions, &other);

  assert_labelled (evidence, RV_FIELD_ROLE_TOTAL, "119.00");
  assert_labelled (evidence, RV_FIELD_ROLE_ISSUE_DATE, "2026-03-04");
  g_assert_cmpint (rv_evidence_get_title (evidence)->kind, ==, RV_KIND_CREDIT_NOTE);
  g_assert_cmpstr (currency, ==, "GBP");
}

static void
test_settings_stored_before_it_gain_its_labels (void)
{
  g_autoptr (RvConfig) config = rv_config_new (
      "{\"start\": \"export\", \"steps\": {\"export\": {\"type\": \"export\"}},"
      " \"classes\": {\"bill\": {\"vocabulary\": \"invoice\", \"fields\": {\"sum\": {"
      "   \"type\": \"amount\", \"role\": \"total\","
      "   \"labels\": {\"added\": [\"kaikki\"], \"removed\": [\"rechnungs|end summe\"]}}}}}}",
      NULL);
  g_autoptr (RvEvidence) evidence = read_page (config);

  assert_labelled (evidence, RV_FIELD_ROLE_TOTAL, "119.00");
}

static void
compile_packs (const char *output)
{
  g_autofree char *compiler =
      g_test_build_filename (G_TEST_DIST, "..", "build-aux", "compile-languages", NULL);
  g_autofree char *built_in = g_test_build_filename (G_TEST_DIST, "..", "data", "languages", NULL);
  g_autofree char *added = g_test_build_filename (G_TEST_DIST, "document", "languages", NULL);
  int status = -1;

  g_spawn_sync (NULL, (char *[]){ compiler, (char *) output, built_in, added, NULL }, NULL,
                G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL);
  g_assert_cmpint (status, ==, 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("reviewer-XXXXXX", NULL);
  g_autofree char *compiled = g_build_filename (folder, "packs.compiled", NULL);
  g_autofree char *overlay = g_strconcat ("/org/example/Reviewer/languages=", folder, NULL);
  int status;

  g_setenv ("G_RESOURCE_OVERLAYS", overlay, TRUE);
  g_test_init (&argc, &argv, NULL);
  compile_packs (compiled);

  g_test_add_func ("/new-language/its-words-are-read", test_its_words_are_read);
  g_test_add_func ("/new-language/settings-stored-before-it-gain-its-labels",
                   test_settings_stored_before_it_gain_its_labels);
  status = g_test_run ();

  g_unlink (compiled);
  g_rmdir (folder);
  return status;
}
