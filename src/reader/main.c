/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* reviewer-page-reader: answers the requests of document/rv-page-reader.c. It is not for running by
 * hand. */

#include "reader/rv-ocr-engine.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <malloc.h>

#include "document/rv-reader-protocol.h"
#include "reader/rv-file-reader.h"
#include "reader/rv-watchdog.h"

#define LINE_SECONDS 20

static void
report_progress (int page, int n_pages, gboolean is_scan, gpointer connection)
{
  rv_reader_protocol_send (
      connection, g_variant_new (RV_READER_PROTOCOL_PROGRESS, page, n_pages, is_scan), NULL, NULL);
}

static void
send_picture (const RvPagePicture *picture, gpointer connection)
{
  rv_reader_protocol_send (connection,
                           g_variant_new ("(qq@ay)", picture->width, picture->height,
                                          rv_reader_protocol_wrap (picture->pixels)),
                           NULL, NULL);
}

static GVariant *
read_file (GVariant *message, GIOStream *connection, GError **error)
{
  RvReadRequest request = { .progress = report_progress, .user_data = connection };
  g_autoptr (GVariant) content = NULL;
  g_autoptr (GVariant) turns_content = NULL;
  g_autoptr (GBytes) file = NULL;
  g_autoptr (GBytes) turns = NULL;
  g_autoptr (RvReadResult) result = NULL;
  GVariantBuilder attachments;
  gboolean wants_picture;
  RvReadStage stage;

  g_variant_get (message, "(@aym&siidiib(iii@ay))", &content, &request.password,
                 &request.first_page, &request.n_pages, &request.seconds, &request.megabytes,
                 &request.depth, &wants_picture, &stage.kind, &stage.start, &stage.count,
                 &turns_content);
  request.show_first_page = wants_picture ? send_picture : NULL;
  request.file = file = g_variant_get_data_as_bytes (content);
  stage.turns = turns = g_variant_get_data_as_bytes (turns_content);
  result = rv_file_reader_run (&request, stage, error);
  if (result == NULL)
    return NULL;

  g_variant_builder_init (&attachments, G_VARIANT_TYPE_BYTESTRING_ARRAY);
  for (guint i = 0; result->attachments != NULL && i < result->attachments->len; i++)
    g_variant_builder_add_value (&attachments,
                                 rv_reader_protocol_wrap (result->attachments->pdata[i]));
  return g_variant_new ("(@ay@ayaay)", rv_reader_protocol_wrap (result->text),
                        rv_reader_protocol_wrap (result->rendition), &attachments);
}

static GVariant *
read_line (GVariant *message, GError **error)
{
  g_autoptr (GVariant) content = NULL;
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (PIX) line = NULL;
  g_autofree char *text = NULL;
  const RvOcrEngine *engine;
  int confidence = 0;
  guint32 reader;
  int width;
  int height;

  rv_watchdog_allow (LINE_SECONDS);
  g_variant_get (message, "(uii@ay)", &reader, &width, &height, &content);
  engine = rv_ocr_engine_get (reader);
  if (engine == NULL)
    return g_variant_new (RV_READER_PROTOCOL_LINE_READ, "", -1);

  pixels = g_variant_get_data_as_bytes (content);
  line = rv_pix_from_grey (pixels, width, height);
  text = line != NULL ? engine->read_line (line, &confidence, error) : g_strdup ("");
  return text != NULL ? g_variant_new (RV_READER_PROTOCOL_LINE_READ, text, confidence) : NULL;
}

static GVariant *
check_ocr (void)
{
  const GError *fault;

  rv_watchdog_allow (LINE_SECONDS);
  fault = rv_ocr_engine_check_neural ();
  return g_variant_new (RV_READER_PROTOCOL_OCR_CHECKED, fault != NULL ? fault->message : "",
                        fault != NULL ? fault->code : -1);
}

static gboolean
answer_next (GIOStream *connection)
{
  g_autoptr (GVariant) request = rv_reader_protocol_receive (connection, NULL, NULL);
  g_autoptr (GError) error = NULL;
  GVariant *answer;

  if (request != NULL && rv_reader_protocol_is (request, RV_READER_PROTOCOL_READ_FILE))
    answer = read_file (request, connection, &error);
  else if (request != NULL && rv_reader_protocol_is (request, RV_READER_PROTOCOL_READ_LINE))
    answer = read_line (request, &error);
  else if (request != NULL && rv_reader_protocol_is (request, RV_READER_PROTOCOL_CHECK_OCR))
    answer = check_ocr ();
  else
    return FALSE;

  rv_watchdog_allow (0);
  g_clear_pointer (&request, g_variant_unref);
  if (error != NULL)
    answer = g_variant_new (RV_READER_PROTOCOL_ERROR, error->code, error->message);
  return answer != NULL && rv_reader_protocol_send (connection, answer, NULL, NULL);
}

/* OCR takes and frees large blocks all the time. Getting each from the kernel takes a tenth of its
 * time, and with a heap for each thread the freed ones pile up. */
static void
share_one_heap (void)
{
  mallopt (M_ARENA_MAX, 1);
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 192 << 20);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GIOStream) connection =
      rv_reader_protocol_open (RV_READER_PROTOCOL_SOCKET, RV_READER_PROTOCOL_IDLE_SECONDS, &error);

  /* Only messages follow the locale, since the libraries parse and print numbers. */
  (void) setlocale (LC_MESSAGES, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  if (connection == NULL)
    {
      g_printerr ("%s\n", _ ("This program is a part of Reviewer, which starts it by itself."));
      return EXIT_FAILURE;
    }

  share_one_heap ();
  rv_watchdog_start (RV_READER_PROTOCOL_SOCKET);
  while (answer_next (connection))
    continue;
  return EXIT_SUCCESS;
}
