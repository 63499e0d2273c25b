/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

gboolean rv_findings_record (RvReview *review, const char *issue, const char *outcome,
                             const char *reason, JsonArray *lessons, char **message,
                             GError **error);
JsonArray *rv_findings_collect (RvReview *review, RvSource decider, GError **error);

G_END_DECLS
