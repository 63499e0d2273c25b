/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-reader-protocol.h"

#include <errno.h>

#define MAX_MESSAGE (768 << 20)

GIOStream *
rv_reader_protocol_open (int socket, guint timeout_seconds, GError **error)
{
  g_autoptr (GSocket) wrapped = g_socket_new_from_fd (socket, error);

  if (wrapped == NULL)
    return NULL;

  g_socket_set_timeout (wrapped, timeout_seconds);
  return G_IO_STREAM (g_socket_connection_factory_create_connection (wrapped));
}

gboolean
rv_reader_protocol_send (GIOStream *connection, GVariant *message, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GVariant) boxed = g_variant_ref_sink (g_variant_new_variant (message));
  guint64 size = g_variant_get_size (boxed);
  GOutputVector parts[] = { { &size, sizeof size }, { g_variant_get_data (boxed), size } };

  return g_output_stream_writev_all (g_io_stream_get_output_stream (connection), parts,
                                     G_N_ELEMENTS (parts), NULL, cancellable, error);
}

static gboolean
fail (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED, g_strerror (EPIPE));
  return FALSE;
}

static gboolean
fill (GIOStream *connection, gpointer buffer, gsize size, GCancellable *cancellable, GError **error)
{
  gsize count;

  return g_input_stream_read_all (g_io_stream_get_input_stream (connection), buffer, size, &count,
                                  cancellable, error) &&
         (count == size || fail (error));
}

GVariant *
rv_reader_protocol_receive (GIOStream *connection, GCancellable *cancellable, GError **error)
{
  g_autofree guchar *data = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GVariant) boxed = NULL;
  guint64 size;

  if (!fill (connection, &size, sizeof size, cancellable, error) ||
      (size > MAX_MESSAGE && !fail (error)))
    return NULL;

  data = g_malloc (size);
  if (!fill (connection, data, size, cancellable, error))
    return NULL;

  bytes = g_bytes_new_take (g_steal_pointer (&data), size);
  boxed = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARIANT, bytes, FALSE));
  return g_variant_get_variant (boxed);
}

gboolean
rv_reader_protocol_is (GVariant *message, const char *type)
{
  return g_str_equal (g_variant_get_type_string (message), type);
}

GVariant *
rv_reader_protocol_wrap (GBytes *bytes)
{
  return bytes != NULL ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE)
                       : g_variant_new_array (G_VARIANT_TYPE_BYTE, NULL, 0);
}
