/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-recognition.h"

G_BEGIN_DECLS

/* Works out the widths and the gaps of a line's characters from where their middles are. */

/* In usual widths of a character. */
double rv_line_spacing_get_width (gunichar c);

/* The usual width of @characters, in pixels. @height is that of their line. */
double rv_line_spacing_find_pitch (GArray *characters, double height);

/* Adds the spaces and marks that the model has left out, and drops a space that it has put after a
 * decimal point. */
void rv_line_spacing_mend (GArray *characters, double height);

G_END_DECLS
