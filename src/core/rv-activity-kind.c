/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-activity-kind.h"

#include "core/rv-json.h"

static const char *const names[RV_N_ACTIVITY_KINDS + 1] = {
  "import",        "step",    "run",    "change", "decision", "audit",
  "second_review", "comment", "lesson", "claim",  "pause",    "failure",
  "hold",          "release", "rerun",  "export", "delivery", NULL
};

const char *
rv_activity_kind_to_string (RvActivityKind kind)
{
  return names[kind];
}

RvActivityKind
rv_activity_kind_read (JsonObject *entry)
{
  return rv_json_choice (entry, "kind", names);
}
