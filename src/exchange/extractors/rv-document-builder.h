/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"

G_BEGIN_DECLS

/* Steps of building a document that the readers of all formats share. */

/* Returns the field, table or class among @items that is called @given, ignoring letter case and
 * punctuation. */
gpointer rv_document_builder_find_named (GPtrArray *items, const char *given);

/* A blank @text leaves @value empty. @is_exact says that it has a dot for a decimal mark and no
 * grouping, as numbers have in JSON and XML. */
gboolean rv_document_builder_set_text (RvValue *value, const RvField *field, const char *text,
                                       gboolean is_exact, GError **error);

/* Takes @row, and drops it if it is empty. */
gboolean rv_document_builder_add_row (RvDocument *document, RvRow *row, GError **error);
gboolean rv_document_builder_check_rows (guint n_rows, GError **error);

/* Numbers the rows and normalizes the values. Call it last, so that a file that is refused does not
 * wait for this work. */
void rv_document_builder_finish (RvDocument *document);

G_END_DECLS
