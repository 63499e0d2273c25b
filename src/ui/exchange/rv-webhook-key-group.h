/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-setting-values.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* Takes the key for the webhook of the Export step at @path into the keyring. It hides unless the
 * step looks for it there. */
#define RV_TYPE_WEBHOOK_KEY_GROUP (rv_webhook_key_group_get_type ())
G_DECLARE_FINAL_TYPE (RvWebhookKeyGroup, rv_webhook_key_group, RV, WEBHOOK_KEY_GROUP,
                      AdwPreferencesGroup)

GtkWidget *rv_webhook_key_group_new (RvSettingValues *values, const char *path);

G_END_DECLS
