/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"
#include "ui/window/rv-sections.h"

G_BEGIN_DECLS

/* Fills @sections with those of the Knowledge view: Lessons, Memory and Catalogs. */
void rv_knowledge_sections_fill (RvSections *sections, RvProjectTasks *tasks, GSettings *settings);

/* Call these two only after rv_knowledge_sections_fill(). */
void rv_knowledge_sections_show_lessons (RvSections *sections, const char *step);
const char *rv_knowledge_sections_get_step (RvSections *sections);

gboolean rv_knowledge_sections_has_unsaved (RvSections *sections);

/* If the Catalogs section is on screen, imports @files as catalogs and returns TRUE. */
gboolean rv_knowledge_sections_drop (RvSections *sections, const GSList *files);

G_END_DECLS
