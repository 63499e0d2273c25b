/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-import.h"
#include "exchange/rv-incoming.h"

G_BEGIN_DECLS

/* Imports files from disk, and deals with passwords, splitting and files that the project has
 * already. */

#define RV_IMPORT_MAX_PDF_MEGABYTES 256
#define RV_IMPORT_MAX_EXTRACTION_MEGABYTES 16

/* Loads a file of at most @max_megabytes. Its errors name the file. */
GBytes *rv_import_load (GFile *file, int max_megabytes, GCancellable *cancellable, GError **error);

/* Returns the number of pages in the whole file, or 0 on an error. */
int rv_arrival_count_pages (const RvArrival *arrival, GError **error);

/* Appends an RvArrival for each RvPart in @parts. They borrow the members of @whole. */
void rv_arrivals_add_parts (GArray *arrivals, RvArrival whole, GArray *parts);

/* Called in the importing thread when the file called @name is the next to be stored. @number
 * counts from 1. */
typedef void (*RvIntakeProgress) (const char *name, guint number, guint n_files,
                                  gpointer user_data);

/* How to import. All zeros makes a transaction of each file. */
typedef struct
{
  gboolean together; /* one transaction for all */
  /* Skips a file that the project has already. Files found in a folder are skipped even without
   * this. */
  gboolean skip_known;
  gboolean keep_known; /* skips no file, not even one found in a folder */
  const char *parts;   /* nullable: splits each file, as for rv_parts_parse() */
  GStrv passwords;     /* nullable: each is tried on a file that needs one */
  RvImportProgress progress;
  gpointer progress_data; /* for all three callbacks */
  RvIntakeProgress file_progress;
  RvImportPicture show_first_page;
} RvIntake;

/* A file that the project had already. */
typedef struct
{
  RvIncoming *incoming;
  gint64 earlier; /* the first transaction that has it */
  gint64 id;      /* the new one, or 0 if it was skipped */
} RvKnown;

char *rv_known_describe (const RvKnown *self);

typedef struct
{
  GArray *ids;         /* of gint64 */
  GArray *known;       /* of RvKnown */
  GPtrArray *locked;   /* of RvIncoming: not imported for lack of a password */
  GPtrArray *errors;   /* messages, each naming its file and the cause */
  GPtrArray *left_out; /* the same, for what lay beside the documents and was not used */
} RvImported;

RvImported *rv_imported_new (void);

/* Adds what becomes of the files to @imported. One that fails does not stop the others. Several are
 * read at once, and they are stored in their order. */
void rv_intake_take (RvProject *project, RvIncoming *const *files, guint n_files,
                     const RvIntake *intake, RvImported *imported, GCancellable *cancellable);

/* The same, step by step. The arguments must outlive the run. */
typedef struct _RvIntakeRun RvIntakeRun;

RvIntakeRun *rv_intake_run_new (RvProject *project, RvIncoming *const *files, guint n_files,
                                const RvIntake *intake, GCancellable *cancellable);

/* Takes the next file, or all if they go together. Returns FALSE if none is left, or if the run is
 * cancelled. */
gboolean rv_intake_run_take_next (RvIntakeRun *self, RvImported *imported);
void rv_intake_run_free (RvIntakeRun *self);

/* Whether @file has an extraction that transaction @id was not imported with, or one that cannot be
 * read. Returns -1 on an error. */
int rv_intake_has_other_extraction (RvProject *project, const RvIncoming *file, gint64 id,
                                    GCancellable *cancellable, GError **error);

void rv_imported_free (RvImported *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvImported, rv_imported_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvIntakeRun, rv_intake_run_free)

G_END_DECLS
