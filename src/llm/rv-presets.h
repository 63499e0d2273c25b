/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Where a common service answers. Models come and go, so a preset names none. */
typedef struct
{
  const char *title; /* a product's name, which is not translated */
  const char *url;   /* for Azure, with a placeholder to fill in */
  const char *api;
  gboolean needs_key;
} RvPreset;

/* Those that run on this computer come first. */
const RvPreset *rv_presets_list (guint *n_presets);

/* The values of RvModel.api, ending in NULL. Any other name has no title. */
const char *const *rv_api_list_names (void);
const char *rv_api_get_title (const char *name);

G_END_DECLS
