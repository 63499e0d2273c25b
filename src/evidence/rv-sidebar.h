/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-printed-rows.h"

G_BEGIN_DECLS

/* Whether @phrase stands in the margin to the left of @rows, which are RvPrintedRow. Some layouts
 * list a document's references there. */
gboolean rv_sidebar_has (GPtrArray *rows, const RvPhrase *phrase);

G_END_DECLS
