/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Whom the HTTP server admits, and how it bears bad, idle and slow requests. */

#include "rv-http-fixture.h"
#include "server/rv-service.h"
#include "support/rv-calls.h"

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

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/http/the-documented-api-is-the-served-one",
            test_the_documented_api_is_the_served_one);
  add_test ("/http/every-request-needs-a-key", test_every_request_needs_a_key);
  add_test ("/http/other-hosts-and-origins-are-turned-away",
            test_other_hosts_and_origins_are_turned_away);
  add_test ("/http/a-port-in-use-is-named", test_a_port_in_use_is_named);
  add_test ("/http/bad-http-does-not-stop-the-server", test_bad_http_does_not_stop_the_server);
  add_test ("/http/idle-and-past-connections-use-nothing-up",
            test_idle_and_past_connections_use_nothing_up);
  add_test ("/http/a-slow-audit-holds-up-nobody", test_a_slow_audit_holds_up_nobody);
  return g_test_run ();
}
