/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-question.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* The request of a blind reading, for a real document and for one of the exam alike. */

#define RV_BLIND_QUESTION_PROMPT "blind-reading"

/* Returns the PNG of a page, or NULL. */
typedef GBytes *(*RvDrawPageFunc) (int page, gpointer user_data);

typedef struct
{
  RvEvidence *evidence;
  GPtrArray *fields; /* of RvField */
  /* The model gets pictures and no text, so that it cannot just repeat what OCR has read. */
  gboolean from_pictures;
  RvDrawPageFunc draw_page;
  gpointer user_data;
} RvBlindSubject;

/* Its answer is the argument "values" of submit_reading. */
RvQuestion *rv_blind_question_new (const RvBlindSubject *subject, const RvModel *model);

G_END_DECLS
