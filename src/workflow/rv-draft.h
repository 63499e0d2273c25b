/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* Edits of a project's settings, in place. Unlike rv_project_set_draft() they may leave problems,
 * for a person to mend with further edits. */

/* A step that chooses its own auditor settings starts from those of @workstation, if given. */
void rv_draft_set (JsonObject *settings, const char *key, JsonNode *value, JsonObject *workstation);

/* These return the path of what they added, whose name is made from its title. A step goes between
 * @after, which may be NULL, and the step that follows it. */
char *rv_draft_add (JsonObject *settings, const char *map, const char *title);
char *rv_draft_add_step (JsonObject *settings, const char *type, const char *after);

void rv_draft_remove (JsonObject *settings, const char *path);

/* As rv_config_survey(), with each problem as a sentence, and also those that only keep the draft
 * from being published. */
RvConfig *rv_draft_survey (JsonObject *settings, JsonObject *problems, gboolean *can_be_stored,
                           GError **error);

G_END_DECLS
