/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-loopback.h"

static gboolean
incoming_cb (SoupServer *server, GSocketConnection *connection)
{
  g_autoptr (GSocketAddress) local = g_socket_connection_get_local_address (connection, NULL);
  g_autoptr (GSocketAddress) remote = g_socket_connection_get_remote_address (connection, NULL);

  soup_server_accept_iostream (server, G_IO_STREAM (connection), local, remote, NULL);
  return TRUE;
}

GSocketService *
rv_loopback_listen (SoupServer *server, guint16 *port)
{
  g_autoptr (GSocketAddress) loopback = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GError) error = NULL;
  GSocketService *service = g_socket_service_new ();

  g_signal_connect_swapped (service, "incoming", G_CALLBACK (incoming_cb), server);
  g_socket_listener_add_address (G_SOCKET_LISTENER (service), loopback, G_SOCKET_TYPE_STREAM,
                                 G_SOCKET_PROTOCOL_TCP, NULL, &bound, &error);
  g_assert_no_error (error);
  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  return service;
}

void
rv_loopback_close (GSocketService *service, SoupServer *server)
{
  g_socket_service_stop (service);
  soup_server_disconnect (server);
  while (g_main_context_iteration (g_main_context_get_thread_default (), FALSE))
    ;
  g_socket_listener_close (G_SOCKET_LISTENER (service));
}
