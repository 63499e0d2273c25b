/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"

G_BEGIN_DECLS

/* Gives @document another class. Fields, tables and columns of the same name keep their values. The
 * other values are kept as the document's unmapped values, and come back when it gets a class that
 * has a place for them. */
void rv_reclass (RvDocument *document, const RvClass *klass);

G_END_DECLS
