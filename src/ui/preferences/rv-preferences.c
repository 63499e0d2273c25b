/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-preferences.h"

#include "ui/preferences/rv-models-page.h"
#include "ui/preferences/rv-workstation-page.h"
#include "ui/rv-compat.h"

static void
on_toast (GtkWidget *dialog, AdwToast *toast)
{
  rv_compat_preferences_add_toast (dialog, g_object_ref (toast));
}

GtkWidget *
rv_preferences_present (GtkWidget *parent, void (*models_changed) (gpointer receiver),
                        gpointer receiver)
{
  g_autoptr (RvModelStore) store = rv_model_store_new ();
  AdwPreferencesPage *page = rv_models_page_new (store);
  GtkWidget *dialog = rv_compat_show_preferences (parent, page);

  rv_compat_preferences_add_page (dialog, rv_workstation_page_new (store));
  g_signal_connect_object (page, "toast", G_CALLBACK (on_toast), dialog, G_CONNECT_SWAPPED);
  if (models_changed != NULL)
    g_signal_connect_object (store, "changed", G_CALLBACK (models_changed), receiver,
                             G_CONNECT_SWAPPED);
  return dialog;
}
