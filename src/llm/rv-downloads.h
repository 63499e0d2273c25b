/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A file whose content is known in advance. */
typedef struct
{
  const char *name;   /* on this computer */
  const char *source; /* its path on the hub, with a revision */
  goffset size;
  const char *sha256;
} RvPinnedFile;

/* A model on Hugging Face that runs on a laptop. Its files are asked from the hub, unless they are
 * pinned. */
typedef struct
{
  const char *name; /* also that of its folder */
  const char *title;
  const char *summary; /* of a recommended one; to be translated */
  const char *licence;
  const char *repository;
  const char *gguf;      /* a pattern for its one file, or NULL for safetensors */
  const char *modelfile; /* how Ollama is to prompt it */
  const char *projector; /* nullable: a pattern for the file with which it reads images */
  const char *template;  /* nullable: how llama-server is to prompt it, if not as its file says */
  const char *architecture;   /* nullable: any GGUF file of this one is prompted in the same way */
  const RvPinnedFile *pinned; /* nullable; the last has no name */
} RvDownload;

/* The recommended ones, best first. */
const RvDownload *rv_downloads_list (guint *n_downloads);

/* These also find the downloads that are not recommended. */
const RvDownload *rv_downloads_find (const char *name);
const RvDownload *rv_downloads_find_by_file (const char *file);

/* The download that says how to prompt @file: its own, or one of the same architecture. Nullable.
 */
const RvDownload *rv_downloads_find_like (const char *file);

/* The models of PP-OCRv6. They are no language model, and so are not listed. */
const RvDownload *rv_downloads_get_ocr (void);

char *rv_download_get_folder (const RvDownload *self);
goffset rv_download_get_pinned_size (const RvDownload *self);

G_END_DECLS
