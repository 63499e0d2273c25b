/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* A place in the text, before token @index of its caption, and the value that starts there. */
typedef struct
{
  const RvCaption *caption;
  guint index;
} RvCursor;

RvCursor rv_cursor_at_phrase (const RvLabelledText *labelled, const RvPhrase *phrase);
RvCursor rv_cursor_skip_fillers (RvCursor cursor);

/* These return NULL if there is none at @cursor. */
const RvToken *rv_cursor_get_token (RvCursor cursor);
const RvLabel *rv_cursor_get_label (RvCursor cursor);
const RvSpan *rv_cursor_read_amount (const RvLabelledText *labelled, RvCursor cursor);

/* After a @weak label, a date or an amount is not taken for a document's number. */
const RvSpan *rv_cursor_read_value (const RvLabelledText *labelled, RvCursor cursor, RvType type,
                                    gboolean weak);

G_END_DECLS
