/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* An Agent Review that gets a second review has a card for its reviewer. */

/* Its settings, or NULL. */
JsonObject *rv_reviewer_card_get (const RvStep *step);

/* NULL if the card has only the instructions that it came with. */
const char *rv_reviewer_card_get_own_instructions (const RvConfig *config, const RvStep *step);

/* "off", "always" or "unsure": the step's own choice, or else the workflow's. */
const char *rv_reviewer_card_get_when (const RvConfig *config, const RvStep *step);

/* Adds or removes a card to match its step's setting, or the reverse, after @key was changed in a
 * project's @settings. */
void rv_reviewer_cards_follow (JsonObject *settings, const char *key);

gboolean rv_reviewer_card_is_missing (const RvConfig *config, const RvStep *step);

/* Whether each step that needs a card has one. */
gboolean rv_reviewer_cards_check (const RvConfig *config, GError **error);

G_END_DECLS
