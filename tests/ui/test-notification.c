/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#define NAME "org.freedesktop.Notifications"
#define PATH "/org/freedesktop/Notifications"

static const char interface[] =
    "<node><interface name='" NAME "'><method name='Notify'>"
    "<arg type='s'/><arg type='u'/><arg type='s'/><arg type='s'/><arg type='s'/><arg type='as'/>"
    "<arg type='a{sv}'/><arg type='i'/><arg type='u' direction='out'/>"
    "</method></interface></node>";

static void
on_notify (GDBusConnection *bus, const char *sender, const char *path, const char *interface_name,
           const char *method, GVariant *parameters, GDBusMethodInvocation *invocation,
           gpointer received)
{
  g_ptr_array_add (received, g_variant_ref (parameters));
  g_dbus_method_invocation_return_value (invocation, g_variant_new ("(u)", 1));
}

/* The test plays the desktop's server, on the bus that tests/support/on-own-display starts for it.
 */
static gboolean
own_name (GDBusConnection *bus)
{
  const guint32 do_not_queue = 4;
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "RequestName",
      g_variant_new ("(su)", NAME, do_not_queue), NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
  guint32 outcome;

  g_variant_get (reply, "(u)", &outcome);
  return outcome == 1;
}

static void
test_arrival (Fixture *f, gconstpointer data)
{
  static const GDBusInterfaceVTable server = { on_notify };
  GDBusConnection *bus = g_application_get_dbus_connection (g_application_get_default ());
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (interface, NULL);
  g_autoptr (GPtrArray) received =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  GtkWidget *cover;
  const char *title;
  const char *body;
  guint object;

  if (bus == NULL || !own_name (bus))
    {
      g_test_skip ("It needs a session bus of its own");
      return;
    }

  object = g_dbus_connection_register_object (bus, PATH, node->interfaces[0], &server, received,
                                              NULL, NULL);
  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_fixture_run (f->project);
  open_window (f);
  wait_for_text (f, "Open Issues");
  cover = gtk_window_new ();
  gtk_window_present (GTK_WINDOW (cover));
  wait_until (!gtk_window_is_active (GTK_WINDOW (f->window)));

  rv_sample_import (f->project, OTHER_NUMBER,
                    OTHER_NUMBER "|Hollowmere Tools Ltd|<b>A & B</b>|" MISREAD_TOTAL);
  wait_until (received->len > 0);
  g_variant_get_child (received->pdata[0], 3, "&s", &title);
  g_variant_get_child (received->pdata[0], 4, "&s", &body);
  g_assert_cmpstr (title, ==, "To review: <b>A & B</b>, HT-2077");
  g_assert_cmpstr (body, ==, "2 transactions are waiting for you.");

  wait_for_frames (f->window);
  g_assert_cmpstr (read_value (f, "invoice_number"), ==, "HT-1042");
  g_dbus_connection_emit_signal (bus, NULL, PATH, NAME, "ActionInvoked",
                                 g_variant_new ("(us)", 1, "default"), NULL);
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-2077"));
  g_assert_cmpuint (received->len, ==, 1);

  gtk_window_destroy (GTK_WINDOW (cover));
  g_dbus_connection_unregister_object (bus, object);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = NULL;
  int status;

  g_setenv ("GNOTIFICATION_BACKEND", "freedesktop", TRUE);
  folder = init_window_test (&argc, &argv);
  add_test ("/notification/arrival-in-the-background-opens-the-transaction", test_arrival);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
