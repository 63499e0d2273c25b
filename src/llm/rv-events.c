/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-events.h"

#include <glib/gi18n.h>

/* A streamed token takes some 250 bytes, so this is over 100,000 of them. */
#define MAX_BODY_SIZE ((gsize) 32 * 1024 * 1024)

struct _RvEvents
{
  GInputStream *stream;
  char buffer[8192];
  gsize start;
  gsize end;
  gsize total;
  gboolean at_end;
  gboolean are_streamed;
};

RvEvents *
rv_events_new (GInputStream *stream)
{
  RvEvents *self = g_new0 (RvEvents, 1);

  self->stream = g_object_ref (stream);
  return self;
}

void
rv_events_free (RvEvents *self)
{
  g_autoptr (GCancellable) abandon = g_cancellable_new ();

  /* An ordinary close would wait for the rest of a body that may never end. */
  g_cancellable_cancel (abandon);
  g_input_stream_close (self->stream, abandon, NULL);
  g_object_unref (self->stream);
  g_free (self);
}

static gboolean
fill (RvEvents *self, GCancellable *cancellable, GError **error)
{
  gssize size;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  size = g_input_stream_read (self->stream, self->buffer, sizeof self->buffer, cancellable, error);
  if (size < 0)
    return FALSE;

  self->start = 0;
  self->end = size;
  self->total += size;
  self->at_end = size == 0;

  if (self->total > MAX_BODY_SIZE)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                           _ ("The answer is too large"));
      return FALSE;
    }
  return TRUE;
}

/* GDataInputStream would do, but it lets a line grow without limit. */
static gboolean
read_line (RvEvents *self, GString *line, GCancellable *cancellable, GError **error)
{
  g_string_truncate (line, 0);

  while (!self->at_end)
    {
      while (self->start < self->end)
        {
          char c = self->buffer[self->start++];

          if (c == '\n')
            return TRUE;
          if (c != '\r' && c != '\0')
            g_string_append_c (line, c);
        }
      if (!fill (self, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

/* Returns the data of the next event; whatever is not part of an event comes last, in one piece.
 * Returns NULL at the end, or with @error set. */
char *
rv_events_next (RvEvents *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GString) data = g_string_new (NULL);
  g_autoptr (GString) rest = g_string_new (NULL);

  while (!self->at_end)
    {
      if (!read_line (self, line, cancellable, error))
        return NULL;

      if (g_str_has_prefix (line->str, "data:"))
        {
          g_string_append (data, line->str + strlen ("data:"));
          g_string_append_c (data, '\n');
          self->are_streamed = TRUE;
        }
      else if (line->str[0] == ':' || g_str_has_prefix (line->str, "event:"))
        self->are_streamed = TRUE;
      else if (line->len > 0)
        g_string_append_c (g_string_append (rest, line->str), '\n');
      else if (data->len > 0)
        break;
    }

  if (data->len == 0 && rest->len == 0)
    return NULL;
  return g_strstrip (g_strdup (data->len > 0 ? data->str : rest->str));
}

gboolean
rv_events_are_streamed (RvEvents *self)
{
  return self->are_streamed;
}
