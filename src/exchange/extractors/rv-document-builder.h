/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"

G_BEGIN_DECLS

/* What the readers of all formats do alike. */

/* Of fields, tables or classes, the one that @given names in any letter case and punctuation. */
gpointer rv_document_builder_find_named (GPtrArray *items, const char *given);

/* A blank @text leaves @value empty. @is_exact says that it has a dot for a decimal mark and no
 * grouping, as numbers have in JSON and XML. */
gboolean rv_document_builder_set_text (RvValue *value, const RvField *field, const char *text,
                                       gboolean is_exact, GError **error);

/* Takes @row, and drops it if it is empty. */
gboolean rv_document_builder_add_row (RvDocument *document, RvRow *row, GError **error);
gboolean rv_document_builder_check_rows (guint n_rows, GError **error);

/* Numbers the rows and reads the texts. It comes last, so that a refusal need not wait for it. */
void rv_document_builder_finish (RvDocument *document);

G_END_DECLS
