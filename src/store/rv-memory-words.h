/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* An entry of Memory, in words for people. */

/* Its vendor, or that it is for all of them. */
const char *rv_memory_words_name_vendor (JsonObject *entry);

/* How it finds its field, or what it rules out. */
char *rv_memory_words_describe (JsonObject *entry);

G_END_DECLS
