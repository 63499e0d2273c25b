/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-guide.h"

G_BEGIN_DECLS

/* How a guided model uses lessons and learns them. A topic is the title of a field, or of another
 * thing that a question is about. */

/* The few lessons on @topic that may apply to @document, the best first. */
GPtrArray *rv_guided_lessons_find (const RvGuide *guide, const RvDocument *document,
                                   const char *topic);

/* Reads @lessons into @question, before its choices are added. The model then says which it
 * followed, and the call of its choice names that one. */
void rv_guided_lessons_show (RvQuestion *question, GPtrArray *lessons);

/* The same for a question whose answer makes no finding. */
void rv_guided_lessons_read (RvQuestion *question, GPtrArray *lessons);

/* Notes that taking @choice teaches @fact, which is likely to hold for the issuer's next document.
 * It must have no value that identifies this one. */
void rv_guided_lessons_note (JsonObject *choice, const RvDocument *document, const char *topic,
                             const char *fact);

/* Asks to write, update or delete a lesson, or to rewrite the overview. NULL if none is due. */
RvQuestion *rv_guided_lessons_ask (const RvGuide *guide);

G_END_DECLS
