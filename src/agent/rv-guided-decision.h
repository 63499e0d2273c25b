/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-guide.h"

G_BEGIN_DECLS

/* The end of a guided review: the action if there is a choice, a lesson if one is due, and the
 * comment, with which the decision is made. */
RvQuestion *rv_guided_decision_ask (const RvGuide *guide, GError **error);

G_END_DECLS
