/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"
#include "ui/window/rv-sections.h"

G_BEGIN_DECLS

/* The Knowledge view: Lessons, Memory and Catalogs. */
void rv_knowledge_sections_fill (RvSections *sections, RvProjectTasks *tasks, GSettings *settings);

/* These two need the sections to be filled. */
void rv_knowledge_sections_show_lessons (RvSections *sections, const char *step);
const char *rv_knowledge_sections_get_step (RvSections *sections);

gboolean rv_knowledge_sections_has_unsaved (RvSections *sections);

/* Imports @files as catalogs if those are on screen, and returns whether they are. */
gboolean rv_knowledge_sections_drop (RvSections *sections, const GSList *files);

G_END_DECLS
