/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "exchange/extractors/rv-einvoice.h"

G_BEGIN_DECLS

/* Reads and writes the files that hold a document's extracted values. */

#define RV_EXTRACTION_MAX_MEGABYTES 16

/* Reads an extraction file, another extractor's result or the XML of an e-invoice into a document
 * of one of the classes of @config. */
RvDocument *rv_extraction_read (GBytes *bytes, const RvConfig *config, GError **error);

/* For a format other than our own, @note gets its name and what the class had no place for. */
RvDocument *rv_extraction_read_with_note (GBytes *bytes, const RvConfig *config, char **note,
                                          GError **error);

/* Returns the values of @document in the form of an extraction file. */
JsonObject *rv_extraction_write (const RvDocument *document);

G_END_DECLS
