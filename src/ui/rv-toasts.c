/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-toasts.h"

/* A toast stays at least this long, because libadwaita 1.2 crashes if one is dismissed while it
 * slides in. */
#define TOAST_MILLISECONDS 700

/* A reviewer decides faster than toasts fade, so a new toast replaces the one shown instead of
 * queueing behind it. */
typedef struct
{
  AdwToastOverlay *overlay;
  AdwToast *shown;
  AdwToast *next;
  gboolean is_withdrawn; /* whether @shown is to be dismissed */
  guint timeout;
} Toasts;

static void
toasts_free (gpointer data)
{
  Toasts *toasts = data;

  g_clear_handle_id (&toasts->timeout, g_source_remove);
  g_clear_object (&toasts->shown);
  g_clear_object (&toasts->next);
  g_free (toasts);
}

static gboolean
show_next_toast (gpointer data)
{
  Toasts *toasts = data;

  toasts->timeout = 0;
  if ((toasts->next == NULL && !toasts->is_withdrawn) ||
      gtk_widget_get_root (GTK_WIDGET (toasts->overlay)) == NULL)
    return G_SOURCE_REMOVE;

  toasts->is_withdrawn = FALSE;
  if (toasts->shown != NULL)
    adw_toast_dismiss (toasts->shown);
  g_set_object (&toasts->shown, toasts->next);
  if (toasts->next != NULL)
    adw_toast_overlay_add_toast (toasts->overlay, g_steal_pointer (&toasts->next));
  toasts->timeout = g_timeout_add (TOAST_MILLISECONDS, show_next_toast, toasts);
  return G_SOURCE_REMOVE;
}

AdwToast *
rv_widget_show_toast (GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  Toasts *toasts = g_object_get_data (G_OBJECT (overlay), "toasts");
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (toasts == NULL)
    {
      toasts = g_new0 (Toasts, 1);
      toasts->overlay = ADW_TOAST_OVERLAY (overlay);
      g_object_set_data_full (G_OBJECT (overlay), "toasts", toasts, toasts_free);
    }

  g_clear_object (&toasts->next);
  toasts->next = toast;
  if (toasts->timeout == 0)
    show_next_toast (toasts);
  return toast;
}

void
rv_widget_withdraw_toast (GtkWidget *widget, AdwToast *toast)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  Toasts *toasts = g_object_get_data (G_OBJECT (overlay), "toasts");

  if (toasts == NULL || toast == NULL)
    return;

  toasts->is_withdrawn |= toasts->shown == toast;
  if (toasts->next == toast)
    g_clear_object (&toasts->next);
  if (toasts->timeout == 0)
    show_next_toast (toasts);
}
