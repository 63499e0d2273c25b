/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define WRONG_SUM "119.00|130.00"
#define MISREAD "'119.00'|'179.00'"
#define MEND "{'field': 'total', 'value': '119.00', 'reason': 'As printed.'}"

static const char *
get_review (RvFixture *fixture, const char *page_edits, const char *extraction_edits)
{
  rv_sample_import (fixture, page_edits, extraction_edits);
  rv_fixture_advance (fixture);
  return rv_fixture_call (fixture, 1, "get_review", "{}");
}

static void
test_says_what_blocks_accept (void)
{
  static const char *const cases[][3] = {
    { "steps.agent.accept_policy", "'errors'", "[net_plus_tax] error, blocks Accept:" },
    { "steps.agent.accept_policy", "'nothing'", "[net_plus_tax] error, does not block Accept:" },
    { "rules.net_plus_tax.person_only", "true", "[net_plus_tax] error, needs a person:" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      const char *brief;

      rv_fixture_set (fixture, cases[i][0], cases[i][1]);
      brief = get_review (fixture, WRONG_SUM, WRONG_SUM);
      rv_assert_contains (brief, cases[i][2]);
      rv_assert_contains (brief, "Write in English.");
      rv_assert_lacks (brief, "scan");
    }
}

static void
test_lists_the_witnesses_of_a_doubted_value (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  const char *brief = get_review (fixture, NULL, "2026-03-04|2026-02-27");

  rv_assert_contains (brief, "Witnesses against it: label. No witness is for it.");
}

static void
test_an_outside_agent_gets_the_same_as_data (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, "2026-03-04|2026-02-27");
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  RvToolContext context = { review, { RV_SOURCE_AGENT, "Ada" }, RV_TOOL_ROLE_OUTSIDE_AGENT };
  g_autoptr (JsonObject) none = json_object_new ();
  g_autoptr (JsonObject) turn = rv_json_parse_object ("{\"actions\": []}", -1, NULL);
  g_autoptr (RvToolResult) result = rv_tools_call (&context, "get_review", none, turn, NULL);
  g_autofree char *json = rv_json_print_object (result->data, FALSE);

  rv_assert_contains (json, "\"language\":\"English\"");
  rv_assert_contains (json, "\"blocks_accept\":true");
  rv_assert_contains (json, "{\"kind\":\"label\",\"stance\":\"against\"}");
}

static void
test_a_lesson_comes_before_deciding (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, MISREAD);
  const char *answer = rv_fixture_call (fixture, 1, "set_field", MEND);

  rv_assert_lacks (answer, "Decide now");
  rv_assert_contains (answer, "lesson");

  rv_fixture_set (fixture, "steps.agent.lessons", "'use'");
  rv_sample_import (fixture, "HT-1042|HT-2000", MISREAD "|HT-1042|HT-2000");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_call (fixture, 2, "set_field", MEND), "Decide now");
}

static void
test_says_that_it_is_a_scan (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("Invoice number\tHT-1042\nTotal\t119.00 EUR\n");

  rv_fixture_import (fixture, rv_test_scan_to_pdf (pdf, 150, 0, 0),
                     "{'class': 'invoice', 'fields': {}}");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_call (fixture, 1, "get_review", "{}"), "It is a scan");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/brief/says-what-blocks-accept", test_says_what_blocks_accept);
  g_test_add_func ("/brief/lists-the-witnesses-of-a-doubted-value",
                   test_lists_the_witnesses_of_a_doubted_value);
  g_test_add_func ("/brief/an-outside-agent-gets-the-same-as-data",
                   test_an_outside_agent_gets_the_same_as_data);
  g_test_add_func ("/brief/a-lesson-comes-before-deciding", test_a_lesson_comes_before_deciding);
  g_test_add_func ("/brief/says-that-it-is-a-scan", test_says_that_it_is_a_scan);
  return g_test_run ();
}
