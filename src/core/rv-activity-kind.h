/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What an entry of the Activity Log is about. */
typedef enum
{
  RV_ACTIVITY_IMPORT,
  RV_ACTIVITY_STEP,
  RV_ACTIVITY_RUN,
  RV_ACTIVITY_CHANGE,
  RV_ACTIVITY_DECISION,
  RV_ACTIVITY_AUDIT,
  RV_ACTIVITY_SECOND_REVIEW,
  RV_ACTIVITY_COMMENT,
  RV_ACTIVITY_LESSON,
  RV_ACTIVITY_CLAIM,
  RV_ACTIVITY_PAUSE,
  RV_ACTIVITY_FAILURE,
  RV_ACTIVITY_HOLD,
  RV_ACTIVITY_RELEASE,
  RV_ACTIVITY_RERUN,
  RV_ACTIVITY_EXPORT,
  RV_ACTIVITY_DELIVERY,
  RV_N_ACTIVITY_KINDS,
} RvActivityKind;

const char *rv_activity_kind_to_string (RvActivityKind kind);

/* From the "kind" of an entry. */
RvActivityKind rv_activity_kind_read (JsonObject *entry);

G_END_DECLS
