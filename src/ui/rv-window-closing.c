/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/rv-compat.h"

#include <glib/gi18n.h>

/* What was typed and cannot be stored without the user, who is asked before the window closes. */

static gboolean
close_window (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

/* A window does not close while it still shows the question. */
static void
on_discarded (GtkWidget *widget, const char *subject)
{
  RV_WINDOW (widget)->discards_unsaved = TRUE;
  g_idle_add_full (G_PRIORITY_DEFAULT, close_window, g_object_ref (widget), g_object_unref);
}

/* The last of them is brought on screen. */
static GStrv
show_unsaved (RvWindow *self)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  gint64 commented = rv_record_panel_find_typed_comment (self->record);

  if (commented != 0)
    {
      g_autofree char *sentence = g_strdup_printf (
          _ ("Your comment on transaction %lld has not been added."), (long long) commented);

      g_strv_builder_add (sentences, sentence);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.show", "x", commented);
      rv_window_open_record (self, RV_RECORD_VIEW_COMMENTS);
    }
  if (rv_window_has_unsaved_lesson (self))
    {
      g_strv_builder_add (sentences, _ ("The lesson that you are writing has not been saved."));
      gtk_widget_activate_action (GTK_WIDGET (self), "win.open-lessons", "s", "");
    }
  if (rv_workflow_view_has_unsaved (self->workflow))
    {
      g_strv_builder_add (sentences, _ ("Your last edits of the workflow could not be saved."));
      adw_view_stack_set_visible_child_name (self->views, "workflow");
    }
  return g_strv_builder_end (sentences);
}

gboolean
rv_window_ask_about_unsaved (RvWindow *self)
{
  g_auto (GStrv) sentences = self->discards_unsaved ? NULL : show_unsaved (self);
  g_autofree char *body = NULL;

  if (sentences == NULL || *sentences == NULL)
    return FALSE;

  body = g_strjoinv (" ", sentences);
  rv_compat_confirm (GTK_WIDGET (self), _ ("Discard Your Changes?"), body, _ ("_Discard"), NULL,
                     on_discarded);
  return TRUE;
}
