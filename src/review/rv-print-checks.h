/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* The second readings of one transaction. Each place is read once, and remembered in the project.
 */
typedef struct _RvPrintChecks RvPrintChecks;

RvPrintChecks *rv_print_checks_new (RvProject *project, gint64 id);
void rv_print_checks_free (RvPrintChecks *self);

/* As rv_print_ocr_check(), but @print is lent. */
gboolean rv_print_checks_check (RvPrintChecks *self, const RvDocument *document, const RvSpan *span,
                                const char **print, GError **error);

/* Reads what stands by the labels of critical fields, which a check will most likely ask for. */
void rv_print_checks_prepare (RvPrintChecks *self, const RvDocument *document,
                              RvEvidence *evidence);

gboolean rv_print_checks_save (RvPrintChecks *self, GError **error);

G_END_DECLS
