/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The result of rv_report_read() as one table. */
char *rv_report_write_csv (JsonObject *report);

G_END_DECLS
