/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-page-reader.h"
#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Called in the importing thread when @page pages of the file called @name have been begun.
 * @is_scan says that the last of them goes through OCR, which takes seconds. A page may be reported
 * twice. */
typedef void (*RvImportProgress) (const char *name, int page, int n_pages, gboolean is_scan,
                                  gpointer user_data);

/* Called in the importing thread with the first document's first scanned page, before it is read.
 */
typedef void (*RvImportPicture) (const RvPagePicture *picture, gpointer user_data);

typedef struct
{
  const char *name;
  GBytes *pdf;                 /* or an image; see rv-file-kind.h */
  const char *extraction_name; /* nullable, as is the extraction */
  GBytes *extraction;

  /* These may be left zero. */
  const char *password; /* never stored */
  int first_page;       /* of a document that is a part of the file, from 1 */
  int n_pages;          /* 0 for all that follow */
  GCancellable *cancellable;
  RvImportProgress progress;
  gpointer progress_data; /* for both callbacks */
  RvImportPicture show_first_page;
} RvArrival;

/* Documents that have been read, and are not in the project yet. */
typedef struct _RvImport RvImport;

/* For a transaction each, or one if @together. It is slow, so no batch should be open. @arrivals
 * must outlive the result. It fails with RV_ERROR_PASSWORD if a file needs a password that it was
 * not given. */
RvImport *rv_import_read (RvProject *project, const RvArrival *arrivals, guint n_arrivals,
                          gboolean together, GError **error);

/* The same in two steps, between which the files are read in the background. */
RvImport *rv_import_start (RvProject *project, const RvArrival *arrivals, guint n_arrivals,
                           gboolean together);
gboolean rv_import_finish (RvImport *self, GError **error);

/* Stores all its transactions or none, and appends their ids. Runs no step. Call it once. */
gboolean rv_import_store (RvImport *self, GArray *ids, GError **error);

void rv_import_free (RvImport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvImport, rv_import_free)

G_END_DECLS
