/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-message.h"

static char *
bracket (RvType type, const char *canonical)
{
  return type == RV_TYPE_TEXT ? g_strdup (canonical) : g_strdup_printf ("<%s>", canonical);
}

static RvMessage *
new_sample (void)
{
  g_autoptr (RvMessage) title =
      rv_message_new (RV_MESSAGE_CELL_TITLE, RV_ARG_TEXT ("5.00 %s"), RV_ARG_INTEGER (2));

  return rv_message_new (RV_MESSAGE_LOW_CONFIDENCE, RV_ARG_MESSAGE (title),
                         RV_ARG_VALUE (RV_TYPE_AMOUNT, "5.00"), RV_ARG_INTEGER (60));
}

static RvMessage *
read_json (const char *json)
{
  g_autoptr (JsonObject) object = rv_json_parse_object (json, -1, NULL);

  return rv_message_read (object, "m");
}

static void
test_only_values_are_spelled (void)
{
  g_autoptr (RvMessage) message = new_sample ();
  g_autofree char *spelled = rv_message_format (message, bracket);

  g_assert_cmpstr (rv_message_get_text (message), ==,
                   "5.00 %s in row 2: 5.00 was extracted with a confidence of only 60%.");
  g_assert_cmpstr (spelled, ==,
                   "5.00 %s in row 2: <5.00> was extracted with a confidence of only 60%.");
}

static void
test_stored_message_keeps_code_and_types (void)
{
  g_autoptr (RvMessage) message = new_sample ();
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (RvMessage) loaded = NULL;
  g_autofree char *expected = rv_message_format (message, bracket);
  g_autofree char *found = NULL;

  rv_message_write (message, object, "m");
  g_assert_cmpstr (rv_json_string (object, "m"), ==, rv_message_get_text (message));

  json_object_set_string_member (object, "m", "In the language of whoever stored it.");
  loaded = rv_message_read (object, "m");
  found = rv_message_format (loaded, bracket);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpint (rv_message_get_code (loaded), ==, RV_MESSAGE_LOW_CONFIDENCE);
  g_assert_true (rv_message_has_code (loaded, RV_MESSAGE_CELL_TITLE));
  g_assert_false (rv_message_has_code (loaded, RV_MESSAGE_REQUIRED));
}

static void
test_unusable_parts_leave_the_text (void)
{
  static const char *const parts[] = { "null",
                                       "[]",
                                       "[7]",
                                       "[\"gone\"]",
                                       "[\"required\"]",
                                       "[\"required\", null]",
                                       "[\"required\", {\"colour\": \"red\"}]",
                                       "[\"titled\", [\"yes\"], [\"gone\"]]" };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autofree char *json =
          g_strdup_printf ("{\"m\": \"As stored.\", \"m#parts\": %s}", parts[i]);
      g_autoptr (RvMessage) message = read_json (json);

      g_assert_cmpstr (rv_message_get_text (message), ==, "As stored.");
    }
  g_assert_null (read_json ("{}"));
}

static void
test_finished_json_has_only_the_text (void)
{
  g_autoptr (JsonObject) object = rv_json_parse_object (
      "{\"a\": [{\"m\": \"ja\", \"m#parts\": [\"yes\"]}], \"m\": \"Old.\", \"m#parts\": [\"gone\"]}",
      -1, NULL);
  g_autofree char *json = NULL;

  rv_message_finish_object (object);
  json = rv_json_print_object (object, FALSE);
  g_assert_cmpstr (json, ==, "{\"a\":[{\"m\":\"yes\"}],\"m\":\"Old.\"}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/message/only-values-are-spelled", test_only_values_are_spelled);
  g_test_add_func ("/message/stored-message-keeps-code-and-types",
                   test_stored_message_keeps_code_and_types);
  g_test_add_func ("/message/unusable-parts-leave-the-text", test_unusable_parts_leave_the_text);
  g_test_add_func ("/message/finished-json-has-only-the-text",
                   test_finished_json_has_only_the_text);

  return g_test_run ();
}
