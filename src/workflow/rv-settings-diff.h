/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* How a project's settings have changed, in words: objects with the "path" of what changed, its
 * "title" and a "text". */
JsonArray *rv_settings_diff_list (JsonObject *before, JsonObject *after);

G_END_DECLS
