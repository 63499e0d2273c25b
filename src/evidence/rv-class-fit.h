/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* The class whose labels the pages of @document have most. @is_guess is set if another class fits
 * nearly as well. */
const RvClass *rv_class_fit_find_best (const RvAssessor *assessor, const RvDocument *document,
                                       gboolean *is_guess);

/* Whether the pages leave no doubt that @document has its present class, and not @former. */
gboolean rv_class_fit_bears_out (const RvAssessor *assessor, const RvDocument *document,
                                 const RvClass *former);

G_END_DECLS
