/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-fixture.h"

#include "agent/rv-decision-checks.h"
#include "core/rv-json.h"
#include "exchange/rv-catalog-import.h"
#include "llm/rv-models.h"
#include "review/rv-gate.h"
#include "store/rv-transactions.h"
#include "store/rv-workstation.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"
#include "workflow/rv-workflow.h"

void
rv_test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

/* GLib 2.74 abandons the names of a test's isolated folders, which is no leak of ours. */
void
rv_test_keep_folder_names (void)
{
  static GSList *volatile kept;
  gconstpointer names[] = { g_get_home_dir (),           g_get_user_cache_dir (),
                            g_get_user_config_dir (),    g_get_user_data_dir (),
                            g_get_user_state_dir (),     g_get_user_runtime_dir (),
                            g_get_system_config_dirs (), g_get_system_data_dirs () };

  kept = g_slist_prepend (kept, g_memdup2 (names, sizeof names));
}

static void
run_test (gconstpointer test)
{
  rv_test_keep_folder_names ();
  ((GTestFunc) test) ();
}

void
rv_test_add_func (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, test, run_test);
}

char *
rv_test_requote (const char *json)
{
  char *copy = g_strdup (json);

  return strchr (json, '"') != NULL ? copy : g_strdelimit (copy, "'", '"');
}

const char *
rv_test_find_part (const char *text, const char *part)
{
  return text != NULL && strstr (text, part) != NULL ? part : text;
}

void
rv_test_stop_scheduler (RvScheduler *scheduler)
{
  GWeakRef alive;
  GObject *object;

  g_weak_ref_init (&alive, scheduler);
  rv_scheduler_stop (scheduler);
  g_object_unref (scheduler);
  while ((object = g_weak_ref_get (&alive)) != NULL)
    {
      g_object_unref (object);
      if (!g_main_context_iteration (NULL, FALSE))
        g_usleep (1000);
    }
  g_weak_ref_clear (&alive);
}

RvFixture *
rv_fixture_new (void)
{
  g_autofree char *name = g_uuid_string_random ();
  g_autofree char *dir = g_build_filename (g_get_user_data_dir (), name, NULL);
  g_autoptr (GError) error = NULL;
  RvFixture *self = g_new0 (RvFixture, 1);

  rv_test_keep_folder_names ();
  self->project = rv_project_open (dir, RV_PROJECT_CREATE, &error);
  g_assert_no_error (error);
  self->records = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  self->texts = g_string_chunk_new (1024);
  return self;
}

void
rv_fixture_free (RvFixture *self)
{
  if (self->server != NULL)
    {
      rv_models_remove ("script", NULL);
      rv_script_server_free (self->server);
    }
  rv_project_close (self->project);
  g_ptr_array_unref (self->records);
  g_string_chunk_free (self->texts);
  g_free (self);
}

void
rv_fixture_set (RvFixture *self, const char *key, const char *json)
{
  g_autofree char *value = rv_test_requote (json);
  g_autoptr (GError) error = NULL;

  rv_project_set_draft (self->project, key, value, &error);
  g_assert_no_error (error);
  rv_project_publish (self->project, &error);
  g_assert_no_error (error);
}

void
rv_fixture_exempt_vendor (RvFixture *self)
{
  rv_fixture_set (self, "classes.invoice.fields.vendor_name.derived", "true");
}

void
rv_test_forgo_ocr (RvProject *project)
{
  static const char *const fields[] = { "total", "amount_due", "iban" };

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      g_autofree char *key = g_strdup_printf ("classes.invoice.fields.%s.critical", fields[i]);

      g_assert_true (rv_project_set_draft (project, key, "false", NULL));
    }
  g_assert_true (rv_project_publish (project, NULL));
}

RvScriptServer *
rv_test_add_model (const char *name)
{
  RvScriptServer *server = rv_script_server_new ();
  g_autoptr (RvModel) model = rv_model_new (name, rv_script_server_get_url (server), "script-1");
  g_autoptr (GError) error = NULL;

  model->input_price = 2;
  model->output_price = 10;
  rv_models_remove (name, NULL);
  rv_models_add (model, NULL, &error);
  g_assert_no_error (error);
  return server;
}

RvScriptServer *
rv_fixture_add_model (RvFixture *self)
{
  g_assert_true (rv_workstation_set ("auditor.enabled", "false", NULL));
  return self->server = rv_test_add_model ("script");
}

void
rv_fixture_add_catalog (RvFixture *self, const char *name, const char *csv)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_user_data_dir (), "catalog.csv", NULL);
  g_autoptr (RvCatalog) catalog = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (g_file_peek_path (file), csv, -1, NULL));
  catalog = rv_catalog_import (self->project, name, file, NULL, &error);
  g_assert_no_error (error);
}

gint64
rv_fixture_import (RvFixture *self, GBytes *pdf, const char *extraction)
{
  g_autofree char *json = extraction != NULL ? rv_test_requote (extraction) : NULL;
  g_autoptr (GBytes) bytes = json != NULL ? g_bytes_new (json, strlen (json)) : NULL;
  g_autoptr (GError) error = NULL;
  gint64 id = rv_test_import (self->project, &(RvArrival){ "test.pdf", pdf, "test.json", bytes }, 1,
                              &error);

  g_assert_no_error (error);
  g_bytes_unref (pdf);
  return id;
}

gint64
rv_fixture_import_lines (RvFixture *self, const char *lines, const char *extraction)
{
  return rv_fixture_import (self, rv_test_pdf_from_lines (lines), extraction);
}

void
rv_fixture_advance (RvFixture *self)
{
  g_autoptr (GError) error = NULL;

  rv_workflow_advance_all (self->project, NULL, NULL, &error);
  g_assert_no_error (error);
}

void
rv_fixture_run (RvFixture *self)
{
  g_autoptr (GError) error = NULL;

  rv_workflow_run (self->project, NULL, NULL, &error);
  g_assert_no_error (error);
}

static const char *
keep (RvFixture *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->texts, text) : NULL;
}

static RvReview *
open_review (RvFixture *self, gint64 id)
{
  g_autoptr (GError) error = NULL;
  RvReview *review = rv_review_open (self->project, id, &error);

  g_assert_no_error (error);
  return review;
}

const char *
rv_fixture_change (RvFixture *self, gint64 id, RvChange change)
{
  g_autoptr (RvReview) review = open_review (self, id);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) record = NULL;

  change.document = MAX (change.document, 1);
  record = rv_change_apply (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, &change, &error);
  return record != NULL ? NULL : keep (self, error->message);
}

const char *
rv_fixture_decide (RvFixture *self, gint64 id, const char *action)
{
  g_autoptr (RvReview) review = open_review (self, id);
  g_autoptr (GError) error = NULL;

  if (!rv_gate_decide (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, action, NULL, &error))
    return keep (self, error->message);

  rv_workflow_advance (review, &error);
  g_assert_no_error (error);
  return NULL;
}

const char *
rv_test_call (RvToolContext *context, const char *tool, const char *arguments, GStringChunk *texts)
{
  g_autofree char *json = rv_test_requote (arguments);
  g_autoptr (JsonObject) object = rv_json_parse_object (json, -1, NULL);
  g_autoptr (JsonObject) turn = json_object_new ();
  g_autoptr (RvToolResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_assert_nonnull (object);
  json_object_set_string_member (
      object, "reason",
      json_object_get_string_member_with_default (object, "reason", "As printed."));
  rv_json_add_array (turn, "actions");
  result = rv_tools_call (context, tool, object, turn, &error);
  g_assert_no_error (error);
  if (context->decided)
    rv_decision_checks_run (context->review, NULL, NULL, &error);
  g_assert_no_error (error);
  return g_string_chunk_insert (texts, result->answer);
}

const char *
rv_fixture_call (RvFixture *self, gint64 id, const char *tool, const char *arguments)
{
  g_autoptr (RvReview) review = open_review (self, id);
  RvToolContext context = { review,
                            { RV_SOURCE_AGENT,
                              keep (self, rv_review_get_transaction (review)->step->title) },
                            RV_TOOL_ROLE_AGENT };

  return rv_test_call (&context, tool, arguments, self->texts);
}

JsonObject *
rv_fixture_show (RvFixture *self, gint64 id)
{
  g_autoptr (RvReview) review = open_review (self, id);
  g_autoptr (GError) error = NULL;
  JsonObject *record = rv_record_show (self->project, rv_review_get_transaction (review), &error);

  g_assert_no_error (error);
  g_ptr_array_add (self->records, record);
  return record;
}

const char *
rv_fixture_get (RvFixture *self, gint64 id, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);
  JsonNode *node = rv_json_member (rv_fixture_show (self, id), parts[0]);
  g_autofree char *text = NULL;

  for (guint i = 1; node != NULL && parts[i] != NULL; i++)
    {
      JsonArray *array = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
      gint64 length = rv_json_length (array);
      gint64 index = g_ascii_strtoll (parts[i], NULL, 10);

      index += index < 0 ? length : 0;
      if (g_str_equal (parts[i], "#"))
        return keep (self, text = g_strdup_printf ("%d", (int) length));
      if (array == NULL)
        node = rv_json_member (rv_json_node_object (node), parts[i]);
      else
        node = index >= 0 && index < length ? json_array_get_element (array, index) : NULL;
    }

  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return NULL;
  text = rv_json_node_string (node) != NULL ? json_node_dup_string (node)
                                            : rv_json_print (node, FALSE);
  return keep (self, text);
}

const char *
rv_fixture_get_field (RvFixture *self, gint64 id, const char *path)
{
  g_autofree char *whole = g_strconcat ("documents.0.fields.", path, NULL);

  return rv_fixture_get (self, id, whole);
}

const char *
rv_fixture_get_issues (RvFixture *self, gint64 id)
{
  JsonArray *issues = rv_json_array (rv_fixture_show (self, id), "issues");
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < rv_json_length (issues); i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? " " : "",
                            rv_json_string (rv_json_object_at (issues, i), "id"));
  return keep (self, ids->str);
}
