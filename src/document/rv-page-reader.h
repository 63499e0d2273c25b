/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Reads new files, and single lines by OCR, in the separate program reviewer-page-reader. A file
 * that crashes a parser or never ends then takes down only that process. Any thread may call these
 * functions. They block, so the caller must not hold a project's write lock. */

#define RV_PAGE_READER_MAX_MEGABYTES 256
#define RV_PAGE_READER_MAX_MEGAPIXELS 120
#define RV_PAGE_READER_MAX_PAGE_CHARACTERS 100000
#define RV_PAGE_READER_MAX_CHARACTERS 5000000

/* How much of a file to read. At any depth but the full one, the resulting text has only the sizes
 * of the pages. */
typedef enum
{
  RV_READ_ALL,
  RV_READ_SIZES,
  RV_READ_THUMBNAILS, /* they are returned as the rendition */
} RvReadDepth;

/* A page as the reader has drawn it. Its pixels are Cairo's ARGB32, with no gap between rows. */
typedef struct
{
  int width;
  int height;
  GBytes *pixels;
} RvPagePicture;

/* All but the file may be left zero. The callbacks come one at a time, from any thread. */
typedef struct
{
  GBytes *file;
  const char *password;
  int first_page;
  int n_pages;
  double seconds; /* processor time for a page, not counting OCR */
  int megabytes;  /* of memory */
  void (*progress) (int page, int n_pages, gboolean is_scan, gpointer user_data);
  gpointer user_data;
  RvReadDepth depth;
  /* Gets the first page that goes through OCR, before it does. */
  void (*show_first_page) (const RvPagePicture *picture, gpointer user_data);
} RvReadRequest;

typedef struct
{
  GBytes *text;           /* for rv_document_text_load() */
  GBytes *rendition;      /* a PDF to show in the file's place; NULL if the file will do */
  GPtrArray *attachments; /* of GBytes: the XML files in it, unless only a part was read */
} RvReadResult;

/* Several readers share the pages of a long scan. */
RvReadResult *rv_page_reader_read_file (const RvReadRequest *request, GCancellable *cancellable,
                                        GError **error);
void rv_read_result_free (RvReadResult *self);

/* The text in an ARGB32 image of one line. @confidence is from 0 to 100. */
char *rv_page_reader_read_line (RvReaders engine, cairo_surface_t *line, int *confidence,
                                GError **error);

/* Says where the reader is, for programs that are neither installed nor in the build's src folder.
 * @path is not copied. */
void rv_page_reader_set_program (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReadResult, rv_read_result_free)

G_END_DECLS
