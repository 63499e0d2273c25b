/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-catalog-column.h"

#include "core/rv-text.h"

char *
rv_catalog_name_column (const char *title)
{
  g_autofree char *valid = g_utf8_make_valid (title, -1);
  GString *name = g_string_new (NULL);
  gboolean starts_word = FALSE;
  gunichar before = 0;

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (g_unichar_ismark (c))
        continue;

      starts_word |= !g_unichar_isalnum (c) ||
                     (g_unichar_islower (before) && before != 0xdf && g_unichar_isupper (c));
      before = c;
      if (!g_unichar_isalnum (c))
        continue;

      if (starts_word && name->len > 0)
        g_string_append_c (name, '_');
      rv_text_fold_char (name, c, RV_FOLD_ACCENTS);
      starts_word = FALSE;
    }
  return g_string_free (name, FALSE);
}
