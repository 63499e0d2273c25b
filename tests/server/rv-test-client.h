/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <fcntl.h>
#include <glib-unix.h>

#include "core/rv-json.h"
#include "server/rv-stdio.h"
#include "support/rv-sample.h"

/* An MCP client, with its server on a thread at the other end of two pipes. JSON may have single
 * quotes. Whatever is returned lasts until the next reply. */
typedef struct
{
  RvProject *project; /* the server's */
  char *secret;
  FILE *requests[2];
  FILE *replies[2];
  GThread *thread;
  JsonObject *reply;
  char *text;
} RvTestClient;

#define rv_assert_refused(answer, part)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const char *refusal = (answer);                                                                \
                                                                                                   \
    rv_assert_contains (refusal, "Refused: ");                                                     \
    rv_assert_contains (refusal, part);                                                            \
  }                                                                                                \
  G_STMT_END

static inline gpointer
rv_test_client_serve (gpointer data)
{
  RvTestClient *self = data;

  rv_stdio_serve (self->project, self->secret, self->requests[0], self->replies[1]);
  g_assert_cmpint (fclose (self->replies[1]), ==, 0);
  return NULL;
}

static inline void
rv_test_client_open_pipe (FILE *ends[2])
{
  int fds[2];

  g_assert_true (g_unix_open_pipe (fds, FD_CLOEXEC, NULL));
  ends[0] = fdopen (fds[0], "r");
  ends[1] = fdopen (fds[1], "w");
}

static inline void
rv_test_client_send (RvTestClient *self, const char *message)
{
  g_autofree char *json = rv_test_requote (message);

  g_assert_cmpint (fprintf (self->requests[1], "%s\n", json), >, 0);
  g_assert_cmpint (fflush (self->requests[1]), ==, 0);
}

/* Of the last reply, by a dotted path. NULL if there is nothing. */
static inline const char *
rv_test_client_get (RvTestClient *self, const char *path)
{
  JsonNode *node = rv_json_lookup (self->reply, path);

  g_free (self->text);
  self->text = node == NULL || rv_json_node_string (node) != NULL
                   ? g_strdup (rv_json_node_string (node))
                   : rv_json_print (node, FALSE);
  return self->text;
}

#define rv_test_client_get_data(self, path)                                                        \
  rv_test_client_get (self, "result.structuredContent." path)

static inline char *
rv_test_client_read_line (RvTestClient *self)
{
  char *line = NULL;
  size_t size = 0;

  g_assert_cmpint (getline (&line, &size, self->replies[0]), >, 0);
  return line;
}

/* The text of a tool's result, or NULL for another reply. */
static inline const char *
rv_test_client_receive (RvTestClient *self)
{
  g_autofree char *line = rv_test_client_read_line (self);

  g_clear_pointer (&self->reply, json_object_unref);
  self->reply = rv_json_parse_object (line, -1, NULL);
  g_assert_nonnull (self->reply);
  return rv_json_string (
      rv_json_object_at (rv_json_array (rv_json_object (self->reply, "result"), "content"), 0),
      "text");
}

/* @arguments come without their braces. An @id of 0 is left out. */
static inline char *
rv_test_write_call (const char *tool, gint64 id, const char *arguments)
{
  g_autofree char *transaction =
      id != 0 ? g_strdup_printf ("'transaction': %d%s", (int) id, *arguments != '\0' ? ", " : "")
              : g_strdup ("");

  return g_strdelimit (g_strdup_printf ("{'jsonrpc': '2.0', 'id': '%s', 'method': 'tools/call', "
                                        "'params': {'name': '%s', 'arguments': {%s%s}}}",
                                        tool, tool, transaction, arguments),
                       "'", '"');
}

/* The request's id is the name of the tool. */
static inline void
rv_test_client_begin (RvTestClient *self, const char *tool, gint64 id, const char *arguments)
{
  g_autofree char *message = rv_test_write_call (tool, id, arguments);

  rv_test_client_send (self, message);
}

static inline const char *
rv_test_client_call (RvTestClient *self, const char *tool, gint64 id, const char *arguments)
{
  rv_test_client_begin (self, tool, id, arguments);
  return rv_test_client_receive (self);
}

/* It has made no handshake. */
static inline RvTestClient *
rv_test_client_open (RvFixture *fixture, const char *secret)
{
  RvTestClient *self = g_new0 (RvTestClient, 1);

  self->project = rv_project_open_again (fixture->project, NULL);
  self->secret = g_strdup (secret);
  rv_test_client_open_pipe (self->requests);
  rv_test_client_open_pipe (self->replies);
  self->thread = g_thread_new ("server", rv_test_client_serve, self);
  return self;
}

static inline RvTestClient *
rv_test_client_greet (RvTestClient *self)
{
  rv_test_client_send (self, "{'jsonrpc': '2.0', 'id': 0, 'method': 'initialize', 'params': "
                             "{'protocolVersion': '2025-11-25'}}");
  rv_test_client_receive (self);
  return self;
}

/* On a new key of that name. */
static inline RvTestClient *
rv_test_client_new (RvFixture *fixture, const char *name)
{
  g_autofree char *secret = rv_integration_keys_create (fixture->project, name, NULL);

  g_assert_nonnull (secret);
  return rv_test_client_greet (rv_test_client_open (fixture, secret));
}

/* Fails if a reply is left unread. */
static inline void
rv_test_client_free (RvTestClient *self)
{
  g_assert_cmpint (fclose (self->requests[1]), ==, 0);
  g_assert_cmpint (fgetc (self->replies[0]), ==, EOF);
  g_thread_join (self->thread);
  g_assert_cmpint (fclose (self->requests[0]), ==, 0);
  g_assert_cmpint (fclose (self->replies[0]), ==, 0);
  rv_project_close (self->project);
  g_clear_pointer (&self->reply, json_object_unref);
  g_free (self->secret);
  g_free (self->text);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvTestClient, rv_test_client_free)

/* A project whose Agent Review is an outside agent's. */
static inline RvFixture *
rv_test_open_for_outsiders (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'external'");
  return fixture;
}
