/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-debug-info.h"

#include <adwaita.h>
#include <libsoup/soup.h>
#include <locale.h>
#include <poppler.h>

#include "store/rv-project.h"

char *
rv_debug_info_write (GtkWidget *widget)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  g_autofree char *database = rv_project_describe_database ();
  GString *text = g_string_new ("Reviewer " PACKAGE_VERSION "\n");

  g_string_append_printf (text, "GLib %u.%u.%u\n", glib_major_version, glib_minor_version,
                          glib_micro_version);
  g_string_append_printf (text, "GTK %u.%u.%u\n", gtk_get_major_version (),
                          gtk_get_minor_version (), gtk_get_micro_version ());
  g_string_append_printf (text, "libadwaita %u.%u.%u\n", adw_get_major_version (),
                          adw_get_minor_version (), adw_get_micro_version ());
  g_string_append_printf (text, "libsoup %u.%u.%u\n", soup_get_major_version (),
                          soup_get_minor_version (), soup_get_micro_version ());
  g_string_append_printf (text, "Poppler %s\n%s\n\n", poppler_get_version (), database);
  g_string_append_printf (
      text, "System: %s\nDisplay: %s\nLanguage: %s\nNumbers: %s\nDates: %s\n",
      system != NULL ? system : "unknown", G_OBJECT_TYPE_NAME (gtk_widget_get_display (widget)),
      g_get_language_names ()[0], setlocale (LC_NUMERIC, NULL), setlocale (LC_TIME, NULL));
  return g_string_free (text, FALSE);
}
