/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-guide.h"

G_BEGIN_DECLS

/* The questions of a guided review that need a catalog. The app searches, and the model judges the
 * rows. */

/* Which row has the value of a field of @issue, or what to search for. NULL if no catalog of the
 * step can help. */
RvQuestion *rv_guided_catalog_ask (const RvGuide *guide, const RvIssue *issue);

/* FALSE if @field comes from a catalog of the step that lacks @value. A page may print a row's name
 * where the field wants its code. */
gboolean rv_guided_catalog_admits (const RvGuide *guide, const RvField *field, const char *value);

/* If the rule of @issue asks a catalog of the step, this searches that for the value of @slot, and
 * adds the nearest rows to the text. */
void rv_guided_catalog_quote (const RvGuide *guide, RvQuestion *question, const RvIssue *issue,
                              const RvSlot *slot);

G_END_DECLS
