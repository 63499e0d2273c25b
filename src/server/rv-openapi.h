/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The review API as OpenAPI 3.1, from the table of tools. */
JsonObject *rv_openapi_describe (void);

G_END_DECLS
