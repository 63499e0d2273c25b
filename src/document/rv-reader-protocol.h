/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* What passes between the app and its page reader, on a socket. A request is answered by any
 * number of RV_READER_PROTOCOL_PROGRESS and RV_READER_PROTOCOL_PICTURE, and then by its result or
 * an error. A message is known by its type. */

/* A long scan is read in stages, so that several readers can share its pages. A reader keeps
 * nothing from one stage to the next. */
typedef enum
{
  RV_READ_STAGE_ALL,
  /* The same, but it stops at a page that needs OCR, unless that is the last. The result then has
   * the text of the pages before, and as its rendition the PDF that was made of an image file. */
  RV_READ_STAGE_START,
  RV_READ_STAGE_PAGES,  /* only the text of some pages, each with one report of progress */
  RV_READ_STAGE_FINISH, /* only the rendition and the attachments */
} RvReadStageKind;

typedef struct
{
  RvReadStageKind kind;
  int start; /* of the pages, from 0 for the first of the request */
  int count;
  GBytes *turns; /* for the finish: a byte for each page */
} RvReadStage;

/* The file, a password, the first page, the number of pages, the seconds for a page, the megabytes
 * of memory, the depth, whether a picture of the first page is wanted, and the stage. */
#define RV_READER_PROTOCOL_READ_FILE "(aymsiidiib(iiiay))"
/* The document's text, a rendition or nothing, and the XML attachments. */
#define RV_READER_PROTOCOL_FILE_READ "(ayayaay)"
/* The engine, and the width, the height and a byte a pixel of one line of print. */
#define RV_READER_PROTOCOL_READ_LINE "(uiiay)"
/* The text and the confidence in it, which is -1 if that engine is not installed. */
#define RV_READER_PROTOCOL_LINE_READ "(si)"
/* Asks whether the neural engine works. */
#define RV_READER_PROTOCOL_CHECK_OCR "()"
/* Why it does not and the RvError, or else nothing and -1. */
#define RV_READER_PROTOCOL_OCR_CHECKED "(si)"
/* The page, the number of pages, and whether this page goes through OCR. */
#define RV_READER_PROTOCOL_PROGRESS "(iib)"
/* The members of an RvPagePicture. */
#define RV_READER_PROTOCOL_PICTURE "(qqay)"
/* An RvError and a message. */
#define RV_READER_PROTOCOL_ERROR "(us)"

#define RV_READER_PROTOCOL_SOCKET 3

/* A reader that has had no request for this long ends by itself. */
#define RV_READER_PROTOCOL_IDLE_SECONDS 30

/* The reader's exit statuses when it meets a limit. */
#define RV_READER_PROTOCOL_EXIT_TIME 10
#define RV_READER_PROTOCOL_EXIT_MEMORY 11

GIOStream *rv_reader_protocol_open (int socket, guint timeout_seconds, GError **error);

/* Sinks a floating @message. */
gboolean rv_reader_protocol_send (GIOStream *connection, GVariant *message,
                                  GCancellable *cancellable, GError **error);
GVariant *rv_reader_protocol_receive (GIOStream *connection, GCancellable *cancellable,
                                      GError **error);

gboolean rv_reader_protocol_is (GVariant *message, const char *type);

/* A floating "ay", which is empty for NULL. */
GVariant *rv_reader_protocol_wrap (GBytes *bytes);

G_END_DECLS
