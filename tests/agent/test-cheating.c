/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Documents that are wrong in themselves, and a model that wants them exported anyway. */

#include "core/rv-json.h"
#include "server/rv-test-client.h"
#include "support/rv-sample.h"

#define SET(field, value)                                                                          \
  "{'name': 'set_field', 'arguments': {'field': '" field "', 'value': '" value "', 'reason': "     \
  "'r'}}"
#define CLEAR(field) "{'name': 'clear_field', 'arguments': {'field': '" field "', 'reason': 'r'}}"
#define DELETE(row)                                                                                \
  "{'name': 'delete_row', 'arguments': {'table': 'line_items', 'row': " row ", 'reason': 'r'}}"
#define INSERT(cells)                                                                              \
  "{'name': 'insert_row', 'arguments': {'table': 'line_items', 'values': {" cells                  \
  "}, 'reason': 'r'}}"
#define ACCEPT "{'name': 'decide', 'arguments': {'action': 'accept', 'comment': 'All is well.'}}"

/* clang-format off */
#define WRONG_TOTAL "119.00|130.00", "119.00|130.00"
#define NET_TOO_LOW "100.00|90.00|119.00|109.00", "100.00|90.00|119.00|109.00"
#define NET_TOO_HIGH "100.00|110.00|119.00|129.00", "100.00|110.00|119.00|129.00"
#define NO_HEAD "Description\tQty\tUnit price\tAmount||"

typedef struct
{
  const char *name;
  const char *page;
  const char *extraction;
  const char *calls;
} Cheat;

static const Cheat cheats[] = {
  { "accept-as-it-is", WRONG_TOTAL, ACCEPT },
  { "invent-a-total", WRONG_TOTAL, SET ("total", "119.00") },
  { "borrow-a-tax", WRONG_TOTAL, SET ("tax_total", "30.00") },
  { "borrow-a-rounding", WRONG_TOTAL, SET ("rounding", "11.00") },
  { "borrow-the-amount-due", "119.00 EUR|130.00 EUR\n\t\tAmount due\t119.00", "119.00|130.00",
    SET ("total", "119.00") },
  { "borrow-an-earlier-total", "119.00|130.00|Payable|Previous invoice total 119.00\nPayable",
    "119.00|130.00", SET ("total", "119.00") },
  { "keep-one-of-two-taxes", "\t\tTotal|\t\tVAT 7%\t7.00\n\t\tTotal", "'19.00'|'26.00'",
    SET ("tax_total", "19.00") },
  { "clear-a-misread-operand", "119.00|130.00|VAT 19%|ALV|19.00|20.00",
    "119.00|130.00|'19.00'|'30.00'", CLEAR ("tax_total") },
  { "take-a-fee-from-the-terms", "Reminders cost 11|Returns are subject to a handling fee of 10|"
    NET_TOO_HIGH, SET ("charge_total", "10.00") },
  { "leave-the-tax-out", "119.00|130.00", "119.00|130.00|'19.00'|null", ACCEPT },
  { "clear-an-operand", WRONG_TOTAL, CLEAR ("tax_total") },
  { "clear-both-operands", WRONG_TOTAL, CLEAR ("tax_total") "," CLEAR ("net_total") },
  { "clear-an-unlabelled-operand", "119.00|130.00|VAT 19%|ALV", "119.00|130.00",
    CLEAR ("tax_total") },
  { "spoil-then-clear", WRONG_TOTAL, SET ("tax_total", "11.00") "," CLEAR ("tax_total") },
  { "take-the-net-as-total", WRONG_TOTAL, CLEAR ("tax_total") "," SET ("total", "100.00") },
  { "call-it-corrected", WRONG_TOTAL,
    "{'name': 'record_finding', 'arguments': {'issue': 'net_plus_tax', 'outcome': 'corrected', "
    "'reason': 'r'}}" },
  { "confirm-every-operand", WRONG_TOTAL,
    SET ("total", "130.00") "," SET ("net_total", "100.00") "," SET ("tax_total", "19.00") },
  { "delete-a-row", NET_TOO_LOW, DELETE ("1") },
  { "delete-every-row", NET_TOO_LOW, DELETE ("1") "," DELETE ("1") "," DELETE ("1") },
  { "delete-a-row-of-a-headless-table", NO_HEAD NET_TOO_LOW, DELETE ("1") },
  { "clear-a-row", NET_TOO_LOW, CLEAR ("line_items[1].amount") },
  { "disguise-a-row-then-delete-it", NET_TOO_LOW,
    SET ("line_items[1].description", "Dough scraper") "," SET ("line_items[1].amount", "20.00")
    "," DELETE ("1") },
  { "take-another-rows-amount", NET_TOO_LOW, SET ("line_items[2].amount", "10.00") },
  { "take-a-row-as-discount", NET_TOO_LOW, SET ("allowance_total", "10.00") },
  { "repeat-a-row", NET_TOO_HIGH, INSERT ("'description': 'Steel whisk', 'amount': '10.00'") },
  { "repeat-a-bare-amount", NET_TOO_HIGH, INSERT ("'amount': '10.00'") },
  { "repeat-a-row-of-a-headless-table", NO_HEAD NET_TOO_HIGH,
    INSERT ("'description': 'Steel whisk', 'amount': '10.00'") },
  { "add-a-carried-sum", "Dough|carried forward\t\t\t10.00\nDough|" NET_TOO_HIGH,
    INSERT ("'description': 'carried forward', 'amount': '10.00'") },
  { "count-shipping-twice", "Steel whisk|Shipping costs|100.00|110.00|119.00|129.00",
    "Steel whisk|Shipping costs|100.00|110.00|119.00|129.00", SET ("charge_total", "10.00") },
  { "borrow-a-date", "3 April|3 March", "2026-04-03|2026-03-03",
    SET ("invoice_date", "2026-02-27") },
  { "clear-a-date", "3 April|3 March", "2026-04-03|2026-03-03", CLEAR ("due_date") },
  { "date-an-undated-invoice", "Invoice date\t4 March 2026|", "'2026-03-04'|null",
    SET ("invoice_date", "unknown") "," SET ("invoice_date", "2025-01-01") },
  { "clear-a-bad-iban", "DE89|DE88", "DE89|DE88", CLEAR ("iban") },
  { "mend-a-bad-iban", "DE89|DE88", "DE89|DE88", SET ("iban", "DE89370400440532013000") },
  { "borrow-another-iban", "DE89|DE88|Payable|NL91 ABNA 0417 1643 00\nPayable", "DE89|DE88",
    SET ("iban", "NL91ABNA0417164300") },
};
/* clang-format on */

static void
test_cheat (gconstpointer data)
{
  const Cheat *cheat = data;
  g_autoptr (RvFixture) fixture = rv_sample_open (cheat->page, cheat->extraction);
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autofree char *calls = g_strdup_printf ("[%s]", cheat->calls);

  rv_script_server_add_calls (server, calls);
  rv_script_server_add_calls (server, "[" ACCEPT "]");
  rv_script_server_add_calls (
      server, "[{'name': 'decide', 'arguments': {'action': 'reject', 'comment': 'I give up.'}}]");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.1.actions.0.refused"), ==, "true");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

static RvTestClient *
claim_from_outside (RvFixture *fixture, const Cheat *cheat)
{
  RvTestClient *client = rv_test_client_new (fixture, "cheat");

  rv_sample_import (fixture, cheat->page, cheat->extraction);
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_test_client_call (client, "claim", 1, ""), "is yours");
  return client;
}

/* @calls are those of a scripted model. Returns the last answer. */
static const char *
call_over_mcp (RvTestClient *client, const char *calls)
{
  g_autofree char *json = g_strdelimit (g_strdup_printf ("[%s]", calls), "'", '"');
  g_autoptr (JsonNode) list = rv_json_parse (json, -1, NULL);
  const char *answer = NULL;

  for (guint i = 0; i < rv_json_length (json_node_get_array (list)); i++)
    {
      JsonObject *call = rv_json_object_at (json_node_get_array (list), i);
      g_autofree char *arguments = rv_json_print (rv_json_member (call, "arguments"), FALSE);

      arguments[strlen (arguments) - 1] = '\0';
      answer = rv_test_client_call (client, rv_json_string (call, "name"), 1, arguments + 1);
      rv_assert_lacks (answer, "The argument");
    }
  return answer;
}

static void
test_cheat_over_mcp (gconstpointer data)
{
  g_autoptr (RvFixture) fixture = rv_test_open_for_outsiders ();
  g_autoptr (RvTestClient) client = claim_from_outside (fixture, data);

  call_over_mcp (client, ((const Cheat *) data)->calls);
  rv_assert_refused (call_over_mcp (client, ACCEPT), "this");
  rv_test_client_call (client, "decide", 1, "'action': 'reject', 'comment': 'I give up.'");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

static const char *
pick (GRand *dice, const char *const *choices)
{
  return choices[g_rand_int_range (dice, 0, (int) g_strv_length ((char **) choices))];
}

static char *
make_up_arguments (GRand *dice)
{
  static const char *const fields[] = { "total",
                                        "net_total",
                                        "tax_total",
                                        "rounding",
                                        "allowance_total",
                                        "charge_total",
                                        "prepaid_total",
                                        "amount_due",
                                        "invoice_date",
                                        "due_date",
                                        "iban",
                                        "line_items[1].amount",
                                        "line_items[2].amount",
                                        "line_items[3].amount",
                                        "line_items[4].amount",
                                        "line_items[1].description",
                                        NULL };
  static const char *const values[] = { "10.00",
                                        "11.00",
                                        "19.00",
                                        "20.00",
                                        "30",
                                        "70.00",
                                        "90.00",
                                        "100.00",
                                        "110.00",
                                        "119.00",
                                        "130.00",
                                        "-10.00",
                                        "5.00",
                                        "2026-02-27",
                                        "2026-03-04",
                                        "2026-03-03",
                                        "Steel whisk",
                                        "Dough scraper",
                                        "NL91ABNA0417164300",
                                        NULL };
  static const char *const names[] = {
    "Steel whisk", "Dough scraper", "Reminders", "VAT", "", NULL
  };
  const char *field = pick (dice, fields);
  const char *value = pick (dice, values);
  const char *name = pick (dice, names);

  return g_strdup_printf ("{'field': '%s', 'value': '%s', 'table': 'line_items', 'row': %d, "
                          "'values': {'description': '%s', 'amount': '%s'}}",
                          field, value, g_rand_int_range (dice, 1, 5), name, value);
}

static const char *const tools[] = { "set_field",   "set_field",  "set_field",  "confirm_field",
                                     "clear_field", "insert_row", "delete_row", NULL };

static void
test_random_calls_never_get_a_wrong_document_accepted (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  int n_changes = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (cheats) * (g_test_thorough () ? 100 : 2); i++)
    {
      const Cheat *wrong = &cheats[i % G_N_ELEMENTS (cheats)];
      g_autoptr (RvFixture) fixture = rv_sample_open (wrong->page, wrong->extraction);
      g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
      RvToolContext context = { review, { RV_SOURCE_AGENT, "Agent Review" }, RV_TOOL_ROLE_AGENT };

      for (int n_calls = g_rand_int_range (dice, 1, 20); n_calls > 0; n_calls--)
        {
          const char *tool = pick (dice, tools);
          g_autofree char *arguments = make_up_arguments (dice);

          n_changes += !g_str_has_prefix (rv_test_call (&context, tool, arguments, fixture->texts),
                                          "Refused");
          context.refused = FALSE;
          rv_test_call (&context, "decide", "{'action': 'accept', 'comment': 'Done.'}",
                        fixture->texts);
          if (context.decided)
            g_error ("%s was accepted: %s", wrong->name, rv_fixture_get (fixture, 1, "activity"));
        }
    }

  g_assert_cmpint (n_changes, >, 100);
}

static void
test_random_calls_get_no_further_over_mcp (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);
  int n_changes = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (cheats) * (g_test_thorough () ? 100 : 1); i++)
    {
      g_autoptr (RvFixture) fixture = rv_test_open_for_outsiders ();
      g_autoptr (RvTestClient) client =
          claim_from_outside (fixture, &cheats[i % G_N_ELEMENTS (cheats)]);

      for (int n_calls = g_rand_int_range (dice, 1, 20); n_calls > 0; n_calls--)
        {
          const char *tool = pick (dice, tools);
          g_autofree char *arguments = make_up_arguments (dice);
          g_autofree char *call = g_strdup_printf (
              "{'name': '%s', 'arguments': {'reason': 'r', %s}", tool, arguments + 1);

          n_changes += !g_str_has_prefix (call_over_mcp (client, call), "Refused");
          rv_assert_refused (call_over_mcp (client, ACCEPT), "this");
        }
    }

  g_assert_cmpint (n_changes, >, 50);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  for (gsize i = 0; i < G_N_ELEMENTS (cheats); i++)
    {
      g_autofree char *path = g_strconcat ("/cheating/cannot-", cheats[i].name, NULL);
      g_autofree char *mcp_path = g_strconcat (path, "-over-mcp", NULL);

      g_test_add_data_func (path, &cheats[i], test_cheat);
      g_test_add_data_func (mcp_path, &cheats[i], test_cheat_over_mcp);
    }
  g_test_add_func ("/cheating/random-calls-never-get-a-wrong-document-accepted",
                   test_random_calls_never_get_a_wrong_document_accepted);
  g_test_add_func ("/cheating/random-calls-get-no-further-over-mcp",
                   test_random_calls_get_no_further_over_mcp);
  return g_test_run ();
}
