/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* The exported transactions, as the text of a JSON array. */
char *rv_export_json (RvProject *project, GError **error);

G_END_DECLS
