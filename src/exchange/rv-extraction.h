/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* Reads an extraction file into a document of one of the classes of @config. */
RvDocument *rv_extraction_read (GBytes *bytes, const RvConfig *config, GError **error);

/* In any letter case and punctuation. NULL if it is missing or null. */
JsonNode *rv_extraction_find_member (JsonObject *object, const char *name);

/* The values of @document as such a file has them. */
JsonObject *rv_extraction_write (const RvDocument *document);

G_END_DECLS
