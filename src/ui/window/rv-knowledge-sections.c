/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-knowledge-sections.h"

#include "ui/catalogs/rv-catalogs-view.h"
#include "ui/lessons/rv-lessons-view.h"
#include "ui/lessons/rv-memory-view.h"

#include <glib/gi18n.h>

static RvLessonsView *
get_lessons (RvSections *sections)
{
  return RV_LESSONS_VIEW (rv_sections_get (sections, "lessons"));
}

void
rv_knowledge_sections_fill (RvSections *sections, RvProjectTasks *tasks, GSettings *settings)
{
  GtkWidget *lessons = rv_lessons_view_new (tasks, settings);
  GtkWidget *memory = rv_memory_view_new (tasks);
  GtkWidget *catalogs = rv_catalogs_view_new (tasks);

  rv_sections_add (sections, "lessons", _ ("Lessons"), lessons,
                   rv_lessons_view_get_tools (RV_LESSONS_VIEW (lessons)));
  rv_sections_add (sections, "memory", _ ("Memory"), memory,
                   rv_memory_view_get_tools (RV_MEMORY_VIEW (memory)));
  rv_sections_add (sections, "catalogs", _ ("Catalogs"), catalogs,
                   rv_catalogs_view_get_tools (RV_CATALOGS_VIEW (catalogs)));
}

void
rv_knowledge_sections_show_lessons (RvSections *sections, const char *step)
{
  rv_lessons_view_show_step (get_lessons (sections), step);
  rv_sections_show (sections, "lessons");
}

const char *
rv_knowledge_sections_get_step (RvSections *sections)
{
  return rv_lessons_view_get_step (get_lessons (sections));
}

gboolean
rv_knowledge_sections_has_unsaved (RvSections *sections)
{
  return !rv_sections_is_empty (sections) && rv_lessons_view_has_unsaved (get_lessons (sections));
}

gboolean
rv_knowledge_sections_drop (RvSections *sections, const GSList *files)
{
  GtkWidget *catalogs = rv_sections_get (sections, "catalogs");

  if (catalogs == NULL || !gtk_widget_get_mapped (catalogs))
    return FALSE;

  for (; files != NULL; files = files->next)
    rv_catalogs_view_import (RV_CATALOGS_VIEW (catalogs), files->data);
  return TRUE;
}
