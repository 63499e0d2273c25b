/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-core-fixture.h"

#include <math.h>

static void
assert_refused (const char *text, gssize length)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) node = rv_json_parse (text, length, &error);

  if (node != NULL || error == NULL)
    g_test_fail_printf ("“%.40s” is not refused", text);
}

static void
assert_prints (double real, const char *expected)
{
  g_autoptr (JsonNode) node = json_node_init_double (json_node_alloc (), real);
  g_autofree char *printed = rv_json_print (node, FALSE);

  g_assert_cmpstr (printed, ==, expected);
}

static void
assert_reads (const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) node = rv_json_parse (text, -1, &error);
  g_autofree char *found = rv_json_node_text (node);

  g_assert_no_error (error);
  g_assert_cmpstr (found, ==, expected);
}

static char *
nest (const char *before, gsize depth)
{
  g_autofree char *opening = g_strnfill (depth, '[');
  g_autofree char *closing = g_strnfill (depth, ']');

  return g_strconcat (before, opening, closing, NULL);
}

static void
test_malformed (void)
{
  const char *const texts[] = {
    "",           " \n",  "\ufeff",     "{",           "[1,]",    "{\"a\":}", "\"a",
    "\"a\\",      "{} x", "{}{}",       "var a = [];", "[NaN]",   "[010]",    "[0x1]",
    "[\"\xff\"]", "[-]",  "[1] // one", "1 {}",        "'a' [1]", "true {}",  "12 34"
  };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_refused (texts[i], -1);
  assert_refused (NULL, 0);
  assert_refused ("{}\0{}", 5);
  assert_refused ("[\"a\0b\"]", 7);

  g_assert_null (rv_json_parse_object ("[]", -1, &error));
  assert_contains (error->message, "not an object");
}

static void
test_bom (void)
{
  g_autoptr (JsonObject) object = rv_json_parse_object ("\ufeff{\"a\": 1}\r\n", -1, NULL);

  g_assert_cmpint (rv_json_int (object, "a", 0), ==, 1);
}

static void
test_nesting (void)
{
  g_autofree char *deepest = nest ("", 100);
  g_autofree char *too_deep = nest ("", 100000);
  g_autofree char *disguised = nest ("/* \" */", 100000);
  g_autoptr (JsonObject) record = json_object_new ();
  g_autoptr (JsonObject) copy = NULL;

  assert_refused (too_deep, -1);
  assert_refused (disguised, -1);

  /* What was accepted can be kept inside a record of ours. */
  rv_json_assign (record, "call.arguments", rv_json_parse (deepest, -1, NULL));
  copy = rv_json_copy_object (record);
  g_assert_nonnull (rv_json_array (rv_json_object (copy, "call"), "arguments"));
}

static void
test_escapes (void)
{
  assert_reads ("\"\\ud83d\\ude00\"", "😀");
  assert_reads ("\"\\ud800x\"", "\ufffdx");
  assert_reads ("\"\\udc00\\ud800\"", "\ufffd\ufffd");
  assert_reads ("\"\\ud800\\u0041\"", "\ufffdA");
  assert_reads ("\"12\\u000034\"", "12\ufffd34");
  assert_reads ("\"\\\\u0000\"", "\\u0000");
  assert_reads ("\"C:\\377\\users\"", "C:\\377\\users");
  assert_reads ("\"a\nb\tc\"", "a\nb\tc");
}

static void
test_numbers (void)
{
  assert_reads ("119", "119");
  assert_reads ("-1234.56", "-1234.56");
  assert_reads ("0.07", "0.07");
  assert_reads ("1.5E3", "1500");
  assert_reads ("0.00001", "0.00001");
  assert_reads ("1e15", "1000000000000000");
  assert_reads ("99999999999999999999", "99999999999999999999");
  assert_reads ("1e999", "1e999");
}

static void
test_printed_reals (void)
{
  assert_prints (0.62, "0.62");
  assert_prints (0.1 + 0.2, "0.30000000000000004");
  assert_prints (1, "1.0");
  assert_prints (1e20, "1e+20");
  assert_prints (INFINITY, "null");
  assert_prints (NAN, "null");
}

static void
test_printed_bytes (void)
{
  for (int byte = 1; byte < 256; byte++)
    {
      char text[] = { '0', '.', (char) byte, '\0' };
      g_autofree char *expected = g_utf8_make_valid (text, -1);
      g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);
      g_autofree char *printed = rv_json_print (node, FALSE);

      for (const char *p = printed; *p != '\0'; p++)
        g_assert_cmpuint ((guchar) *p, >=, ' ');
      assert_reads (printed, expected);
    }
}

static void
test_jumbles (void)
{
  const char *const pieces[] = { "[",     "]", "{",  "}",       ",",       ":",       "\"",  "\"",
                                 "\"a\"", "'", "\\", "\\ud800", "\\udc00", "\\u0000", "\\u", "\x1f",
                                 "1",     "-", ".5", "e99",     "null",    " ",       "é" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  int n_parsed = 0;

  for (int i = 0; i < 30000; i++)
    {
      g_autofree char *inner = jumble (rand, pieces, G_N_ELEMENTS (pieces), 6);
      g_autofree char *text = g_strdup_printf (i % 2 ? "[%s]" : "{\"a\":\"%s\"}", inner);
      g_autoptr (JsonNode) node = rv_json_parse (text, -1, NULL);
      g_autofree char *printed = node != NULL ? rv_json_print (node, i % 3 == 0) : NULL;
      g_autoptr (JsonNode) again = node != NULL ? rv_json_parse (printed, -1, NULL) : NULL;

      if (node != NULL && (again == NULL || !json_node_equal (node, again)))
        g_test_fail_printf ("%s changes when it is printed as %s", text, printed);
      n_parsed += node != NULL;
    }
  g_assert_cmpint (n_parsed, >, 5000);
}

static void
test_readers (void)
{
  g_autoptr (JsonObject) object =
      rv_json_parse_object ("{\"text\": \"5\", \"list\": [1, \"a\"], \"none\": null}", -1, NULL);
  g_auto (GStrv) strings = rv_json_strings (object, "list");

  g_assert_cmpint (rv_json_int (object, "text", -1), ==, -1);
  g_assert_null (rv_json_string (object, "none"));
  g_assert_null (rv_json_object (object, "list"));
  g_assert_null (rv_json_object_at (rv_json_array (object, "list"), 0));
  g_assert_null (rv_json_lookup (object, "text.deeper"));
  g_assert_true (rv_json_boolean (NULL, "text", TRUE));
  g_assert_cmpstrv (strings, ((const char *[]){ "a", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/malformed-text-is-refused", test_malformed);
  g_test_add_func ("/json/a-byte-order-mark-is-skipped", test_bom);
  g_test_add_func ("/json/nesting-is-limited", test_nesting);
  g_test_add_func ("/json/odd-escapes-lose-no-text", test_escapes);
  g_test_add_func ("/json/numbers-keep-their-digits", test_numbers);
  g_test_add_func ("/json/reals-print-short-and-valid", test_printed_reals);
  g_test_add_func ("/json/any-byte-prints-as-valid-json", test_printed_bytes);
  g_test_add_func ("/json/whatever-parses-prints-and-parses-again", test_jumbles);
  g_test_add_func ("/json/readers-ignore-other-types", test_readers);
  return g_test_run ();
}
