/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-deletion.h"

G_BEGIN_DECLS

/* The stored files that transactions name: their id, the file's hash and its document's name. */
#define RV_STORED_FILES                                                                            \
  "SELECT t.id, m.value AS hash, d.value ->> 'file' AS file "                                      \
  "FROM transactions AS t, json_each(content, '$.documents') AS d, "                               \
  "json_each(d.value) AS m WHERE m.key IN ('sha256', 'reading', 'rendition') AND m.type = 'text'"

G_END_DECLS
