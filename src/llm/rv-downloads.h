/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A model on Hugging Face that runs on a laptop. The names of its files are asked from the hub. */
typedef struct
{
  const char *name; /* also that of its folder */
  const char *title;
  const char *summary; /* to be translated */
  const char *licence;
  const char *repository;
  const char *gguf;      /* a pattern for its one file, or NULL for safetensors */
  const char *modelfile; /* how Ollama is to prompt it */
} RvDownload;

/* The recommended ones, best first. */
const RvDownload *rv_downloads_list (guint *n_downloads);

/* These also find one unlisted model, which is too small to review and serves only to test a
 * server. */
const RvDownload *rv_downloads_find (const char *name);
const RvDownload *rv_downloads_find_by_file (const char *file);

char *rv_download_get_folder (const RvDownload *self);

G_END_DECLS
