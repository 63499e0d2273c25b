/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-import.h"

G_BEGIN_DECLS

#define RV_IMPORT_MAX_PDF_MEGABYTES 256
#define RV_IMPORT_MAX_EXTRACTION_MEGABYTES 16

/* Its errors name the file. */
GBytes *rv_import_load (GFile *file, int max_megabytes, GCancellable *cancellable, GError **error);

typedef struct
{
  GArray *ids;       /* of gint64 */
  GPtrArray *errors; /* messages, each naming its file and the cause */
} RvImported;

/* Imports @files (of GFile), a transaction each or one for all. The extraction of NAME.pdf is
 * @extraction if given, else NAME.json among @files, else NAME.json beside it. A file that fails
 * does not stop the others. */
RvImported *rv_import_files (RvProject *project, GPtrArray *files, GFile *extraction,
                             gboolean together, GCancellable *cancellable);
void rv_imported_free (RvImported *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvImported, rv_imported_free)

G_END_DECLS
