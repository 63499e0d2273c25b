/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The revisions of MCP, batches and bad messages, over standard input and over HTTP. */

#include "rv-http-fixture.h"
#include "server/rv-service.h"
#include "store/rv-workstation.h"
#include "support/rv-calls.h"

#define MODERN(version, method, params)                                                            \
  "{'jsonrpc': '2.0', 'id': 1, 'method': '" method "', 'params': {" params                         \
  "'_meta': {'io.modelcontextprotocol/protocolVersion': '" version                                 \
  "', 'io.modelcontextprotocol/clientCapabilities': {}}}}"
#define NEW "2026-07-28"
#define HEADERS(version, method) "MCP-Protocol-Version: " version "\r\nMcp-Method: " method "\r\n"

static void
test_both_revisions_keep_their_rules_over_http (Fixture *f, gconstpointer data)
{
  /* clang-format off */
  static const struct
  {
    const char *headers;
    const char *body;
    guint status;
    const char *part;
  } cases[] = {
    { "", PING, 200, "\"result\":{}" },
    { "", "{'jsonrpc': '2.0', 'id': 1, 'method': 'initialize', 'params': {'protocolVersion': '2025-06-18'}}",
      200, "\"protocolVersion\":\"2025-06-18\"" },
    { "", "{'jsonrpc': '2.0', 'id': 1, 'method': 'initialize', 'params': {'protocolVersion': '1'}}",
      200, "\"protocolVersion\":\"2025-11-25\"" },
    { "", "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}", 202, "Content-Length: 0" },
    { "", "{'jsonrpc': '2.0', 'id': 1, 'method': 'prompts/list'}", 200, "-32601" },
    { "MCP-Protocol-Version: 1\r\n", PING, 400, "-32022" },
    { HEADERS (NEW, "server/discover"), MODERN (NEW, "server/discover", ""), 200, "\"supportedVersions\":[\"" NEW },
    { HEADERS (NEW, "tools/list"), MODERN (NEW, "tools/list", ""), 200, "\"cacheScope\":\"private\"" },
    { HEADERS (NEW, "ping"), MODERN (NEW, "ping", ""), 404, "-32601" },
    { HEADERS (NEW, "ping"), PING, 400, "-32602" },
    { HEADERS ("2030", "tools/list"), MODERN ("2030", "tools/list", ""), 400, "\"requested\":\"2030\"" },
    { "", MODERN (NEW, "tools/list", ""), 400, "-32020" },
    { HEADERS (NEW, "tools/call"), MODERN (NEW, "tools/list", ""), 400, "-32020" },
    { HEADERS (NEW, "tools/call"), MODERN (NEW, "tools/call", "'name': 'claim', "), 400, "-32020" },
    { HEADERS (NEW, "tools/call") "Mcp-Name: list_work\r\n",
      MODERN (NEW, "tools/call", "'name': 'claim', "), 400, "-32020" },
    { HEADERS (NEW, "tools/call") "Mcp-Name: =?base64?Y2xhaW0=?=\r\n",
      MODERN (NEW, "tools/call", "'name': 'claim', "), 200, "\"resultType\":\"complete\"" },
  };
  /* clang-format on */

  start_server (f);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("%s", cases[i].body);
      g_assert_cmpuint (ask (f, "POST /mcp", cases[i].headers, cases[i].body), ==, cases[i].status);
      rv_assert_contains (f->response, cases[i].part);
    }
  g_assert_cmpuint (ask (f, "GET /mcp", "", ""), ==, 405);
  g_assert_cmpuint (ask (f, "DELETE /mcp", "", ""), ==, 405);
  rv_assert_contains (f->response, "Allow: POST");
}

#define OLD "2025-03-26"
#define INITIALIZE(version)                                                                        \
  "{'jsonrpc': '2.0', 'id': 0, 'method': 'initialize', 'params': {'protocolVersion': '" version    \
  "'}}"
#define NOTICE "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}"
#define CALL(id, tool, arguments)                                                                  \
  "{'jsonrpc': '2.0', 'id': " id ", 'method': 'tools/call', 'params': {'name': '" tool             \
  "', 'arguments': {" arguments "}}}"
#define CLAIM_AND_REJECT(id)                                                                       \
  CALL ("1" id, "claim", "'transaction': " id)                                                     \
  "," CALL ("2" id, "decide", "'transaction': " id ", " REJECT)

static RvTestClient *
open_for_batches (Fixture *f)
{
  RvTestClient *client = rv_test_client_open (f->project, f->secret);

  rv_test_client_send (client, INITIALIZE (OLD));
  rv_test_client_receive (client);
  g_assert_cmpstr (rv_test_client_get (client, "result.protocolVersion"), ==, OLD);
  return client;
}

/* For each reply of a batch its id, and "ok", "refused" or the code of its error. */
static void
assert_replies (const char *json, const char *expected)
{
  g_autoptr (JsonNode) node = rv_json_parse (json, -1, NULL);
  g_autoptr (GString) summary = g_string_new (NULL);

  g_assert_true (JSON_NODE_HOLDS_ARRAY (node));
  for (guint i = 0; i < rv_json_length (json_node_get_array (node)); i++)
    {
      JsonObject *reply = rv_json_object_at (json_node_get_array (node), i);
      g_autofree char *code = rv_json_node_text (rv_json_lookup (reply, "error.code"));
      const char *outcome =
          rv_json_boolean (rv_json_object (reply, "result"), "isError", FALSE) ? "refused" : "ok";

      g_string_append_printf (summary, "%s%d:%s", i > 0 ? " " : "",
                              (int) rv_json_int (reply, "id", -1), code != NULL ? code : outcome);
    }
  g_assert_cmpstr (summary->str, ==, expected);
}

static void
assert_next_replies (RvTestClient *client, const char *expected)
{
  g_autofree char *line = rv_test_client_read_line (client);

  assert_replies (line, expected);
}

static void
test_batches_are_answered_in_order (Fixture *f, gconstpointer data)
{
  g_autoptr (RvTestClient) client = open_for_batches (f);

  for (int i = 0; i < 3; i++)
    import (f);
  rv_test_client_send (client, "[" NOTICE "]");
  rv_test_client_send (client, "[" CLAIM_AND_REJECT ("1") "," NOTICE "," CLAIM_AND_REJECT (
                                   "2") ", 7," INITIALIZE (OLD) "]");
  assert_next_replies (client, "11:ok 21:ok 12:ok 22:ok -1:-32600 0:-32600");
  rv_test_client_send (client, "[" PING "]");
  assert_next_replies (client, "1:ok");

  start_server (f);
  g_assert_cmpuint (ask (f, "POST /mcp", "", "[" NOTICE "," NOTICE "]"), ==, 202);
  g_assert_cmpuint (ask (f, "POST /mcp", "", "[" PING "," NOTICE "," CLAIM_AND_REJECT ("3") "]"),
                    ==, 200);
  assert_replies (get_body (f), "1:ok 13:ok 23:ok");
  g_assert_cmpuint (ask (f, "POST /mcp", "MCP-Protocol-Version: " OLD "\r\n", "[[" PING "]]"), ==,
                    200);
  assert_replies (get_body (f), "-1:-32600");

  for (int id = 1; id <= 3; id++)
    g_assert_cmpstr (rv_fixture_get (f->project, id, "decisions.0.standing"), ==, "counted");
}

static void
test_later_revisions_and_long_batches_are_refused (Fixture *f, gconstpointer data)
{
  g_autoptr (RvTestClient) client = rv_test_client_new (f->project, "Bob");
  g_autoptr (GString) batch = g_string_new ("[" PING);

  rv_test_client_send (client, "[" PING "]");
  rv_test_client_receive (client);
  g_assert_cmpstr (rv_test_client_get (client, "error.code"), ==, "-32600");

  start_server (f);
  g_assert_cmpuint (ask (f, "POST /mcp", "MCP-Protocol-Version: 2025-06-18\r\n", "[" PING "]"), ==,
                    400);
  for (int i = 0; i < 100; i++)
    g_string_append (batch, "," PING);
  g_assert_cmpuint (ask (f, "POST /mcp", "", g_string_append_c (batch, ']')->str), ==, 400);
  rv_assert_contains (f->response, "1 to 100 messages");
}

static void
test_a_batch_heeds_cancellation_and_revocation (Fixture *f, gconstpointer data)
{
  RvScriptServer *auditor = rv_fixture_add_model (f->project);
  g_autoptr (RvTestClient) client = open_for_batches (f);

  g_assert_true (rv_workstation_set ("auditor.enabled", "true", NULL));
  import (f);
  import (f);
  rv_script_server_add_calls (auditor, "[" RV_AUDIT ("passed") "]");
  rv_script_server_hold_last (auditor, RV_SCRIPT_HOLD_START);
  rv_test_client_send (client, "[" CLAIM_AND_REJECT ("1") "," CALL ("3", "claim", "") "]");
  rv_script_server_wait_for_requests (auditor, 1);

  rv_test_client_send (
      client,
      "[{'jsonrpc': '2.0', 'method': 'notifications/cancelled', 'params': {'requestId': 21}}," PING
      "]");
  assert_next_replies (client, "1:ok");
  g_assert_true (rv_integration_keys_revoke (f->project->project, "Ada", NULL));
  rv_script_server_release (auditor);
  assert_next_replies (client, "11:ok 3:refused");
  g_assert_null (rv_fixture_get (f->project, 2, "claimed_by"));
}

static void
test_the_tool_list_names_the_columns_of_a_row (Fixture *f, gconstpointer data)
{
  start_server (f);
  ask (f, "POST /mcp", "", "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/list'}");
  rv_assert_contains (f->response,
                      "\"By column\",\"properties\":{\"description\":{\"type\":\"string\"}");
}

static void
test_bad_messages_stop_neither_server (Fixture *f, gconstpointer data)
{
  g_autofree char *deep = g_strnfill (100000, '[');
  g_autofree char *huge = g_strnfill (RV_SERVICE_MAX_MESSAGE + 1, '1');
  const char *cases[][2] = {
    { "{", "-32700" },
    { "\xff\xfe", "-32700" },
    { PING PING, "-32700" },
    { deep, "-32700" },
    { "[]", "-32600" },
    { "7", "-32600" },
    { "{'id': 1, 'method': 'ping'}", "-32600" },
    { "{'jsonrpc': '2.0', 'id': null, 'method': 'ping'}", "-32600" },
    { "{'jsonrpc': '2.0', 'id': 1, 'method': []}", "-32600" },
    { "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': 1}", "-32602" },
    { "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'claim', 'arguments': 1}}",
      "-32602" },
    { huge, "1 MiB" },
  };
  g_autoptr (RvTestClient) client = rv_test_client_open (f->project, f->secret);

  rv_test_client_send (client, "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/list'}");
  rv_test_client_receive (client);
  g_assert_cmpstr (rv_test_client_get (client, "error.code"), ==, "-32602");
  rv_test_client_greet (client);

  start_server (f);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      rv_test_client_send (client, " \r");
      rv_test_client_send (client, cases[i][0]);
      rv_test_client_receive (client);
      rv_assert_contains (rv_test_client_get (client, "error"), cases[i][1]);

      ask (f, "POST /mcp", "", cases[i][0]);
      rv_assert_contains (f->response, cases[i][1]);
      g_assert_cmpuint (ask (f, "POST /v1/transactions/1/decide", "", cases[i][0]) / 100, ==, 4);
    }
  rv_assert_contains (rv_test_client_call (client, "list_work", 0, ""), "Waiting");
  g_assert_cmpuint (ask (f, "POST /mcp", "", ""), ==, 400);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/mcp/both-revisions-keep-their-rules-over-http",
            test_both_revisions_keep_their_rules_over_http);
  add_test ("/mcp/batches-are-answered-in-order", test_batches_are_answered_in_order);
  add_test ("/mcp/later-revisions-and-long-batches-are-refused",
            test_later_revisions_and_long_batches_are_refused);
  add_test ("/mcp/a-batch-heeds-cancellation-and-revocation",
            test_a_batch_heeds_cancellation_and_revocation);
  add_test ("/mcp/the-tool-list-names-the-columns-of-a-row",
            test_the_tool_list_names_the_columns_of_a_row);
  add_test ("/mcp/bad-messages-stop-neither-server", test_bad_messages_stop_neither_server);
  return g_test_run ();
}
