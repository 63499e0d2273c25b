/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-guide.h"

G_BEGIN_DECLS

/* How a guided model uses lessons and learns them. A topic is the title of a field, or of another
 * thing that a question is about. */

/* The few lessons on @topic that may apply to @document, the best first. */
GPtrArray *rv_guided_lessons_find (const RvGuide *guide, const RvDocument *document,
                                   const char *topic);

/* Reads @lessons into the text, with a call of read_lesson for each. */
void rv_guided_lessons_read (RvQuestion *question, GPtrArray *lessons);

/* Makes the call of @choice name the first of @lessons that recommends it, by having @words. A
 * small model cannot be asked that: it credits the page with what only a lesson told it. */
void rv_guided_lessons_name (JsonObject *choice, GPtrArray *lessons, const char *words);

/* Notes that taking @choice teaches @fact, which is likely to hold for the issuer's next document.
 * It must have no value that identifies this one. */
void rv_guided_lessons_note (JsonObject *choice, const RvDocument *document, const char *topic,
                             const char *fact);

/* Asks to write, update or delete a lesson, or to rewrite the overview. NULL if none is due. */
RvQuestion *rv_guided_lessons_ask (const RvGuide *guide);

G_END_DECLS
