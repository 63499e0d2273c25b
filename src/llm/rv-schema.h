/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A copy of a JSON Schema in the form that servers enforce on an answer: no object may have further
 * members. Without @keeps_bounds, the limits on lengths are only stated in the descriptions. */
JsonObject *rv_schema_make_strict (JsonObject *schema, gboolean keeps_bounds);

G_END_DECLS
