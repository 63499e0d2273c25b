/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-undo-toast.h"

#include "ui/rv-toasts.h"

#include <glib/gi18n.h>

static void
undo_edit (RvEditor *editor, AdwToast *toast)
{
  rv_editor_change (editor, *(gint64 *) g_object_get_data (G_OBJECT (toast), "transaction"),
                    &(RvChange){ RV_CHANGE_UNDO });
}

static void
withdraw_offer (AdwToast *toast, RvEditor *editor)
{
  g_signal_handlers_disconnect_by_data (toast, editor);
  adw_toast_set_button_label (toast, NULL);
}

static void
tell_taken_back (AdwToast *toast)
{
  adw_toast_set_title (toast, _ ("Decision taken back"));
}

void
rv_undo_toast_show (GtkWidget *widget, RvWorkspace *workspace, const char *text)
{
  AdwToast *toast = rv_widget_show_toast (widget, text);
  RvEditor *editor = rv_workspace_get_editor (workspace);
  gboolean is_decision = rv_editor_is_decision_last (editor);
  gint64 id = rv_workspace_get_selected (workspace);

  if (is_decision)
    g_signal_connect_object (editor, "taken-back", G_CALLBACK (tell_taken_back), toast,
                             G_CONNECT_SWAPPED);
  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_object_set_data_full (G_OBJECT (toast), "transaction", g_memdup2 (&id, sizeof id), g_free);
  g_signal_connect_object (toast, "button-clicked",
                           is_decision ? G_CALLBACK (rv_editor_take_back) : G_CALLBACK (undo_edit),
                           editor, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, is_decision ? "released" : "editing",
                           G_CALLBACK (withdraw_offer), toast, G_CONNECT_SWAPPED);
}
