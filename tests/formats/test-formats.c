/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Each folder here is a project as the release with that format version left it. Its expected.json
 * is what that release printed of it. Neither is ever changed. */

#include "core/rv-json.h"
#include "rv-format-sample.h"
#include "store/rv-catalogs.h"
#include "store/rv-integration-keys.h"
#include "store/rv-lessons.h"
#include "store/rv-memory.h"
#include "store/rv-outbox.h"
#include "support/rv-fixture.h"

/* Later releases may add keys. */
static void
assert_includes (JsonNode *found, JsonNode *expected)
{
  g_assert_nonnull (found);
  g_assert_cmpint (JSON_NODE_TYPE (found), ==, JSON_NODE_TYPE (expected));

  if (JSON_NODE_HOLDS_OBJECT (expected))
    {
      g_autoptr (GList) names = json_object_get_members (json_node_get_object (expected));

      for (GList *l = names; l != NULL; l = l->next)
        assert_includes (json_object_get_member (json_node_get_object (found), l->data),
                         json_object_get_member (json_node_get_object (expected), l->data));
    }
  else if (JSON_NODE_HOLDS_ARRAY (expected))
    {
      g_assert_cmpuint (rv_json_length (json_node_get_array (found)), ==,
                        rv_json_length (json_node_get_array (expected)));
      for (guint i = 0; i < rv_json_length (json_node_get_array (expected)); i++)
        assert_includes (json_array_get_element (json_node_get_array (found), i),
                         json_array_get_element (json_node_get_array (expected), i));
    }
  else if (rv_json_node_is_number (expected))
    g_assert_cmpfloat_with_epsilon (json_node_get_double (found), json_node_get_double (expected),
                                    1e-9);
  else
    g_assert_true (json_node_equal (found, expected));
}

/* These follow the language packs. test-upgrade.c shows that an owner's changes to them are kept.
 */
static void
forget_labels (JsonObject *object)
{
  static const char *const lists[] = {
    "labels",         "weak_labels",     "cues", "other_labels", "filler_words",
    "other_headings", "subtotal_labels", NULL
  };
  g_autoptr (GList) names = json_object_get_members (object);

  for (GList *l = names; l != NULL; l = l->next)
    if (rv_json_object (object, l->data) != NULL)
      forget_labels (rv_json_object (object, l->data));
    else if (g_strv_contains (lists, l->data))
      json_object_remove_member (object, l->data);
}

/* Later formats changed these, as test-upgrade.c shows. */
static void
forget_upgraded_settings (JsonObject *draft, const char *version)
{
  static const char *const changes[][2] = {
    { "3", "rules.amount_due.message" },      { "3", "rules.deductions.expression" },
    { "3", "rules.deductions.message" },      { "5", "rules.net_plus_tax.expression" },
    { "5", "rules.lines_add_up.expression" }, { "5", "rules.amount_due.expression" },
  };

  forget_labels (rv_json_object (draft, "classes"));
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    if (strcmp (version, changes[i][0]) < 0)
      rv_json_assign (draft, changes[i][1], NULL);
}

static void
test_project_opens_whole_and_goes_on (gconstpointer version)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample (version);
  g_autofree char *path = g_build_filename (dir, "expected.json", NULL);
  g_autoptr (JsonNode) found = json_node_new (JSON_NODE_OBJECT);
  g_autoptr (JsonObject) parts = json_object_new ();
  JsonArray *transactions = rv_json_add_array (parts, "transactions");
  g_autoptr (JsonNode) expected = NULL;
  g_autoptr (RvConfig) draft = NULL;
  g_autofree char *json = NULL;

  g_assert_true (g_file_get_contents (path, &json, NULL, NULL));
  expected = rv_json_parse (json, -1, NULL);

  open_sample (fixture, dir);

  for (guint id = 1;
       id <= rv_json_length (rv_json_array (json_node_get_object (expected), "transactions")); id++)
    json_array_add_object_element (transactions, json_object_ref (rv_fixture_show (fixture, id)));
  json_object_set_array_member (parts, "lessons", rv_lessons_list (fixture->project, NULL, NULL));
  json_object_set_array_member (parts, "memory", rv_memory_list (fixture->project, NULL));
  json_object_set_array_member (parts, "vendors",
                                rv_catalogs_browse (fixture->project, "vendors", 0, 100, NULL));
  json_object_set_array_member (parts, "keys", rv_integration_keys_list (fixture->project, NULL));
  json_object_set_array_member (parts, "deliveries",
                                rv_outbox_list (fixture->project, TRUE, 100, NULL));
  draft = rv_project_get_draft (fixture->project, NULL);
  json_object_set_object_member (parts, "draft", json_object_ref (draft->settings));
  json_node_set_object (found, parts);
  forget_upgraded_settings (rv_json_object (json_node_get_object (expected), "draft"), version);
  assert_includes (found, expected);

  /* The second transaction of each sample waits for a person. */
  g_assert_null (rv_fixture_change (
      fixture, 2, (RvChange){ RV_CHANGE_SETTLE, .issue = "net_plus_tax", .reason = "Agreed." }));
  g_assert_null (rv_fixture_decide (fixture, 2, "accept"));
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
}

/* The owner of the sample added one label of the total, and removed another. */
static void
test_version_4_keeps_own_labels_and_codes (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("4");
  g_autoptr (RvReview) review = NULL;
  const RvTransaction *transaction;
  const char *const *labels;

  open_sample (fixture, dir);
  review = rv_review_open (fixture->project, 2, NULL);
  transaction = rv_review_get_transaction (review);
  labels =
      (const char *const *) rv_class_get_total (transaction->config->classes->pdata[0])->labels;

  g_assert_cmpuint (g_strv_length ((GStrv) labels), >, 10);
  g_assert_true (g_strv_contains (labels, "sum payable here"));
  g_assert_false (
      g_strv_contains (labels, "gesamt|rechnungs|gutschrift|gutschrifts|end|rechnungsend betrag"));
  g_assert_cmpint (rv_message_get_code (transaction->reason), ==, RV_MESSAGE_NEED_HANDED_OVER);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_data_func ("/formats/version-1-opens-whole-and-goes-on", "1",
                        test_project_opens_whole_and_goes_on);
  g_test_add_data_func ("/formats/version-2-opens-whole-and-goes-on", "2",
                        test_project_opens_whole_and_goes_on);
  g_test_add_data_func ("/formats/version-3-opens-whole-and-goes-on", "3",
                        test_project_opens_whole_and_goes_on);
  g_test_add_data_func ("/formats/version-4-opens-whole-and-goes-on", "4",
                        test_project_opens_whole_and_goes_on);
  g_test_add_data_func ("/formats/version-5-opens-whole-and-goes-on", "5",
                        test_project_opens_whole_and_goes_on);
  g_test_add_data_func ("/formats/version-6-opens-whole-and-goes-on", "6",
                        test_project_opens_whole_and_goes_on);
  g_test_add_func ("/formats/version-4-keeps-own-labels-and-codes",
                   test_version_4_keeps_own_labels_and_codes);
  return g_test_run ();
}
