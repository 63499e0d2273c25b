/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "document/rv-document-text.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* The text of a document's pages is read once, when it is imported, and stored beside its file. */

/* It also verifies the PDF, since nothing may be approved on pages that cannot be shown. */
RvDocumentText *rv_stored_text_load (RvProject *project, const RvDocument *document,
                                     GError **error);

/* Projects of format 1 stored no text. Reading all their files could take hours, so a transaction
 * is migrated when its pages are first needed. That runs the page reader, so no batch may be open.
 */
gboolean rv_stored_text_is_missing (const RvTransaction *transaction);
gboolean rv_stored_text_migrate (RvProject *project, const RvTransaction *transaction,
                                 GError **error);

/* Replaces the outdated text of @document, which is one of @transaction's. It runs the page reader
 * too. */
gboolean rv_stored_text_renew (RvProject *project, const RvTransaction *transaction,
                               const RvDocument *document, GError **error);

G_END_DECLS
