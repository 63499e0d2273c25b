/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The endings of documents and of extraction files, without the dot. */
extern const char *const rv_document_suffixes[];
extern const char *const rv_extraction_suffixes[];

/* A document on its way in, with its extraction file. It never changes, so threads may share it. */
typedef struct
{
  GFile *document;
  GFile *extraction; /* nullable */
  char *name;        /* to show */
  /* For a document found in a folder, a text that changes when either file does. */
  char *signature;
  /* The files were paired by name alone, so the second may not be an extraction at all. */
  gboolean is_paired;
  /* For a file or folder that is not a document, why it is left out. */
  char *reason;
  gboolean is_unreadable; /* a folder that was left out, though it may hold documents */
} RvIncoming;

RvIncoming *rv_incoming_new (GFile *document, GFile *extraction);
RvIncoming *rv_incoming_ref (RvIncoming *self);
void rv_incoming_unref (RvIncoming *self);
GPtrArray *rv_incoming_array_new (void);

char *rv_file_get_display_name (GFile *file);

/* Lists the documents in a folder and the folders below it, sorted by name. @left_out gets an
 * RvIncoming for everything else, except the documents' extraction files and the files in which a
 * desktop keeps a folder's settings. */
GPtrArray *rv_incoming_list_folder (GFile *folder, GPtrArray *left_out, GCancellable *cancellable,
                                    GError **error);

char *rv_incoming_describe_left_out (const char *name, const char *reason);

/* The documents among @files, which are GFile, and in the folders among them. The extraction of
 * NAME.pdf is NAME.json or else NAME.xml beside it, or among @files. @errors gets a message for
 * what fails, and @left_out for each other thing in a folder. */
GPtrArray *rv_incoming_gather (GPtrArray *files, GPtrArray *errors, GPtrArray *left_out,
                               GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvIncoming, rv_incoming_unref)

G_END_DECLS
