/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-pictures.h"
#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define MISREAD "'119.00'|'179.00'"

static RvToolResult *
look (RvFixture *fixture, const char *arguments)
{
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  RvToolContext context = {
    review, { RV_SOURCE_AGENT, "Ada" }, RV_TOOL_ROLE_AGENT, .sends_images = TRUE
  };
  g_autofree char *json = rv_test_requote (arguments);
  g_autoptr (JsonObject) object = rv_json_parse_object (json, -1, NULL);
  g_autoptr (JsonObject) turn = rv_json_parse_object ("{\"actions\": []}", -1, NULL);

  return rv_tools_call (&context, "look_closely", object, turn, NULL);
}

static cairo_status_t
read_bytes (void *stream, unsigned char *data, unsigned int length)
{
  return g_input_stream_read (stream, data, length, NULL, NULL) == length ? CAIRO_STATUS_SUCCESS
                                                                          : CAIRO_STATUS_READ_ERROR;
}

/* The number of dark pixels. */
static int
measure_ink (GBytes *png)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (png);
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream (read_bytes, stream);
  const guchar *pixels = cairo_image_surface_get_data (image);
  int size = cairo_image_surface_get_stride (image) * cairo_image_surface_get_height (image);
  int count = 0;

  for (int i = 1; i < size; i += 4)
    count += pixels[i] < 128;
  cairo_surface_destroy (image);
  return count;
}

static void
test_a_field_is_shown_with_its_label (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, MISREAD);
  g_autoptr (RvToolResult) shown = look (fixture, "{'field': 'invoice_number'}");
  g_autoptr (RvToolResult) misread = look (fixture, "{'field': 'total'}");

  rv_assert_contains (shown->answer, "> Invoice number | HT-1042");
  rv_assert_lacks (shown->answer, "119.00");
  g_assert_cmpint (measure_ink (shown->image), >, 0);
  rv_assert_contains (misread->answer, "Total | 119.00 EUR");
  rv_assert_lacks (misread->answer, "HT-1042");
}

static void
test_a_box_is_enlarged (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvToolResult) whole = NULL;
  g_autoptr (RvToolResult) corner = NULL;
  g_autoptr (RvToolResult) blank = NULL;

  rv_fixture_import_lines (fixture, "HT-1042\n", "{'class': 'invoice', 'fields': {}}");
  rv_fixture_advance (fixture);
  whole = look (fixture, "{'page': 1}");
  corner = look (fixture, "{'page': 1, 'left': -3, 'right': 0.25, 'bottom': '0.25'}");
  blank = look (fixture, "{'page': 1, 'left': 0.5, 'top': 0.5}");

  rv_assert_contains (corner->answer, "box 0.00 0.00 0.25 0.25:\n> HT-1042");
  g_assert_cmpint (measure_ink (corner->image) / 10, >, measure_ink (whole->image));
  rv_assert_lacks (blank->answer, "HT-1042");
  g_assert_cmpint (measure_ink (blank->image), ==, 0);
}

static void
test_a_wrong_place_is_refused (void)
{
  static const char *const cases[][2] = {
    { "{'page': 2}", "no page 2" },
    { "{'page': 1, 'document': 2}", "no document 2" },
    { "{'left': 0.6, 'right': 0.4}", "fractions" },
    { "{'left': 120, 'top': 80, 'right': 300, 'bottom': 1e300}", "fractions" },
    { "{'field': 'colour'}", "colour" },
    { "{'field': 'vendor_vat_id'}", "no known place" },
  };
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, MISREAD);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvToolResult) result = look (fixture, cases[i][0]);

      g_assert_true (result->refused);
      rv_assert_contains (result->answer, cases[i][1]);
    }
}

static guint
count_pictures (const char *body)
{
  g_auto (GStrv) parts = g_strsplit (body, "data:image/png", -1);

  return g_strv_length (parts) - 1;
}

static void
test_only_a_model_that_reads_images_can (void)
{
  for (int reads_images = 0; reads_images < 2; reads_images++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      RvScriptServer *server = rv_fixture_add_model (fixture);
      g_autoptr (RvModel) model = rv_models_find (NULL, NULL);

      model->tested = TRUE;
      model->reads_images = reads_images;
      g_assert_true (rv_models_update (model, NULL, NULL));
      rv_script_server_add_calls (server, "[" RV_CALL ("look_closely", "'field': 'total'") "]");
      rv_script_server_add_calls (server, "[" RV_DECIDE ("reject", "The total is unclear.") "]");
      rv_sample_import (fixture, NULL, MISREAD);
      rv_fixture_run (fixture);

      g_assert_cmpint (strstr (rv_script_server_get_body (server, 0), "\"look_closely\"") != NULL,
                       ==, reads_images);
      g_assert_cmpuint (count_pictures (rv_script_server_get_body (server, 1)), ==,
                        reads_images ? 2 : 0);
    }
}

static void
test_a_reviewer_can_if_it_may_read_pages (void)
{
  static const char *const cases[][2] = {
    { "['read_page']", "119.00" },
    { "['search_text']", "no such tool" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      g_autoptr (RvReview) review = NULL;
      RvToolContext context = { .role = RV_TOOL_ROLE_REVIEWER, .sends_images = TRUE };

      rv_fixture_set (fixture, "steps.agent.second_review.when", "'always'");
      rv_fixture_set (fixture, "steps.agent.second_review.card.tools", cases[i][0]);
      rv_sample_import (fixture, NULL, MISREAD);
      rv_fixture_advance (fixture);
      context.review = review = rv_review_open (fixture->project, 1, NULL);
      rv_assert_contains (
          rv_test_call (&context, "look_closely", "{'field': 'total'}", fixture->texts),
          cases[i][1]);
    }
}

/* Their captions. The transaction gets @n_documents copies of its document, and only @issues. */
static char *
list_pictures (guint n_documents, const char *issues)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvReview) review = NULL;
  g_autoptr (JsonArray) messages = json_array_new ();
  g_autofree char *json = rv_test_requote (issues);
  g_autoptr (JsonNode) given = rv_json_parse (json, -1, NULL);
  GString *captions = g_string_new (NULL);
  RvTransaction *transaction;

  rv_fixture_import_lines (fixture, "Invoice\fGoods\fTotal\t119.00",
                           "{'class': 'invoice', 'fields': {'total': '119.00'}}");
  rv_fixture_advance (fixture);
  review = rv_review_open (fixture->project, 1, NULL);
  transaction = rv_review_get_transaction (review);
  while (transaction->documents->len < n_documents)
    {
      RvDocument *copy = rv_document_copy (transaction->documents->pdata[0]);

      g_ptr_array_add (transaction->documents, copy);
      copy->number = (int) transaction->documents->len;
    }
  g_ptr_array_set_size (transaction->issues, 0);
  for (guint i = 0; i < rv_json_length (json_node_get_array (given)); i++)
    g_ptr_array_add (transaction->issues,
                     rv_issue_from_json (rv_json_object_at (json_node_get_array (given), i)));

  g_assert_true (rv_pictures_add_to_brief (review, messages, NULL));
  for (guint i = 0; i < rv_json_length (messages); i++)
    g_string_append (captions, rv_json_string (rv_json_object_at (messages, i), "text") +
                                   strlen ("A picture of"));
  return g_string_free (captions, FALSE);
}

static void
test_the_brief_has_the_pages_of_the_issues (void)
{
  static const char *const cases[][2] = {
    { "[{'document': 5, 'pages': [2]}]", " page 2 of document 5:" },
    { "[{'document': 2}]", " page 1 of document 2: page 3 of document 2:" },
    { "[{'fields': ['total', 'total'], 'field_documents': [6, 1]}]",
      " page 3 of document 1: page 3 of document 6:" },
    { "[]",
      " page 1 of document 1: page 1 of document 2: page 1 of document 3: page 1 of document 4:" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *captions = list_pictures (6, cases[i][0]);

      g_assert_cmpstr (captions, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/looking/a-field-is-shown-with-its-label",
                   test_a_field_is_shown_with_its_label);
  g_test_add_func ("/looking/a-box-is-enlarged", test_a_box_is_enlarged);
  g_test_add_func ("/looking/a-wrong-place-is-refused", test_a_wrong_place_is_refused);
  g_test_add_func ("/looking/only-a-model-that-reads-images-can",
                   test_only_a_model_that_reads_images_can);
  g_test_add_func ("/looking/a-reviewer-can-if-it-may-read-pages",
                   test_a_reviewer_can_if_it_may_read_pages);
  rv_test_add_func ("/looking/the-brief-has-the-pages-of-the-issues",
                    test_the_brief_has_the_pages_of_the_issues);
  return g_test_run ();
}
