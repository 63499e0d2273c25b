/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-candidates.h"
#include "evidence/rv-evidence-fixture.h"

/* Takes @candidates. */
static void
assert_values (GPtrArray *candidates, const char *expected)
{
  g_autoptr (GPtrArray) taken = candidates;
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < taken->len; i++)
    g_string_append_printf (values, "%s%s", i > 0 ? " " : "",
                            ((RvCandidate *) taken->pdata[i])->value);
  g_assert_cmpstr (values->str, ==, expected);
}

static void
test_place_outranks_rules_and_rules_likeness (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      INVOICE_HEAD "Zork\t178.00\nNet total\t100.00\nVAT\t20.00\nFrob\t120.00\nTotal\t130.00",
      EXTRACTION (AMOUNTS ("170.00")));
  RvSlot total = get_slot (fixture, "total");
  g_autoptr (GPtrArray) candidates = rv_candidates_list (fixture->assessor, &total, 3);

  g_assert_true (((RvCandidate *) candidates->pdata[0])->is_borne_out);
  g_assert_cmpuint (((RvCandidate *) candidates->pdata[1])->mends->len, ==, 1);
  g_assert_true (((RvCandidate *) candidates->pdata[2])->is_respelling);
  assert_values (g_steal_pointer (&candidates), "130.00 120.00 178.00");
}

static void
test_extract_is_offered_the_same_best (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new (INVOICE "\nZork\t55.00", EXTRACTION ("'net_total': '100.00'"));
  RvSlot total = get_slot (fixture, "total");

  assert_values (rv_candidates_list (fixture->assessor, &total, 1), "120.00");
  assert_values (rv_candidates_list_proposed (fixture->assessor, &total), "120.00");
  assert_values (rv_candidates_list_unassigned (fixture->assessor, &total), "55.00");
}

static void
test_listing_wants_no_observation (void)
{
  g_autoptr (Fixture) fixture = fixture_new (INVOICE, EXTRACTION (AMOUNTS ("170.00")));
  RvSlot total = get_slot (fixture, "total");

  assert_values (rv_candidates_list (fixture->assessor, &total, 1), "120.00");
  g_assert_null (rv_observations_peek_wanted (rv_assessor_get_observations (fixture->assessor)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/candidates/place-outranks-rules-and-rules-likeness",
                   test_place_outranks_rules_and_rules_likeness);
  g_test_add_func ("/candidates/extract-is-offered-the-same-best",
                   test_extract_is_offered_the_same_best);
  g_test_add_func ("/candidates/listing-wants-no-observation", test_listing_wants_no_observation);

  return g_test_run ();
}
