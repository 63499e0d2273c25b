/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  int depth;
  guint values;  /* 0 for any number */
  guint members; /* of one object, whose names must then differ; 0 for any number */
} RvJsonLimits;

/* Versions of json-glib differ in what they read, and some write what none reads. These passes
 * over the text even that out. */

char *rv_json_text_before_parsing (const char *text, gsize length, RvJsonLimits limits,
                                   GError **error);
char *rv_json_text_after_printing (const char *text);

G_END_DECLS
