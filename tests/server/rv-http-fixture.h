/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <signal.h>
#include <sys/prctl.h>

#include "rv-test-client.h"
#include "support/rv-program.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define REJECT "'action': 'reject', 'comment': 'A person should look.'"
#define PING "{'jsonrpc': '2.0', 'id': 1, 'method': 'ping'}"

/* A project, a key, and `reviewer-cli serve` once a test has started it. */
typedef struct
{
  RvFixture *project;
  char *secret;
  GSubprocess *server; /* nullable */
  guint16 port;
  char *response; /* the last, with its headers */
} Fixture;

static inline void
set_up (Fixture *f, gconstpointer data)
{
  f->project = rv_test_open_for_outsiders ();
  f->secret = rv_integration_keys_create (f->project->project, "Ada", NULL);
}

static inline void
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

static inline void
tear_down (Fixture *f, gconstpointer data)
{
  if (f->server != NULL)
    stop_server (f);
  rv_fixture_free (f->project);
  g_free (f->secret);
  g_free (f->response);
}

static inline char *
in_project (Fixture *f, const char *command)
{
  g_autofree char *dir = g_shell_quote (rv_project_get_dir (f->project->project));

  return g_strdup_printf ("--project %s %s", dir, command);
}

/* What it printed, or else its error, is the response. */
static inline int
run (Fixture *f, const char *command)
{
  g_autofree char *arguments = in_project (f, command);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  int status = rv_program_run (arguments, &out, &err);

  rv_text_replace (&f->response, status == 0 ? out : err);
  return status;
}

static inline void
end_with_test (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static inline void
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
static inline GIOStream *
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
static inline guint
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
static inline GIOStream *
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

static inline guint
ask (Fixture *f, const char *target, const char *headers, const char *body)
{
  return receive (send_request (f, target, headers, body), &f->response);
}

static inline const char *
get_body (const Fixture *f)
{
  return strstr (f->response, "\r\n\r\n") + 4;
}

static inline void
import (Fixture *f)
{
  rv_sample_import (f->project, NULL, MISREAD);
  rv_fixture_advance (f->project);
}

#define add_test(path, function) g_test_add (path, Fixture, NULL, set_up, function, tear_down)
