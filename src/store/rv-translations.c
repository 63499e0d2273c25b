/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-translations.h"

#include <glib/gi18n.h>
#include <locale.h>

/* A program that runs uninstalled finds its translations in the build directory. */
void
rv_translations_init (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *built = program != NULL ? g_canonicalize_filename ("../../po", program) : NULL;

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE,
                  built != NULL && g_file_test (built, G_FILE_TEST_IS_DIR) ? built : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
