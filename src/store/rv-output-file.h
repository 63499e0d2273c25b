/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A file that the user asked for by name. It is never written into a project, it replaces only an
 * empty file or one of its own kind, and it gets its name only when it is complete. */
typedef struct _RvOutputFile RvOutputFile;

typedef enum
{
  RV_OUTPUT_EXPORT, /* in any format */
  RV_OUTPUT_REPORT,
  RV_OUTPUT_RECORD, /* of a transaction, with its runs */

  /* Files of the kinds below are readable only by their owner, and cannot go to a pipe or a
   * device. */
  RV_OUTPUT_BACKUP,
  RV_OUTPUT_KNOWN_VALUES, /* of an evaluation set */
  RV_OUTPUT_DOCUMENT,     /* of an evaluation set, or its extraction; it replaces nothing */
} RvOutputKind;

RvOutputFile *rv_output_file_open (GFile *file, RvOutputKind kind, GError **error);
int rv_output_file_get_fd (RvOutputFile *self);
gboolean rv_output_file_commit (RvOutputFile *self, GError **error);

/* Removes what was written, unless that was committed. */
void rv_output_file_free (RvOutputFile *self);

/* All of the above at once. @length is -1 for a string. */
gboolean rv_output_file_save (GFile *file, RvOutputKind kind, const char *data, gssize length,
                              GError **error);

/* Makes a private folder for such files, with those above it, unless they would be refused there.
 */
gboolean rv_output_file_make_folder (const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvOutputFile, rv_output_file_free)

G_END_DECLS
