/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-intake.h"

G_BEGIN_DECLS

/* What the window has been asked to import. Exactly one of the first three is set. */
typedef struct
{
  GPtrArray *files;    /* of GFile, as they were chosen */
  GPtrArray *incoming; /* of RvIncoming */
  gint64 transaction;  /* that is to be split */

  gboolean again;    /* even if the project has the file */
  gboolean previews; /* it imports nothing, but makes the thumbnails of its one incoming file */
  gboolean together;
  char *parts;
  char *password;

  /* The outcome, which is NULL until it has been carried out. */
  RvImported *imported;
  GBytes *thumbnails;

  GCancellable *stop; /* what has been imported by then is still reported */
  GMutex lock;
  guint n_begun; /* these are under the lock */
  guint n_files;
  char *doing;
} RvImportRequest;

/* Takes over what @request holds. */
RvImportRequest *rv_import_request_new (RvImportRequest request);
RvImportRequest *rv_import_request_ref (RvImportRequest *self);
void rv_import_request_unref (RvImportRequest *self);

/* NULL until it has begun. */
char *rv_import_request_describe_progress (RvImportRequest *self);

/* It blocks. */
void rv_import_request_carry_out (RvImportRequest *self, RvProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvImportRequest, rv_import_request_unref)

G_END_DECLS
