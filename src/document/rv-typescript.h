/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* A page made of plain lines, as a typewriter would set them. */

RvDocumentText *rv_typescript_read (const char *const *lines);
GBytes *rv_typescript_draw_png (const char *const *lines);

G_END_DECLS
