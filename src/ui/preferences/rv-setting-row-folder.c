/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-setting-row-private.h"

#include "core/rv-json.h"
#include "store/rv-sandbox.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

static void
show_folder (RvRowState *row, JsonNode *value)
{
  const char *path = rv_json_node_string (value);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row->widget),
                               path != NULL ? rv_sandbox_shorten_path (path)
                                            : rv_setting_get_null_title (row->setting));
  gtk_widget_set_visible (row->input, path != NULL);
}

static void
submit (GtkWidget *widget, const char *path)
{
  RvRowState *row = rv_row_state_get (widget);
  JsonNode *value = rv_row_state_wrap_text (row, path);

  show_folder (row, value);
  rv_row_state_submit (row, value);
}

static void
on_chosen (GtkWidget *widget, GFile *folder)
{
  const char *path = g_file_peek_path (folder);

  if (path != NULL && g_utf8_validate (path, -1, NULL))
    submit (widget, path);
  else if (gtk_widget_get_root (widget) != NULL)
    rv_widget_show_toast (widget, _ ("That folder has no path that can be used."));
}

/* In a sandbox, choosing the folder in the file chooser is also what grants access to it. */
static void
choose (GtkWidget *widget)
{
  rv_compat_choose_folder (widget, _ ("Choose a Folder"), on_chosen);
}

static void
clear (GtkWidget *widget)
{
  submit (widget, "");
}

static GtkWidget *
add_button (RvRowState *row, const char *icon, const char *name, void (*action) (GtkWidget *widget))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name,
                                    "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

  rv_widget_set_label (button, name);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (action), row->widget);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row->widget), button);
  return button;
}

void
rv_row_state_build_folder (RvRowState *row)
{
  row->widget = rv_plain_row_new (ADW_TYPE_ACTION_ROW, _ (row->setting->label));
  row->show = show_folder;
  row->input = add_button (row, "edit-clear-symbolic", _ ("No Folder"), clear);
  adw_action_row_set_activatable_widget (
      ADW_ACTION_ROW (row->widget),
      add_button (row, "folder-open-symbolic", _ ("Choose a Folder"), choose));
}
