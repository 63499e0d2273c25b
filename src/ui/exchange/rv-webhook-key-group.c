/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-webhook-key-group.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "exchange/rv-webhook.h"
#include "store/rv-app-settings.h"
#include "ui/rv-toasts.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

struct _RvWebhookKeyGroup
{
  AdwPreferencesGroup parent_instance;

  char *path;
  char *url;
};

G_DEFINE_FINAL_TYPE (RvWebhookKeyGroup, rv_webhook_key_group, ADW_TYPE_PREFERENCES_GROUP)

static void
on_values_changed (RvWebhookKeyGroup *self, RvSettingValues *values)
{
  JsonObject *webhook =
      rv_json_object (rv_path_find (rv_setting_values_get_root (values), self->path), "webhook");

  rv_text_replace (&self->url, rv_json_string (webhook, "url"));
  gtk_widget_set_visible (GTK_WIDGET (self),
                          self->url != NULL &&
                              g_strcmp0 (rv_json_string (webhook, "key"), "keyring") == 0);
}

static gboolean
store_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  char **url_and_key = data;

  return rv_webhook_store_key (url_and_key[0], url_and_key[1], error);
}

static void
on_stored (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  gboolean is_stored = g_task_propagate_boolean (G_TASK (result), &error);

  if (gtk_widget_get_root (GTK_WIDGET (object)) != NULL)
    rv_widget_show_toast (GTK_WIDGET (object),
                          is_stored ? _ ("The key was saved in the keyring.") : error->message);
}

static void
on_applied (RvWebhookKeyGroup *self, GtkEditable *row)
{
  char *url_and_key[] = { self->url, (char *) gtk_editable_get_text (row), NULL };
  g_autoptr (GTask) task = g_task_new (self, NULL, on_stored, NULL);

  g_task_set_task_data (task, g_strdupv (url_and_key), (GDestroyNotify) g_strfreev);
  rv_worker_run_alone (NULL, task, store_in_thread);
}

static void
rv_webhook_key_group_finalize (GObject *object)
{
  g_free (RV_WEBHOOK_KEY_GROUP (object)->path);
  g_free (RV_WEBHOOK_KEY_GROUP (object)->url);

  G_OBJECT_CLASS (rv_webhook_key_group_parent_class)->finalize (object);
}

static void
rv_webhook_key_group_class_init (RvWebhookKeyGroupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_webhook_key_group_finalize;
}

static void
rv_webhook_key_group_init (RvWebhookKeyGroup *self)
{
  GtkWidget *row = g_object_new (ADW_TYPE_PASSWORD_ENTRY_ROW, "title",
                                 _ ("New key for this address"), "show-apply-button", TRUE, NULL);

  g_signal_connect_swapped (row, "apply", G_CALLBACK (on_applied), self);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), row);
  rv_configuring_bind (self, "sensitive");
}

GtkWidget *
rv_webhook_key_group_new (RvSettingValues *values, const char *path)
{
  RvWebhookKeyGroup *self = g_object_new (RV_TYPE_WEBHOOK_KEY_GROUP, NULL);

  self->path = g_strdup (path);
  g_signal_connect_object (values, "changed", G_CALLBACK (on_values_changed), self,
                           G_CONNECT_SWAPPED);
  on_values_changed (self, values);
  return GTK_WIDGET (self);
}
