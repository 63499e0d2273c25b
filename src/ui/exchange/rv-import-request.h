/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-intake.h"

#include <gdk/gdk.h>

G_BEGIN_DECLS

/* An import that the window has been asked for. Exactly one of the first three members is set. */
typedef struct
{
  GPtrArray *files;    /* of GFile, as they were chosen */
  GPtrArray *incoming; /* of RvIncoming */
  gint64 transaction;  /* the id of a transaction to split */

  gboolean again;    /* import even if the project has the file already */
  gboolean previews; /* import nothing, but make thumbnails of the one incoming file */
  gboolean together;
  char *parts;
  char *password;

  /* The outcome. These are NULL until the request has been carried out. */
  RvImported *imported;
  GBytes *thumbnails;

  GCancellable *stop; /* stops the import; what it has imported is still reported */
  GMutex lock;
  guint n_begun; /* the lock guards this and the rest */
  guint n_files;
  char *doing;
  double part_of_file;
  RvPagePicture first_page; /* has no pixels unless it is new */
} RvImportRequest;

/* Takes ownership of the members of @request. */
RvImportRequest *rv_import_request_new (RvImportRequest request);
RvImportRequest *rv_import_request_ref (RvImportRequest *self);
void rv_import_request_unref (RvImportRequest *self);

/* Returns NULL until the import has begun. @fraction is from 0 to 1. */
char *rv_import_request_describe_progress (RvImportRequest *self, double *fraction);

/* The first page of the last scan that was begun, or NULL if none was since the last call. */
GdkTexture *rv_import_request_take_first_page (RvImportRequest *self);

/* It blocks, so call it on a worker thread. */
void rv_import_request_carry_out (RvImportRequest *self, RvProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvImportRequest, rv_import_request_unref)

G_END_DECLS
