/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Gives cents that are printed small and raised the size of their amount, and a decimal mark. */
void rv_raised_cents_lower (GArray *glyphs);

G_END_DECLS
