/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-comparison.h"

G_BEGIN_DECLS

/* Adds a row to the document for each item that its pages print. */
void rv_table_filling_fill (const RvComparison *comparison);

G_END_DECLS
