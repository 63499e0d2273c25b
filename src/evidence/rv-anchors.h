/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-values.h"

G_BEGIN_DECLS

/* Decides which values belong to which field, by weighing all the labels of a document. An anchor
 * is a value together with its label; see RvAnchor. */
typedef struct _RvAnchors RvAnchors;

RvAnchors *rv_anchors_new (const RvLabelledText *labelled, const gboolean *taken_lines);
void rv_anchors_free (RvAnchors *self);

/* These return anchors that @self owns: the ones that count for @field, and all of them. */
GPtrArray *rv_anchors_get (const RvAnchors *self, const RvField *field);
GArray *rv_anchors_get_all (const RvAnchors *self);

/* The anchor that has @span for something other than @except, which is nullable. NULL if there is
 * none, or if @except has it too. */
const RvAnchor *rv_anchors_find_owner (const RvAnchors *self, const RvSpan *span,
                                       const RvField *except);

G_END_DECLS
