/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "server/rv-test-client.h"
#include "ui/preferences/rv-outside-page.h"
#include "ui/queue/rv-queue-view.h"
#include "ui/record/rv-record-panel.h"
#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"

#include <libsoup/soup.h>

static GtkWidget *
open_page (Fixture *f)
{
  GtkWidget *page;

  open_window (f);
  wait_until (rv_workspace_is_open (rv_window_get_workspace (RV_WINDOW (f->window))));
  gtk_widget_activate_action (f->window, "win.preferences", NULL);
  wait_until (find_text_anywhere ("No Models") != NULL);

  page = rv_widget_find (GTK_WIDGET (gtk_widget_get_root (find_text_anywhere ("No Models"))),
                         RV_TYPE_OUTSIDE_PAGE);
  adw_view_stack_set_visible_child (ADW_VIEW_STACK (gtk_widget_get_parent (page)), page);
  wait_until (find_text (page, "Serve This Project") != NULL);
  return page;
}

/* Where dialogs lie inside the window, a request to close it goes to the topmost of them. */
static void
close_dialogs (Fixture *f)
{
  while (rv_compat_has_dialog (f->window))
    {
      gtk_window_close (GTK_WINDOW (f->window));
      wait_for_frames (f->window);
    }
}

static void
keep_text (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static char *
copy_from (GtkWidget *top, const char *title)
{
  char *text = NULL;

  g_signal_emit_by_name (
      find_by_type (find_holder (top, ADW_TYPE_ACTION_ROW, title), GTK_TYPE_BUTTON), "clicked");
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (top), NULL, keep_text, &text);
  wait_until (text != NULL);
  return text;
}

static void
test_a_key_is_created_shown_once_and_revoked (Fixture *f, gconstpointer data)
{
  GtkWidget *page = open_page (f);
  g_autoptr (RvIntegrationKey) key = NULL;
  g_autofree char *secret = NULL;
  g_autofree char *config = NULL;
  GtkWidget *dialog;

  press (page, "Create Key…");
  wait_until ((dialog = find_dialog ("Name it after the agent")) != NULL);
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (dialog, GTK_TYPE_ENTRY)), "<b>A & B</b>");
  click (dialog, "Create");

  wait_until (find_text_anywhere ("Copy the Key Now") != NULL);
  dialog =
      gtk_widget_get_ancestor (find_text_anywhere ("Copy the Key Now"), ADW_TYPE_PREFERENCES_PAGE);
  wait_for_frames (dialog);
  keep_picture (dialog, "new-key");
  secret = copy_from (dialog, "<b>A & B</b>");
  config = copy_from (dialog, "The Client Starts Reviewer");
  rv_assert_contains (config, secret);
  rv_assert_contains (config, rv_project_get_dir (f->project->project));
  wait_until (find_text (page, "Never used") != NULL);

  key = rv_integration_keys_use (f->project->project, secret, NULL);
  g_assert_cmpstr (key->name, ==, "<b>A & B</b>");
  wait_until (find_text (page, "Last used") != NULL);
  g_assert_null (find_text (page, secret));

  press (page, "Revoke…");
  wait_until ((dialog = find_dialog ("Revoke “<b>A & B</b>”?")) != NULL);
  click (dialog, "Revoke");
  wait_until (find_text (page, "There are none yet") != NULL);
  g_assert_null (rv_integration_keys_use (f->project->project, secret, NULL));
  close_dialogs (f);
}

static void
keep_result (GObject *session, GAsyncResult *result, gpointer location)
{
  *(GAsyncResult **) location = g_object_ref (result);
}

static guint
list_work (guint16 port, const char *secret)
{
  g_autoptr (SoupSession) session = soup_session_new_with_options ("proxy-resolver", NULL, NULL);
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%u/v1/list_work", port);
  g_autofree char *bearer = g_strconcat ("Bearer ", secret, NULL);
  g_autoptr (SoupMessage) message = soup_message_new ("GET", url);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) body = NULL;

  soup_message_headers_replace (soup_message_get_request_headers (message), "Authorization",
                                bearer);
  soup_session_send_and_read_async (session, message, G_PRIORITY_DEFAULT, NULL, keep_result,
                                    &result);
  wait_until (result != NULL);
  body = soup_session_send_and_read_finish (session, result, NULL);
  soup_session_abort (session);
  return soup_message_get_status (message);
}

/* NULL if @port is taken; 0 asks for any, and gets its number. */
static GSocketListener *
occupy (guint16 *port)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", *port);
  g_autoptr (GSocketAddress) bound = NULL;

  if (!g_socket_listener_add_address (listener, wanted, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP,
                                      NULL, &bound, NULL))
    return NULL;

  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  return g_steal_pointer (&listener);
}

static void
enter_port (GtkWidget *page, guint port)
{
  g_autofree char *text = g_strdup_printf ("%u", port);

  gtk_editable_set_text (GTK_EDITABLE (find_by_type (page, GTK_TYPE_ENTRY)), text);
  g_signal_emit_by_name (find_by_type (page, GTK_TYPE_ENTRY), "activate");
}

static void
test_the_server_is_off_until_switched_on (Fixture *f, gconstpointer data)
{
  g_autofree char *secret = rv_integration_keys_create (f->project->project, "Night shift", NULL);
  GtkWidget *page = open_page (f);
  GtkSwitch *toggle = GTK_SWITCH (find_by_type (page, GTK_TYPE_SWITCH));
  guint16 port = 0;
  g_autoptr (GSocketListener) other = occupy (&port);

  g_assert_false (gtk_switch_get_active (toggle));
  enter_port (page, 70000);
  assert_reads (page, "Off", "Not saved");
  enter_port (page, port);
  gtk_switch_set_active (toggle, TRUE);
  assert_reads (page, "is in use");

  g_clear_object (&other);
  gtk_switch_set_active (toggle, FALSE);
  gtk_switch_set_active (toggle, TRUE);
  g_assert_cmpuint (list_work (port, secret), ==, 200);
  wait_until (find_text (page, "Last used") != NULL);
  assert_reads (page, "Listening at");
  wait_for_frames (page);
  keep_picture (page, "outside-page");

  /* It stops with the window, and starts with the next. */
  close_dialogs (f);
  close_window (f);
  g_assert_nonnull (other = occupy (&port));
  open_window (f);
  wait_for_text (f, "Outside agents cannot connect");
  close_dialogs (f);
  close_window (f);
  g_clear_object (&other);
  page = open_page (f);
  g_assert_cmpuint (list_work (port, secret), ==, 200);

  gtk_switch_set_active (GTK_SWITCH (find_by_type (page, GTK_TYPE_SWITCH)), FALSE);
  g_assert_nonnull (other = occupy (&port));
  close_dialogs (f);
}

static void
test_a_person_watches_a_claim_and_takes_it_back (Fixture *f, gconstpointer data)
{
  g_autoptr (RvTestClient) agent = rv_test_client_new (f->project, "Night shift");

  rv_fixture_set (f->project, "steps.agent.runner", "'external'");
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_for_text (f, "Watch");
  click (f->window, "Watch");
  wait_until (g_str_equal (read_value (f, "total"), "118.00"));

  rv_test_client_call (agent, "claim", 1, "");
  wait_until (find_text (find_by_type (f->window, RV_TYPE_DESK), "Claimed by “Night shift”") !=
              NULL);
  wait_until (
      find_text (find_by_type (f->window, RV_TYPE_QUEUE_VIEW), "Claimed by “Night shift”") != NULL);
  rv_test_client_call (
      agent, "set_field", 1,
      "'field': 'total', 'value': '119.00', 'reason': 'The last digit was misread.'");
  wait_until (g_str_equal (read_value (f, "total"), "119.00"));
  assert_reads (find_by_type (f->window, RV_TYPE_RECORD_PANEL), "Claimed by", "The last digit");
  wait_for_frames (f->window);
  keep_picture (f->window, "claimed");

  click (f->window, "Review by Hand");
  wait_for_record (f, 1, "state", "waiting_for_person");
  wait_until (find_text (f->window, "An outside agent is at work") == NULL);
  rv_assert_refused (rv_test_client_call (agent, "get_review", 1, ""), "no claim");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/outside-agents/a-key-is-created-shown-once-and-revoked",
            test_a_key_is_created_shown_once_and_revoked);
  add_test ("/outside-agents/the-server-is-off-until-switched-on",
            test_the_server_is_off_until_switched_on);
  add_test ("/outside-agents/a-person-watches-a-claim-and-takes-it-back",
            test_a_person_watches_a_claim_and_takes_it_back);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
