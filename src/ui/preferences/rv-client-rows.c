/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-client-rows.h"

#include "server/rv-client-config.h"
#include "ui/preferences/rv-setting-row.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
on_copy_clicked (GtkWidget *button)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (button),
                          g_object_get_data (G_OBJECT (button), "text"));
  rv_widget_show_toast (button, _ ("Copied"));
}

/* Takes @text. */
static GtkWidget *
row_new (const char *title, const char *subtitle, const char *verb, char *text)
{
  GtkWidget *row = rv_plain_row_new (ADW_TYPE_ACTION_ROW, title);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "valign",
                                    GTK_ALIGN_CENTER, "tooltip-text", verb, NULL);

  gtk_widget_add_css_class (button, "flat");
  rv_widget_set_label (button, verb);
  g_object_set_data_full (G_OBJECT (button), "text", text, g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_copy_clicked), NULL);

  g_object_set (row, "subtitle", subtitle, "activatable-widget", button, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return row;
}

GtkWidget *
rv_client_rows_new_stdio (const char *project_dir, const char *secret)
{
  return row_new (_ ("The Client Starts Reviewer"),
                  _ ("It needs neither this window nor the server"),
                  _ ("Copy the Configuration for Standard Input"),
                  rv_client_config_write_stdio (project_dir, secret));
}

GtkWidget *
rv_client_rows_new_http (guint16 port, const char *secret)
{
  return row_new (_ ("The Client Connects over HTTP"), _ ("The server must be switched on"),
                  _ ("Copy the Configuration for HTTP"),
                  rv_client_config_write_http (port, secret));
}

static AdwPreferencesGroup *
add_group (GtkWidget *page, const char *title, const char *description)
{
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, "description", description, NULL);

  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
  return group;
}

void
rv_client_rows_present_key (GtkWidget *owner, const char *name, const char *secret,
                            const char *project_dir, guint16 port)
{
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *key = row_new (name, secret, _ ("Copy the Key"), g_strdup (secret));
  AdwPreferencesGroup *group =
      add_group (page, _ ("Copy the Key Now"), _ ("It cannot be shown again"));

  gtk_widget_add_css_class (key, "secret");
  adw_preferences_group_add (group, key);

  group = add_group (page, _ ("Configuration for an MCP Client"), _ ("Each has the key in it"));
  adw_preferences_group_add (group, rv_client_rows_new_stdio (project_dir, secret));
  adw_preferences_group_add (group, rv_client_rows_new_http (port, secret));
  rv_compat_show_sheet (owner, _ ("New Integration Key"),
                        g_object_new (ADW_TYPE_TOAST_OVERLAY, "child", page, NULL));
}
