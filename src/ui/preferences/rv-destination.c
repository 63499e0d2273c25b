/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-destination.h"

#include <glib/gi18n.h>

gboolean
rv_destination_show (const RvModel *model, GtkImage *icon, GtkLabel *label)
{
  g_autoptr (GUri) uri = g_uri_parse (model->url, G_URI_FLAGS_ENCODED, NULL);
  const char *host = uri != NULL ? g_uri_get_host (uri) : NULL;
  gboolean is_local = rv_model_is_local (model);
  g_autofree char *text = NULL;

  if (!is_local && (host == NULL || *host == '\0'))
    return FALSE;

  if (is_local)
    text = g_strdup (_ ("Documents go only to a server on this computer"));
  else if (g_str_equal (g_uri_get_scheme (uri), "https"))
    text = g_strdup_printf (_ ("Documents leave this computer for %s"), host);
  else
    text = g_strdup_printf (_ ("Documents leave this computer for %s, unencrypted"), host);

  gtk_image_set_from_icon_name (icon, is_local ? "computer-symbolic" : "network-server-symbolic");
  gtk_label_set_text (label, text);
  if (is_local)
    gtk_widget_remove_css_class (gtk_widget_get_parent (GTK_WIDGET (label)), "warning");
  else
    gtk_widget_add_css_class (gtk_widget_get_parent (GTK_WIDGET (label)), "warning");
  return TRUE;
}
