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
  const char *summary; /* to be translated */
  const char *licence;
  const char *repository;
  const char *gguf;           /* a pattern for its one file, or NULL for safetensors */
  const char *modelfile;      /* how Ollama is to prompt it */
  const RvPinnedFile *pinned; /* nullable; the last has no name */
} RvDownload;

/* The recommended ones, best first. */
const RvDownload *rv_downloads_list (guint *n_downloads);

/* These also find one unlisted model, which is too small to review and serves only to test a
 * server. */
const RvDownload *rv_downloads_find (const char *name);
const RvDownload *rv_downloads_find_by_file (const char *file);

/* The models of PP-OCRv6. They are no language model, and so are not listed. */
const RvDownload *rv_downloads_get_ocr (void);

char *rv_download_get_folder (const RvDownload *self);
goffset rv_download_get_pinned_size (const RvDownload *self);

G_END_DECLS
