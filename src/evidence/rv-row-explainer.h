/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Looks for the reason why a row's amount is not its quantity times its unit price. It lasts until
 * a value or a row changes. */
typedef struct _RvRowExplainer RvRowExplainer;

RvRowExplainer *rv_row_explainer_new (const RvAssessor *assessor);
void rv_row_explainer_free (RvRowExplainer *self);

/* Whether a discount, a price per hundred, tax or a further figure of the printed row accounts for
 * the amount. */
gboolean rv_row_explainer_explains (RvRowExplainer *self, RvDocument *document, const RvRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvRowExplainer, rv_row_explainer_free)

G_END_DECLS
