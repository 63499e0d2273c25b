/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

G_BEGIN_DECLS

/* Reads new files, and print by OCR, in the program reviewer-page-reader, so that a file which
 * crashes a parser or never ends takes only that process down. Any thread may call; calls block. */

#define RV_PAGE_READER_MAX_MEGABYTES 256
#define RV_PAGE_READER_MAX_MEGAPIXELS 120
#define RV_PAGE_READER_MAX_PAGE_CHARACTERS 100000
#define RV_PAGE_READER_MAX_CHARACTERS 5000000

/* Less than all reads no text, and gives a reading that has only the pages' sizes. */
typedef enum
{
  RV_READ_ALL,
  RV_READ_SIZES,
  RV_READ_THUMBNAILS, /* as the rendition */
} RvReadDepth;

/* All but the file may be left zero. */
typedef struct
{
  GBytes *file;
  const char *password;
  int first_page;
  int n_pages;
  double seconds; /* of processor time for a page, OCR apart */
  int megabytes;  /* of memory */
  void (*progress) (int page, int n_pages, gboolean is_scan, gpointer user_data);
  gpointer user_data;
  RvReadDepth depth;
} RvReadRequest;

typedef struct
{
  GBytes *text;           /* for rv_document_text_load() */
  GBytes *rendition;      /* a PDF to show in the file's place; NULL if the file will do */
  GPtrArray *attachments; /* of GBytes: the XML files in it, unless only a part was read */
} RvReadResult;

RvReadResult *rv_page_reader_read_file (const RvReadRequest *request, GCancellable *cancellable,
                                        GError **error);
void rv_read_result_free (RvReadResult *self);

/* The text in an ARGB32 image of one line. @confidence is from 0 to 100. */
char *rv_page_reader_read_line (cairo_surface_t *line, int *confidence, GError **error);

/* For programs that are neither installed nor in the build's src folder. @path must last. */
void rv_page_reader_set_program (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReadResult, rv_read_result_free)

G_END_DECLS
