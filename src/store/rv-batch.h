/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A database transaction, which is rolled back when it goes out of scope uncommitted. One that
 * begins inside another is part of it. rv_project_begin() starts one. */
typedef struct _RvBatch RvBatch;

gboolean rv_batch_commit (RvBatch *self, GError **error);
void rv_batch_free (RvBatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvBatch, rv_batch_free)

G_END_DECLS
