/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Versions of json-glib differ in what they accept, and some write JSON that no version can parse.
 * These functions rewrite the text before parsing and after printing, so that all behave alike. */

typedef struct
{
  int depth;
  guint values;  /* 0 for any number */
  guint members; /* of one object, whose names must then differ; 0 for any number */
} RvJsonLimits;

char *rv_json_text_before_parsing (const char *text, gsize length, RvJsonLimits limits,
                                   GError **error);
char *rv_json_text_after_printing (const char *text);

G_END_DECLS
