/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/exchange/rv-deliveries-view.h"
#include "ui/exchange/rv-export-form.h"
#include "ui/rv-compat.h"
#include "ui/rv-transfer.h"

#include <glib/gi18n.h>

static void
on_exported (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (rv_transfer_export_finish (result, &error))
    rv_window_toast (user_data, _ ("The exported transactions were saved."));
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_compat_alert (user_data, _ ("Could Not Export"), error->message);
}

static void
on_destination_chosen (GtkWidget *widget, GFile *file)
{
  RvWindow *self = RV_WINDOW (widget);

  g_application_hold (g_application_get_default ());
  rv_transfer_export_async (rv_workspace_get_dir (self->workspace),
                            rv_export_form_read_style (self->settings), file, self->cancellable,
                            on_exported, self);
}

static void
on_style_chosen (GtkWidget *widget)
{
  RvExportStyle style = rv_export_form_read_style (RV_WINDOW (widget)->settings);
  g_autofree char *name =
      /* Translators: the name of a file, and its ending */
      g_strdup_printf (_ ("transactions.%s"), rv_export_format_get_suffix (style.format));

  rv_compat_save_file (widget, _ ("Export"), name, on_destination_chosen);
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_export_form_present (widget, RV_WINDOW (widget)->settings, on_style_chosen);
}

static void
show_deliveries (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_deliveries_view_present (widget, RV_WINDOW (widget)->tasks);
}

void
rv_window_install_export_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.export", NULL, export);
  gtk_widget_class_install_action (widget_class, "win.deliveries", NULL, show_deliveries);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_e, GDK_CONTROL_MASK, "win.export",
                                       NULL);
}
