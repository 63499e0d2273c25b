/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "pages/rv-evidence.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* The second readings of one transaction. Each place is read once, and remembered in the project.
 */
typedef struct _RvRereading RvRereading;

RvRereading *rv_rereading_new (RvProject *project, gint64 id);
void rv_rereading_free (RvRereading *self);

/* As rv_second_reading_check(), but @print is lent. */
gboolean rv_rereading_check (RvRereading *self, const RvDocument *document, const RvSpan *span,
                             const char **print, GError **error);

/* Reads what stands by the labels of critical fields, which a check will most likely ask for. */
void rv_rereading_prepare (RvRereading *self, const RvDocument *document, RvEvidence *evidence);

gboolean rv_rereading_save (RvRereading *self, GError **error);

G_END_DECLS
