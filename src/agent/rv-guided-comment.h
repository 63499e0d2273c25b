/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-guide.h"

G_BEGIN_DECLS

/* Asks for the comment, and decides for @action with those of its sentences that the record bears
 * out. @for_person is nullable: the title of a field that a person is to check. */
RvQuestion *rv_guided_comment_ask (const RvGuide *guide, const RvAction *action,
                                   const char *for_person, GError **error);

G_END_DECLS
