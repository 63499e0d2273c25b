/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-template.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

/* The tests run in the C locale, in which gettext translates nothing. */

static void
translate_titles (RvFixture *fixture, const char *code)
{
  g_autoptr (RvConfig) config = rv_project_get_config (fixture->project, 0, NULL);
  g_autoptr (JsonObject) classes =
      rv_json_copy_object (rv_json_object (config->settings, "classes"));
  g_autofree char *json = NULL;

  for (guint i = 0; i < config->classes->len; i++)
    {
      const RvClass *klass = config->classes->pdata[i];
      JsonObject *fields = rv_json_object (rv_json_object (classes, klass->name), "fields");

      for (guint j = 0; j < klass->fields->len; j++)
        {
          const RvField *field = klass->fields->pdata[j];

          rv_json_put_string (
              rv_json_object (fields, field->name), "title",
              rv_translation_look_up (rv_translation_get (code), NULL, field->title));
        }
    }

  json = rv_json_print_object (classes, FALSE);
  g_assert_true (rv_project_set_draft (fixture->project, "classes", json, NULL));
  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
}

static RvConfig *
make_config (const char *const *titles)
{
  g_autoptr (RvConfig) template = rv_template_new_invoice ();
  g_autoptr (JsonObject) settings = rv_json_copy_object (template->settings);
  JsonObject *fields = rv_json_add_object (
      rv_json_add_object (rv_json_add_object (settings, "classes"), "bill"), "fields");
  g_autofree char *json = NULL;
  g_autoptr (GError) error = NULL;
  RvConfig *config;

  rv_json_add_object (settings, "rules");
  for (guint i = 0; titles[i] != NULL; i++)
    {
      g_autofree char *name = g_strdup_printf ("field_%u", i);

      rv_json_put_string (rv_json_add_object (fields, name), "title", titles[i]);
    }

  json = rv_json_print_object (settings, FALSE);
  config = rv_config_new (json, &error);
  g_assert_no_error (error);
  return config;
}

static void
test_the_titles_tell_it (void)
{
  static const struct
  {
    const char *titles[4];
    const char *name;
    const char *sentence;
  } cases[] = {
    { { "Vendor", "Invoice number", "Total" }, "English", "No issue is left." },
    { { "Lieferant", "Rechnungsnummer", "IBAN" }, "German", NULL },
    { { "Fournisseur", "Date de facture", "Total" }, "French", NULL },
    { { "Dodavatel", "Datum splatnosti", "Celkem" }, "Czech", "No issue is left." },
    { { "Xq", "Zw", "Vb" }, "the language of the field titles", "No issue is left." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvConfig) config = make_config (cases[i].titles);
      const char *sentence = rv_comment_gettext (config, "No issue is left.");

      g_assert_cmpstr (rv_comment_language_get_name (config), ==, cases[i].name);
      if (cases[i].sentence != NULL)
        g_assert_cmpstr (sentence, ==, cases[i].sentence);
      else
        g_assert_cmpstr (sentence, !=, "No issue is left.");
    }
}

static const char *
count_corrections (const char *code, guint64 n)
{
  return rv_translation_look_up_plural (rv_translation_get (code), "It made %d correction.",
                                        "It made %d corrections.", n);
}

static void
test_plurals_follow_the_language (void)
{
  g_assert_cmpstr (count_corrections ("de", 1), !=, count_corrections ("en", 1));
  g_assert_cmpstr (count_corrections ("de", 0), !=, count_corrections ("de", 1));
  g_assert_cmpstr (count_corrections ("fr", 0), ==, count_corrections ("fr", 1));
  g_assert_cmpstr (count_corrections ("fr", 1001), ==, count_corrections ("fr", 2));
  g_assert_cmpstr (count_corrections ("cs", 2), ==, "It made %d corrections.");
}

static void
test_page_check_writes_in_it (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  translate_titles (fixture, "de");
  rv_sample_import (fixture, NULL, "HT-1042|HT-7042");
  rv_fixture_run (fixture);

  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"), "Seitenabgleich");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"), "1 Korrektur");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.findings.0.reason"), "Seite 1");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.findings.0.message"), "Dokument");
}

static void
test_an_open_issue_is_quoted_in_it (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  translate_titles (fixture, "de");
  rv_sample_import (fixture, "HT-1042|", NULL);
  rv_fixture_run (fixture);

  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.findings.0.message"), "Dokument");

  /* The issue itself is still in the language of whoever reads it. */
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.message"), "document");
}

static void
test_an_agent_is_told_it (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  translate_titles (fixture, "de");
  rv_fixture_set (fixture, "steps.agent.runner", "'built_in'");
  rv_fixture_set (fixture, "steps.agent.second_review.when", "'always'");
  rv_script_server_add_calls (server, "[" RV_DECIDE ("reject", "Die Nummer fehlt.") "]");
  rv_script_server_add_text (server, "Hm.");
  rv_script_server_repeat_last (server);
  rv_sample_import (fixture, "HT-1042|", NULL);
  rv_fixture_run (fixture);

  rv_assert_contains (rv_script_server_get_body (server, 0), "Write in German.");
  rv_assert_contains (rv_script_server_get_body (server, 0), "nicht im Dokument");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"),
                      rv_translation_look_up (rv_translation_get ("de"), NULL, "Not reviewed:"));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/comment-language/the-titles-tell-it", test_the_titles_tell_it);
  rv_test_add_func ("/comment-language/plurals-follow-the-language",
                    test_plurals_follow_the_language);
  g_test_add_func ("/comment-language/page-check-writes-in-it", test_page_check_writes_in_it);
  g_test_add_func ("/comment-language/an-open-issue-is-quoted-in-it",
                   test_an_open_issue_is_quoted_in_it);
  g_test_add_func ("/comment-language/an-agent-is-told-it", test_an_agent_is_told_it);
  return g_test_run ();
}
