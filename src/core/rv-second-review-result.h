/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"
#include "core/rv-verdict.h"

G_BEGIN_DECLS

typedef enum
{
  RV_ROUND_VERDICT_NONE, /* the reviewer gave no result that counts */
  RV_ROUND_VERDICT_APPROVE,
  RV_ROUND_VERDICT_SEND_BACK,
} RvRoundVerdict;

/* Words that the reviewer quoted, as they were found on a page. */
typedef struct
{
  char *words;
  int document;
  RvPlace place;
} RvQuote;

/* The second review of one version of a decision. */
typedef struct
{
  char *comment; /* of that version */
  RvRoundVerdict verdict;
  char *reason;        /* NULL without a verdict */
  GPtrArray *evidence; /* of RvQuote; empty without a verdict */
  char *problem;       /* nullable: why there is no verdict */
  JsonObject *run;     /* nullable: the reviewer's transcript */
} RvReviewRound;

typedef struct
{
  RvReviewStatus status;
  char *title;       /* of the reviewer card */
  GPtrArray *rounds; /* of RvReviewRound, oldest first */
  int attempt;       /* the version of the decision that the last round judged, or 0 */
} RvSecondReview;

/* From the member "verdict" of @object. */
RvRoundVerdict rv_round_verdict_read (JsonObject *object);

RvQuote *rv_quote_new (const char *words, int document, RvPlace place);

/* An empty array of RvQuote. */
GPtrArray *rv_quotes_new (void);

RvReviewRound *rv_review_round_new (void);
void rv_review_round_free (RvReviewRound *self);
RvReviewRound *rv_review_round_from_json (JsonObject *object);
JsonObject *rv_review_round_to_json (const RvReviewRound *self);

RvSecondReview *rv_second_review_new (const char *title);
void rv_second_review_free (RvSecondReview *self);
RvSecondReview *rv_second_review_from_json (JsonObject *object);
JsonObject *rv_second_review_to_json (const RvSecondReview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReviewRound, rv_review_round_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvSecondReview, rv_second_review_free)

G_END_DECLS
