/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-conversation.h"

G_BEGIN_DECLS

/* What the questions of a guided review are written from. It is made anew for each turn. */
typedef struct
{
  RvReview *review;
  RvTransaction *transaction;
  JsonArray *messages;   /* of the run so far */
  JsonArray *lessons;    /* of the step; none if they are off */
  JsonObject *overview;  /* NULL if lessons are off */
  gboolean is_qualified; /* the model may choose where nothing but its judgement tells */
  gboolean is_hurried;   /* the run is near a limit, so the model is asked only to decide */
} RvGuide;

gboolean rv_guide_init (RvGuide *self, const RvConversation *conversation, GError **error);
void rv_guide_clear (RvGuide *self);

/* These start the text with what is the same in all questions of the step, so that servers reuse
 * their cache. */
RvQuestion *rv_guide_open_question (const RvGuide *self, const char *key, const char *title);
void rv_guide_write_opening (const RvGuide *self, GString *text);

/* NULL for 0, which stands for the whole transaction. */
RvDocument *rv_guide_get_document (const RvGuide *self, int number);
gboolean rv_guide_find_slot (const RvGuide *self, const RvIssue *issue, guint index, RvSlot *slot);

/* These keep a text from a document on one line, and short. */
char *rv_guide_shorten (const char *text);
void rv_guide_write_issue (const RvGuide *self, GString *text, const RvIssue *issue);
void rv_guide_write_field (GString *text, const RvField *field);
void rv_guide_write_values (GString *text, const RvDocument *document);

JsonObject *rv_guide_add_finding (RvQuestion *question, const char *choice, const char *meaning,
                                  const RvIssue *issue, RvFindingOutcome outcome,
                                  const char *reason);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvGuide, rv_guide_clear)

G_END_DECLS
