/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* Which values belong to which field, once all the labels of a document are weighed. */
typedef struct _RvAnchors RvAnchors;

RvAnchors *rv_anchors_new (const RvLabelledText *labelled, const gboolean *taken_lines);
void rv_anchors_free (RvAnchors *self);

/* Arrays of RvAnchor, which @self owns: those that hold for a field, and every labelled value. */
GPtrArray *rv_anchors_get (const RvAnchors *self, const RvField *field);
GArray *rv_anchors_get_all (const RvAnchors *self);

G_END_DECLS
