/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Each gives any bytes to one kind of reader, and asserts what must hold of every result. They
 * return whether the reader made something of them. */
gboolean rv_fuzz_importers (GBytes *input);
gboolean rv_fuzz_rules (GBytes *input);
gboolean rv_fuzz_streams (GBytes *input);
gboolean rv_fuzz_values (GBytes *input);

/* What a user is shown. */
#define rv_assert_text(text) g_assert_true ((text) != NULL && g_utf8_validate (text, -1, NULL))

/* Values and rules come out of JSON or an entry, and so are UTF-8. */
static inline char *
rv_fuzz_dup_text (GBytes *input)
{
  gsize size;
  const char *data = g_bytes_get_data (input, &size);

  return g_utf8_make_valid (size > 0 ? data : "", (gssize) size);
}

G_END_DECLS
