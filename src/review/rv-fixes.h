/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-change-request.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

#define RV_MAX_FIXES 9

/* A change that the pages suggest to a person, who takes it with one key. */
typedef struct
{
  RvChange change;
  RvMessage *title;
  RvMessage *detail; /* where it is from, and what it mends and breaks */
  RvPlace place;
  int merit;
} RvFix;

/* Arrays of RvFix, best first. They need the pages to have been read. */
GPtrArray *rv_fixes_for_issue (RvReview *review, const char *id);
GPtrArray *rv_fixes_for_value (RvReview *review, int document, const char *name);

G_END_DECLS
