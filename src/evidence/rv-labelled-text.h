/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labels.h"

G_BEGIN_DECLS

/* The visible text of a document, read for the fields of one class. */
typedef struct
{
  const RvClass *klass;
  const RvLayout *layout;
  RvSpans *spans;
  GPtrArray *captions; /* an RvCaption for each phrase */
  JsonArray *hints;    /* nullable; see rv-hints.h */
  const RvWording *wording;
  GPtrArray *rows; /* the RvPrintedRow of the class's first table, once they are read */
} RvLabelledText;

G_END_DECLS
