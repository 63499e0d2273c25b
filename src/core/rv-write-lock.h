/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Tells whether this thread keeps others from writing to a project. Slow work, such as OCR or a
 * call of a model, asserts that it does not. */

void rv_write_lock_note_taken (void);
void rv_write_lock_note_released (void);
gboolean rv_write_lock_is_held (void);

G_END_DECLS
