/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-message.h"
#include "core/rv-transaction.h"

G_BEGIN_DECLS

/* Why a transaction stops at Human Review. It is decided here alone, and stored for the reports. */
typedef enum
{
  RV_NEED_NONE,
  RV_NEED_PERSON_ONLY, /* an issue that only a person can settle */
  RV_NEED_FAILED,
  RV_NEED_HANDED_OVER,
  RV_NEED_ISSUES,
  RV_NEED_ALWAYS,
  RV_NEED_ALL_APPROVED,
  RV_NEED_CHANGED,
  RV_NEED_SPOT_CHECK,
  RV_NEED_TAKEN_OVER,
} RvNeed;

/* How a transaction has fared since a person last decided on it. */
typedef struct
{
  gboolean handed_over; /* an agent rejected it, sent it on or failed */
  gboolean failed;      /* one that did so failed */
  gboolean approved;    /* the last Agent Review that decided accepted it */
  gboolean changed;     /* an agent changed it */
  gboolean reviewed;    /* the last decision was a person's */
  int n_visits;
} RvRouteHistory;

/* Whether the setting "When is review required?" of its present step asks for a review. */
gboolean rv_need_review (const RvTransaction *transaction);

/* For a transaction at Human Review that the workflow brought there, or that a person took over. */
RvNeed rv_need_find (const RvTransaction *transaction, const RvRouteHistory *route);
RvNeed rv_need_find_taken_over (const RvTransaction *transaction, const RvRouteHistory *route);

/* The first is its key among the reasons in a report. */
const char *rv_need_to_string (RvNeed need);
RvMessage *rv_need_to_message (RvNeed need);

G_END_DECLS
