/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "store/rv-outbox.h"
#include "support/rv-sample.h"
#include "workflow/rv-delivery.h"

#define N_DELIVERIES 3

/* The kernel takes connections for the socket, which answers nothing unless a test does. */
static GSocket *
export_to_socket (RvFixture *fixture)
{
  GSocket *socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autofree char *url = NULL;

  g_assert_true (g_socket_bind (socket, any, TRUE, NULL) && g_socket_listen (socket, NULL));
  bound = g_socket_get_local_address (socket, NULL);
  url = g_strdup_printf ("'http://127.0.0.1:%u/'",
                         g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  rv_fixture_set (fixture, "steps.export.webhook.url", url);

  for (int i = 1; i <= N_DELIVERIES; i++)
    {
      g_autofree char *edits = g_strdup_printf ("HT-1042|HT-%d", i);

      rv_sample_import (fixture, edits, edits);
    }
  rv_fixture_advance (fixture);
  return socket;
}

static void
assert_all_are (RvFixture *fixture, const char *state)
{
  g_autoptr (JsonArray) all = rv_outbox_list (fixture->project, TRUE, -1, NULL);

  g_assert_cmpuint (rv_json_length (all), ==, N_DELIVERIES);
  for (guint i = 0; i < N_DELIVERIES; i++)
    g_assert_cmpstr (rv_json_string (rv_json_object_at (all, i), "state"), ==, state);
}

static void
test_silent_one_is_waited_for_once (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GSocket) socket = export_to_socket (fixture);
  g_autoptr (JsonObject) counts = NULL;

  g_assert_true (rv_delivery_flush_with_patience (fixture->project, 0.2, NULL));
  assert_all_are (fixture, "pending");
  counts = rv_outbox_count (fixture->project, NULL);
  g_assert_cmpint (rv_json_int (counts, "delayed", 0), ==, N_DELIVERIES);

  for (int id = 1; id <= N_DELIVERIES; id++)
    rv_assert_contains (rv_fixture_get (fixture, id, "activity.-1.text"), "did not answer in time");
  g_socket_set_blocking (socket, FALSE);
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GSocket) connection = g_socket_accept (socket, NULL, NULL);

      g_assert_true (i == 0 || connection == NULL);
    }
}

static gpointer
answer_without_end (gpointer socket)
{
  static const char start[] = "HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\nSo far";
  char request[4096];

  for (int i = 0; i < N_DELIVERIES; i++)
    {
      g_autoptr (GSocket) connection = g_socket_accept (socket, NULL, NULL);

      g_assert_cmpint (g_socket_receive (connection, request, sizeof request, NULL, NULL), >, 0);
      g_socket_send (connection, start, strlen (start), NULL, NULL);
      while (g_socket_receive (connection, request, sizeof request, NULL, NULL) > 0)
        continue;
    }
  return NULL;
}

static void
test_body_of_an_answer_is_not_waited_for (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GSocket) socket = export_to_socket (fixture);
  GThread *receiver = g_thread_new ("receiver", answer_without_end, socket);

  g_assert_true (rv_delivery_flush_with_patience (fixture->project, 3600, NULL));
  g_thread_join (receiver);
  assert_all_are (fixture, "delivered");
}

static void
test_stopping_leaves_the_attempt_pending (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GSocket) socket = export_to_socket (fixture);
  RvScheduler *scheduler = rv_scheduler_new (rv_project_get_dir (fixture->project));
  g_autoptr (JsonObject) counts = NULL;

  while (g_socket_condition_check (socket, G_IO_IN) == 0)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
  rv_test_stop_scheduler (scheduler);

  assert_all_are (fixture, "pending");
  counts = rv_outbox_count (fixture->project, NULL);
  g_assert_cmpint (rv_json_int (counts, "delayed", -1), ==, 0);
}

static gpointer
refuse_once (gpointer socket)
{
  static const char answer[] = "HTTP/1.1 500 Busy\r\nContent-Length: 0\r\n\r\n";
  g_autoptr (GSocket) connection = g_socket_accept (socket, NULL, NULL);
  char request[4096];

  g_assert_cmpint (g_socket_receive (connection, request, sizeof request, NULL, NULL), >, 0);
  g_socket_send (connection, answer, strlen (answer), NULL, NULL);
  while (g_socket_receive (connection, request, sizeof request, NULL, NULL) > 0)
    continue;
  return NULL;
}

static void
test_attempt_that_is_broken_off_does_not_count (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GSocket) socket = export_to_socket (fixture);
  GThread *receiver = g_thread_new ("receiver", refuse_once, socket);
  g_autoptr (JsonObject) counts = NULL;

  g_assert_true (rv_delivery_flush_with_patience (fixture->project, 2, NULL));
  g_thread_join (receiver);
  assert_all_are (fixture, "pending");
  counts = rv_outbox_count (fixture->project, NULL);
  g_assert_cmpint (rv_json_int (counts, "delayed", 0), ==, 1);
  rv_assert_lacks (rv_fixture_get (fixture, 2, "activity"), "did not answer in time");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/hanging-webhook/silent-one-is-waited-for-once",
                   test_silent_one_is_waited_for_once);
  g_test_add_func ("/hanging-webhook/body-of-an-answer-is-not-waited-for",
                   test_body_of_an_answer_is_not_waited_for);
  g_test_add_func ("/hanging-webhook/stopping-leaves-the-attempt-pending",
                   test_stopping_leaves_the_attempt_pending);
  g_test_add_func ("/hanging-webhook/attempt-that-is-broken-off-does-not-count",
                   test_attempt_that_is_broken_off_does_not_count);
  return g_test_run ();
}
