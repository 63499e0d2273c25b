/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-scan.h"

G_BEGIN_DECLS

/* The Gregorian year that @text stands for, which is four digits, two digits, or an era with its
 * year, as in "令和8". 0 if it stands for none that a document could have. */
int rv_years_read (const char *text, RvConventions conventions);

G_END_DECLS
