/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

G_BEGIN_DECLS

/* Whether a JPEG file can stand in a PDF as it is: it is whole, grey or in three colours, and coded
 * in a way that every PDF viewer knows. */
gboolean rv_jpeg_can_be_embedded (GBytes *file);

G_END_DECLS
