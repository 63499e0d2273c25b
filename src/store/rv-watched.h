/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* A project's watched folder, and what became of the files in it. */

#define RV_WATCHED_DEFAULT_WAIT 10
#define RV_WATCHED_LONGEST_WAIT 3600

/* Has "wait", the seconds that a document waits for its extraction file; "folder" if there is one;
 * and "problem" while that cannot be read. */
JsonObject *rv_watched_get (RvProject *project, GError **error);

/* @folder is an absolute path, or NULL to stop watching. */
gboolean rv_watched_set (RvProject *project, const char *folder, gint64 wait, GError **error);
gboolean rv_watched_set_problem (RvProject *project, const char *problem, GError **error);

typedef struct
{
  const char *uri;
  const char *name;
  const char *signature;
  const char *outcome; /* imported, known, locked, failed, late or left_out */
  const char *hash;    /* nullable, as is the message */
  const char *message;
  gboolean has_extraction;
  gint64 transaction;
} RvWatchedFile;

gboolean rv_watched_put_file (RvProject *project, const RvWatchedFile *file, GError **error);
gboolean rv_watched_resign_file (RvProject *project, const char *uri, const char *signature,
                                 GError **error);
gboolean rv_watched_forget_file (RvProject *project, const char *uri, GError **error);

/* Marks the file as no longer needing attention. */
gboolean rv_watched_dismiss_file (RvProject *project, const char *uri, GError **error);

/* Returns objects with the members of RvWatchedFile, and "at" and "needs_attention". Files that
 * need attention come first, then the newest. A @limit of -1 is no limit. */
JsonArray *rv_watched_list_files (RvProject *project, int limit, GError **error);

/* -1 on an error. */
gint64 rv_watched_count_problems (RvProject *project, GError **error);

G_END_DECLS
