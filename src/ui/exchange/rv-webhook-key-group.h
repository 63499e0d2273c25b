/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A group that stores in the keyring the key for the webhook of the Export step at @path. It is
 * hidden unless the step takes its key from the keyring. */
#define RV_TYPE_WEBHOOK_KEY_GROUP (rv_webhook_key_group_get_type ())
G_DECLARE_FINAL_TYPE (RvWebhookKeyGroup, rv_webhook_key_group, RV, WEBHOOK_KEY_GROUP,
                      AdwPreferencesGroup)

GtkWidget *rv_webhook_key_group_new (RvSettingValues *values, const char *path);

G_END_DECLS
