/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The commands, and what their servers make of good and bad messages. Each test talks to the one
 * that it has started. */

#include <signal.h>
#include <sys/prctl.h>

#include "rv-test-client.h"
#include "server/rv-client-config.h"
#include "server/rv-service.h"
#include "store/rv-project-private.h"
#include "store/rv-workstation.h"
#include "support/rv-calls.h"
#include "support/rv-program.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define REJECT "'action': 'reject', 'comment': 'A person should look.'"
#define PING "{'jsonrpc': '2.0', 'id': 1, 'method': 'ping'}"
#define MODERN(version, method, params)                                                            \
  "{'jsonrpc': '2.0', 'id': 1, 'method': '" method "', 'params': {" params                         \
  "'_meta': {'io.modelcontextprotocol/protocolVersion': '" version                                 \
  "', 'io.modelcontextprotocol/clientCapabilities': {}}}}"
#define NEW "2026-07-28"
#define HEADERS(version, method) "MCP-Protocol-Version: " version "\r\nMcp-Method: " method "\r\n"

#define N_RACERS 16
#ifdef __SANITIZE_ADDRESS__
#define N_RACED 48
#else
#define N_RACED 500
#endif

typedef struct
{
  RvFixture *project;
  char *secret;
  GSubprocess *server; /* nullable */
  guint16 port;
  char *response; /* the last, with its headers */
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->project = rv_test_open_for_outsiders ();
  f->secret = rv_integration_keys_create (f->project->project, "Ada", NULL);
}

static void
stop_server (Fixture *f)
{
  g_autoptr (GSubprocess) server = g_steal_pointer (&f->server);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  g_subprocess_send_signal (server, SIGTERM);
  g_assert_true (g_subprocess_communicate_utf8 (server, NULL, NULL, &out, &err, NULL));
  g_assert_cmpstr (err, ==, "");
  g_assert_true (g_subprocess_get_successful (server));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  if (f->server != NULL)
    stop_server (f);
  rv_fixture_free (f->project);
  g_free (f->secret);
  g_free (f->response);
}

static char *
in_project (Fixture *f, const char *command)
{
  g_autofree char *dir = g_shell_quote (rv_project_get_dir (f->project->project));

  return g_strdup_printf ("--project %s %s", dir, command);
}

/* What it printed, or else its error, is the response. */
static int
run (Fixture *f, const char *command)
{
  g_autofree char *arguments = in_project (f, command);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  int status = rv_program_run (arguments, &out, &err);

  rv_text_replace (&f->response, status == 0 ? out : err);
  return status;
}

static void
end_with_test (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static void
start_server (Fixture *f)
{
  g_autofree char *arguments = in_project (f, "serve --port 0");
  g_autoptr (GDataInputStream) out = NULL;
  g_autofree char *url = NULL;

  f->server = rv_program_spawn (arguments, end_with_test);
  out = g_data_input_stream_new (g_subprocess_get_stdout_pipe (f->server));
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (out), FALSE);
  url = g_data_input_stream_read_line (out, NULL, NULL, NULL);
  g_assert_true (g_str_has_prefix (url, "http://127.0.0.1:"));
  f->port = g_ascii_strtoull (strrchr (url, ':') + 1, NULL, 10);
}

/* The server may hang up before it has all. */
static GIOStream *
send_bytes (guint16 port, const char *bytes)
{
  g_autoptr (GSocketClient) client =
      g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
  GIOStream *stream =
      G_IO_STREAM (g_socket_client_connect_to_host (client, "127.0.0.1", port, NULL, NULL));

  g_assert_nonnull (stream);
  g_output_stream_write_all (g_io_stream_get_output_stream (stream), bytes, strlen (bytes), NULL,
                             NULL, NULL);
  return stream;
}

/* Takes @stream, and returns the status, or 0 without one. */
static guint
receive (GIOStream *stream, char **response)
{
  g_autoptr (GIOStream) owned = stream;
  GString *text = g_string_new (NULL);
  char buffer[4096];
  gssize length;

  while ((length = g_input_stream_read (g_io_stream_get_input_stream (stream), buffer,
                                        sizeof buffer, NULL, NULL)) > 0)
    g_string_append_len (text, buffer, length);
  g_free (*response);
  *response = g_string_free (text, FALSE);
  return g_str_has_prefix (*response, "HTTP/1.") ? g_ascii_strtoull (*response + 9, NULL, 10) : 0;
}

/* @target is like "GET /v1/list_work". The Host and the key are added unless @headers has one. */
static GIOStream *
send_request (const Fixture *f, const char *target, const char *headers, const char *body)
{
  g_autofree char *json = rv_test_requote (body);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s HTTP/1.1\r\n%s", target, headers);
  if (strstr (headers, "Host:") == NULL)
    g_string_append_printf (text, "Host: 127.0.0.1:%u\r\n", f->port);
  if (strstr (headers, "Authorization:") == NULL)
    g_string_append_printf (text, "Authorization: Bearer %s\r\n", f->secret);
  if (strstr (headers, "chunked") == NULL)
    g_string_append_printf (text, "Content-Length: %d\r\n", (int) strlen (json));
  g_string_append_printf (text, "\r\n%s", json);
  return send_bytes (f->port, text->str);
}

static guint
ask (Fixture *f, const char *target, const char *headers, const char *body)
{
  return receive (send_request (f, target, headers, body), &f->response);
}

static const char *
get_body (const Fixture *f)
{
  return strstr (f->response, "\r\n\r\n") + 4;
}

static void
import (Fixture *f)
{
  rv_sample_import (f->project, NULL, MISREAD);
  rv_fixture_advance (f->project);
}

static void
test_a_key_is_printed_once_and_stored_hashed (Fixture *f, gconstpointer data)
{
  g_autofree char *secret = NULL;
  g_autoptr (JsonArray) rows = NULL;
  g_autofree char *stored = NULL;

  g_assert_cmpint (run (f, "key create ' Night  shift'"), ==, 0);
  g_assert_true (g_regex_match_simple ("\\Arvk_[0-9a-f]{64}\n\\z", f->response, 0, 0));
  secret = g_strdup (f->response);
  rows = rv_db_query (rv_project_get_db (f->project->project), NULL,
                      "SELECT * FROM integration_keys", "");
  stored = rv_json_print_array (rows, FALSE);
  g_assert_null (g_strstr_len (stored, -1, g_strchomp (f->response) + 4));

  g_assert_cmpint (run (f, "key create 'night shift'"), ==, 1);
  g_assert_cmpint (run (f, "key create ' '"), ==, 1);
  g_assert_cmpint (run (f, "key revoke nobody"), ==, 1);

  g_setenv ("REVIEWER_KEY", secret, TRUE);
  g_assert_cmpint (run (f, "mcp"), ==, 0);
  g_assert_cmpstr (f->response, ==, "");
  g_assert_cmpint (run (f, "key list"), ==, 0);
  rv_assert_contains (f->response, "Ada: never used\nNight shift: last used 20");

  g_assert_cmpint (run (f, "key revoke 'Night shift'"), ==, 0);
  g_assert_cmpint (run (f, "mcp"), ==, 1);
  rv_text_replace (&stored, f->response);
  g_unsetenv ("REVIEWER_KEY");
  g_assert_cmpint (run (f, "mcp"), ==, 1);
  g_assert_cmpstr (f->response, ==, stored);
}

static void
test_the_client_configuration_suits_a_flatpak (Fixture *f, gconstpointer data)
{
  g_autofree char *expected = g_strdup_printf ("[\"run\",\"--command=reviewer-cli\",\"" APP_ID
                                               "\",\"--project\",\"%s\",\"mcp\"]",
                                               rv_project_get_dir (f->project->project));
  g_autoptr (JsonObject) config = NULL;
  g_autofree char *arguments = NULL;

  g_setenv ("FLATPAK_ID", APP_ID, TRUE);
  f->response = rv_client_config_write_stdio (rv_project_get_dir (f->project->project), f->secret);
  g_unsetenv ("FLATPAK_ID");

  config = rv_json_parse_object (f->response, -1, NULL);
  arguments = rv_json_print (rv_json_lookup (config, "mcpServers.reviewer.args"), FALSE);
  g_assert_cmpstr (arguments, ==, expected);
  g_assert_cmpstr (rv_json_node_string (rv_json_lookup (config, "mcpServers.reviewer.command")), ==,
                   "flatpak");
  rv_assert_lacks (f->response, "XDG_CONFIG_HOME");
}

static void
test_the_client_configuration_leads_to_the_models (Fixture *f, gconstpointer data)
{
  f->response = rv_client_config_write_stdio (rv_project_get_dir (f->project->project), f->secret);
  rv_assert_contains (f->response, g_get_user_config_dir ());
}

static void
test_the_documented_api_is_the_served_one (Fixture *f, gconstpointer data)
{
  g_autofree char *documented = NULL;
  g_autoptr (JsonNode) expected = NULL;
  g_autoptr (JsonNode) served = NULL;

  g_assert_true (
      g_file_get_contents (g_test_get_filename (G_TEST_DIST, "..", "docs", "openapi.json", NULL),
                           &documented, NULL, NULL));
  expected = rv_json_parse (documented, -1, NULL);
  start_server (f);
  g_assert_cmpuint (ask (f, "GET /v1/openapi.json", "", ""), ==, 200);
  served = rv_json_parse (get_body (f), -1, NULL);
  if (!json_node_equal (served, expected))
    g_test_fail_printf ("Run: reviewer-cli openapi >docs/openapi.json");
}

static void
test_every_request_needs_a_key (Fixture *f, gconstpointer data)
{
  static const char *const targets[] = { "POST /mcp", "GET /mcp", "GET /v1/list_work",
                                         "GET /v1/openapi.json", "GET /" };
  g_autofree char *revoked = rv_integration_keys_create (f->project->project, "Bob", NULL);
  g_autofree char *of_revoked = g_strdup_printf ("Authorization: Bearer %s\r\n", revoked);
  g_autofree char *unnamed = g_strdup_printf ("Authorization: %s\r\n", f->secret);
  const char *headers[] = { "No-Authorization: 1\r\n", "Authorization: Bearer\r\n",
                            "Authorization: Bearer rvk_0\r\n", of_revoked, unnamed };

  start_server (f);
  g_assert_cmpuint (ask (f, "GET /v1/list_work", of_revoked, ""), ==, 200);
  g_assert_true (rv_integration_keys_revoke (f->project->project, "Bob", NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (targets) * G_N_ELEMENTS (headers); i++)
    {
      g_assert_cmpuint (
          ask (f, targets[i / G_N_ELEMENTS (headers)], headers[i % G_N_ELEMENTS (headers)], ""), ==,
          401);
      rv_assert_contains (f->response, "WWW-Authenticate: Bearer");
      g_assert_cmpstr (get_body (f), ==,
                       "{\"error\":\"unauthorized\","
                       "\"message\":\"The key is missing, wrong or revoked.\"}");
    }
}

static void
test_other_hosts_and_origins_are_turned_away (Fixture *f, gconstpointer data)
{
  /* A $ stands for the port. */
  static const struct
  {
    const char *header;
    guint status;
  } cases[] = {
    { "Host: LocalHost:$", 200 },
    { "Host: 127.0.0.1", 200 },
    { "Origin: http://127.0.0.1:$", 200 },
    { "Origin: http://localhost:$", 200 },
    { "Host: shop.example:$", 403 },
    { "Host: localhost.shop.example:$", 403 },
    { "Host: 127.0.0.10:$", 403 },
    { "Origin: http://shop.example", 403 },
    { "Origin: http://localhost:$.shop.example", 403 },
    { "Origin: http://localhost:1", 403 },
    { "Origin: http://localhost", 403 },
    { "Origin: null", 403 },
    { "Origin: http://shop.example\r\nOrigin: http://localhost:$", 403 },
  };
  g_autofree char *port = NULL;

  import (f);
  start_server (f);
  port = g_strdup_printf ("%u", f->port);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) header = g_string_append (g_string_new (cases[i].header), "\r\n");

      g_string_replace (header, "$", port, 0);
      g_test_message ("%s", cases[i].header);
      g_assert_cmpuint (ask (f, "POST /mcp", header->str, PING), ==, cases[i].status);
      g_assert_cmpuint (
          ask (f, cases[i].status == 200 ? "GET /v1/list_work" : "POST /v1/claim", header->str, ""),
          ==, cases[i].status);
    }
  g_assert_null (rv_fixture_get (f->project, 1, "claimed_by"));
}

static void
test_a_port_in_use_is_named (Fixture *f, gconstpointer data)
{
  g_autofree char *command = NULL;

  start_server (f);
  command = g_strdup_printf ("serve --port %u", f->port);
  g_assert_cmpint (run (f, command), ==, 1);
  rv_assert_contains (f->response, "is in use");
  g_assert_cmpint (run (f, "serve --port 65536"), ==, 2);
}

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

static void
test_bad_http_does_not_stop_the_server (Fixture *f, gconstpointer data)
{
  static const char *const targets[] = { "GET /v1/transactions//get_review",
                                         "GET /v1/transactions/get_review",
                                         "GET /v1/transactions/%ff/get_review",
                                         "GET /v1/transactions/1/2/get_review",
                                         "GET /v1/transactions/1/search_text?query=%ff%00",
                                         "GET /v1/transactions/1/search_text?query",
                                         "GET /v1/get_review?transaction=1",
                                         "GET /v1/claim",
                                         "GET /v1/",
                                         "OPTIONS *" };
  g_autofree char *huge = g_strnfill (2 * RV_SERVICE_MAX_MESSAGE, ' ');
  g_autofree char *chunks = g_strdup_printf ("%x\r\n%s\r\n0\r\n\r\n", (int) strlen (huge), huge);
  g_autofree char *header = g_strdup_printf ("Padding: %s1\r\n", huge);
  g_autoptr (GIOStream) idle = NULL;

  import (f);
  start_server (f);
  idle = send_bytes (f->port, "POST /mcp HTTP/1.1\r\n");
  g_assert_cmpuint (ask (f, "POST /v1/claim", "Transfer-Encoding: chunked\r\n", chunks), ==, 413);
  g_assert_cmpuint (ask (f, "POST /v1/claim", header, ""), !=, 200);
  g_assert_cmpuint (receive (send_bytes (f->port, "\x16\x03\x01\r\n\r\n"), &f->response), !=, 200);
  g_object_unref (send_bytes (
      f->port, "POST /v1/claim HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"));

  g_assert_cmpuint (ask (f, "POST /v1/claim", "Transfer-Encoding: chunked\r\n", "0\r\n\r\n"), ==,
                    200);
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_test_message ("%s", targets[i]);
      g_assert_cmpuint (ask (f, targets[i], "", "") / 100, ==, 4);
    }
  g_assert_cmpuint (ask (f, "GET /v1/transactions/1/search_text?query=Net+total", "", ""), ==, 200);
  rv_assert_contains (f->response, "Net total | 100.00");
}

static void
test_idle_and_past_connections_use_nothing_up (Fixture *f, gconstpointer data)
{
  g_autoptr (GPtrArray) idle = g_ptr_array_new_with_free_func (g_object_unref);

  start_server (f);
  for (int i = 0; i < 300; i++)
    g_ptr_array_add (idle, send_bytes (f->port, i % 2 ? "GET" : ""));
  g_assert_cmpuint (ask (f, "GET /v1/list_work", "", ""), ==, 0);

  g_ptr_array_set_size (idle, 0);
  while (ask (f, "GET /v1/list_work", "", "") != 200)
    g_usleep (10000);
  for (int i = 0; i < 900; i++)
    g_assert_cmpuint (
        ask (f, (const char *[]){ "GET /mcp", "OPTIONS *", "GET" }[i % 3], "", "") / 100, ==, 4);
}

static void
test_a_slow_audit_holds_up_nobody (Fixture *f, gconstpointer data)
{
  g_autoptr (RvScriptServer) auditor = rv_test_add_model ("auditor");
  GIOStream *waiting[3];

  for (guint i = 0; i < G_N_ELEMENTS (waiting); i++)
    {
      rv_script_server_add_calls (auditor, "[" RV_AUDIT ("passed") "]");
      rv_script_server_hold_last (auditor, RV_SCRIPT_HOLD_START);
      import (f);
    }
  rv_script_server_add_calls (auditor, "[" RV_AUDIT ("passed") "]");
  start_server (f);

  for (guint i = 0; i < G_N_ELEMENTS (waiting); i++)
    {
      g_autofree char *target = g_strdup_printf ("POST /v1/transactions/%u/decide", i + 1);

      g_assert_cmpuint (ask (f, "POST /v1/claim", "", ""), ==, 200);
      waiting[i] = send_request (f, target, "", "{" REJECT "}");
      rv_script_server_wait_for_requests (auditor, i + 1);
    }

  /* The first client hangs up, the second waits, and the server stops under the third. */
  g_object_unref (waiting[0]);
  rv_script_server_release (auditor);
  rv_script_server_release (auditor);
  g_assert_cmpuint (receive (waiting[1], &f->response), ==, 200);
  rv_assert_contains (f->response, "\"outcome\":\"counted\"");
  while (g_strcmp0 (rv_fixture_get (f->project, 1, "state"), "waiting_for_person") != 0)
    g_usleep (10000);
  stop_server (f);
  g_object_unref (waiting[2]);

  g_assert_cmpstr (rv_fixture_get (f->project, 3, "decisions.0.standing"), ==, "pending");
  rv_fixture_run (f->project);
  g_assert_cmpstr (rv_fixture_get (f->project, 3, "decisions.0.audit.verdict"), ==, "passed");
}

typedef struct
{
  Fixture http;
  RvTestClient *stdio; /* NULL for one that uses HTTP */
  int *n_decisions;    /* by transaction */
  int n_decided;
} Racer;

/* NULL if it was refused. */
static JsonObject *
race_call (Racer *racer, const char *tool, gint64 id, const char *arguments)
{
  g_autofree char *message = rv_test_write_call (tool, id, arguments);
  g_autoptr (JsonObject) reply = NULL;
  JsonNode *data;

  if (racer->stdio != NULL)
    rv_test_client_call (racer->stdio, tool, id, arguments);
  while (racer->stdio == NULL && ask (&racer->http, "POST /mcp", "", message) == 429)
    g_usleep (G_USEC_PER_SEC / 10);

  reply = racer->stdio != NULL ? json_object_ref (racer->stdio->reply)
                               : rv_json_parse_object (get_body (&racer->http), -1, NULL);
  g_assert_nonnull (rv_json_object (reply, "result"));
  data = rv_json_lookup (reply, "result.structuredContent");
  return data != NULL ? json_node_dup_object (data) : NULL;
}

/* Each asks for the one after its last, which the others want too, and then for any. */
static gpointer
race (gpointer data)
{
  Racer *racer = data;

  for (gint64 id = 0;; racer->n_decided++)
    {
      g_autoptr (JsonObject) claim = race_call (racer, "claim", id + 1, "");
      g_autoptr (JsonObject) decision = NULL;

      if (claim == NULL && (claim = race_call (racer, "claim", 0, "")) == NULL)
        return NULL;

      id = rv_json_int (claim, "transaction", 0);
      decision = race_call (racer, "decide", id, "'action': 'accept', 'comment': 'It is right.'");
      g_assert_cmpstr (rv_json_string (decision, "outcome"), ==, "counted");
      g_atomic_int_inc (&racer->n_decisions[id]);
    }
}

static void
import_many (Fixture *f)
{
  g_autoptr (RvBatch) batch = NULL;

  rv_fixture_set (f->project, "steps.agent.review_when", "'always'");
  batch = rv_db_begin (rv_project_get_db (f->project->project), NULL);
  for (int i = 1; i <= N_RACED; i++)
    {
      g_autofree char *lines = g_strdup_printf (
          "Acme\nInvoice number\tA-%d\nInvoice date\t2026-03-04\nTotal\t9.00\n", i);
      g_autofree char *extraction = g_strdup_printf (
          "{'class': 'invoice', 'fields': {'vendor_name': 'Acme', 'invoice_number': 'A-%d', "
          "'invoice_date': '2026-03-04', 'total': '9.00'}}",
          i);

      rv_fixture_import_lines (f->project, lines, extraction);
    }
  rv_fixture_advance (f->project);
  g_assert_true (rv_batch_commit (batch, NULL));
}

/* Half use HTTP and half have a server each. Two share each key. */
static void
test_racing_clients_decide_each_transaction_once (Fixture *f, gconstpointer data)
{
  int n_decisions[N_RACED + 1] = { 0 };
  Racer racers[N_RACERS];
  GThread *threads[N_RACERS];
  g_autoptr (JsonArray) rows = NULL;
  int n_at_work = 0;

  import_many (f);
  start_server (f);
  for (int i = 0; i < N_RACERS; i += 2)
    {
      g_autofree char *name = g_strdup_printf ("Pair %d", i);

      racers[i] = (Racer){ .stdio = rv_test_client_new (f->project, name), n_decisions };
      racers[i + 1] =
          (Racer){ { .secret = racers[i].stdio->secret, .port = f->port }, NULL, n_decisions };
    }
  for (int i = 0; i < N_RACERS; i++)
    threads[i] = g_thread_new ("racer", race, &racers[i]);
  for (int i = N_RACERS; i-- > 0;)
    {
      g_thread_join (threads[i]);
      g_clear_pointer (&racers[i].stdio, rv_test_client_free);
      g_free (racers[i].http.response);
      n_at_work += racers[i].n_decided > 0;
    }

  for (int id = 1; id <= N_RACED; id++)
    g_assert_cmpint (n_decisions[id], ==, 1);
  g_assert_cmpint (n_at_work, >, 1);

  rows = rv_db_query (rv_project_get_db (f->project->project), NULL,
                      "SELECT kind, count(*) AS n, count(DISTINCT transaction_id) AS apart FROM "
                      "activity WHERE kind IN ('claim', 'decision', 'export') GROUP BY kind",
                      "");
  g_assert_cmpuint (rv_json_length (rows), ==, 3);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      g_assert_cmpint (rv_json_int (rv_json_object_at (rows, i), "n", 0), ==, N_RACED);
      g_assert_cmpint (rv_json_int (rv_json_object_at (rows, i), "apart", 0), ==, N_RACED);
    }
}

#define add_test(path, function)                                                                   \
  g_test_add ("/transports/" path, Fixture, NULL, set_up, function, tear_down)

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("a-key-is-printed-once-and-stored-hashed",
            test_a_key_is_printed_once_and_stored_hashed);
  add_test ("the-client-configuration-suits-a-flatpak",
            test_the_client_configuration_suits_a_flatpak);
  add_test ("the-client-configuration-leads-to-the-models",
            test_the_client_configuration_leads_to_the_models);
  add_test ("the-documented-api-is-the-served-one", test_the_documented_api_is_the_served_one);
  add_test ("every-request-needs-a-key", test_every_request_needs_a_key);
  add_test ("other-hosts-and-origins-are-turned-away",
            test_other_hosts_and_origins_are_turned_away);
  add_test ("a-port-in-use-is-named", test_a_port_in_use_is_named);
  add_test ("both-revisions-keep-their-rules-over-http",
            test_both_revisions_keep_their_rules_over_http);
  add_test ("batches-are-answered-in-order", test_batches_are_answered_in_order);
  add_test ("later-revisions-and-long-batches-are-refused",
            test_later_revisions_and_long_batches_are_refused);
  add_test ("a-batch-heeds-cancellation-and-revocation",
            test_a_batch_heeds_cancellation_and_revocation);
  add_test ("the-tool-list-names-the-columns-of-a-row",
            test_the_tool_list_names_the_columns_of_a_row);
  add_test ("bad-messages-stop-neither-server", test_bad_messages_stop_neither_server);
  add_test ("bad-http-does-not-stop-the-server", test_bad_http_does_not_stop_the_server);
  add_test ("idle-and-past-connections-use-nothing-up",
            test_idle_and_past_connections_use_nothing_up);
  add_test ("a-slow-audit-holds-up-nobody", test_a_slow_audit_holds_up_nobody);
  add_test ("racing-clients-decide-each-transaction-once",
            test_racing_clients_decide_each_transaction_once);
  return g_test_run ();
}
