/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/lessons/rv-lesson-tasks.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "store/rv-lessons.h"
#include "store/rv-queue.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

#define MAX_LINKS 20

#define STEP(data) rv_json_string (data, "step")
#define NAME(data) rv_json_string (data, "name")

static gboolean
has_step (JsonArray *steps, const char *id)
{
  for (guint i = 0; i < rv_json_length (steps); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (steps, i), "id"), id) == 0)
      return TRUE;
  return FALSE;
}

static void
add_steps (JsonArray *steps, const RvConfig *config)
{
  for (guint i = 0; config != NULL && i < config->steps->len; i++)
    {
      const RvStep *step = config->steps->pdata[i];
      JsonObject *object;

      if (step->type != RV_STEP_AGENT || has_step (steps, step->id))
        continue;

      object = rv_json_append_object (steps);
      json_object_set_string_member (object, "id", step->id);
      json_object_set_string_member (object, "title", step->title);
      json_object_set_string_member (object, "mode", rv_step_get_string (step, "lessons"));
    }
}

void
rv_transaction_link_write (JsonObject *link, RvProject *project, gint64 id)
{
  g_autoptr (RvQueueEntry) entry = rv_queue_get_entry (project, id, NULL);
  g_autofree char *name = entry != NULL ? rv_summary_format_name (entry->summary)
                                        : g_strdup_printf (_ ("Transaction %d"), (int) id);

  json_object_set_int_member (link, "id", id);
  json_object_set_string_member (link, "name", name);
}

static void
add_links (JsonObject *lesson, RvProject *project)
{
  JsonArray *ids = rv_json_array (lesson, "transactions");
  JsonArray *links = rv_json_add_array (lesson, "links");

  for (guint n = rv_json_length (ids); n > 0 && rv_json_length (links) < MAX_LINKS; n--)
    rv_transaction_link_write (rv_json_append_object (links), project,
                               json_array_get_int_element (ids, n - 1));
}

static gboolean
read_lessons (RvProject *project, JsonObject *data, GError **error)
{
  JsonObject *overview = rv_lessons_get (project, STEP (data), RV_LESSON_OVERVIEW, error);
  JsonArray *list;

  if (overview == NULL)
    return FALSE;
  json_object_set_string_member (overview, "name", RV_LESSON_OVERVIEW);
  json_object_set_object_member (data, "overview", overview);
  add_links (overview, project);

  if ((list = rv_lessons_list (project, STEP (data), error)) == NULL)
    return FALSE;
  json_object_set_array_member (data, "lessons", list);
  for (guint i = 0; i < rv_json_length (list); i++)
    add_links (rv_json_object_at (list, i), project);

  if ((list = rv_lessons_list_deleted (project, STEP (data), error)) == NULL)
    return FALSE;
  json_object_set_array_member (data, "deleted", list);
  return TRUE;
}

/* An error in reading the draft is ignored, so that the lessons are shown even while the draft has
 * problems. */
gboolean
rv_lesson_task_read (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_autoptr (RvConfig) draft = rv_project_get_draft (project, NULL);
  JsonArray *steps = rv_json_add_array (data, "steps");

  add_steps (steps, published);
  add_steps (steps, draft);
  if (published == NULL || rv_json_length (steps) == 0)
    return published != NULL;

  if (!has_step (steps, STEP (data)))
    json_object_set_string_member (data, "step",
                                   rv_json_string (rv_json_object_at (steps, 0), "id"));
  return read_lessons (project, data, error);
}

static gboolean
check_new_name (RvProject *project, JsonObject *data, GError **error)
{
  g_autofree char *name = rv_text_tidy (NAME (data));
  g_autoptr (JsonObject) duplicate = rv_lessons_get (project, STEP (data), name, NULL);

  if (*name == '\0')
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is empty."), _ ("Name"));
  return duplicate == NULL ||
         rv_fail (error, RV_ERROR_REFUSED, _ ("There is a lesson “%s” already."), name);
}

gboolean
rv_lesson_task_save (RvProject *project, JsonObject *data, GError **error)
{
  return rv_configuring_check (error) &&
         (!rv_json_boolean (data, "is_new", FALSE) || check_new_name (project, data, error)) &&
         rv_lessons_write (project, STEP (data), NAME (data), data,
                           &(RvLessonEditor){ rv_actor_person () }, error);
}

gboolean
rv_lesson_task_pin (RvProject *project, JsonObject *data, GError **error)
{
  return rv_configuring_check (error) &&
         rv_lessons_set_pinned (project, STEP (data), NAME (data), TRUE, error);
}

gboolean
rv_lesson_task_unpin (RvProject *project, JsonObject *data, GError **error)
{
  return rv_configuring_check (error) &&
         rv_lessons_set_pinned (project, STEP (data), NAME (data), FALSE, error);
}

gboolean
rv_lesson_task_restore_previous (RvProject *project, JsonObject *data, GError **error)
{
  RvActor person = rv_actor_person ();

  return rv_configuring_check (error) &&
         rv_lessons_restore_previous (project, STEP (data), NAME (data), &person, error);
}

gboolean
rv_lesson_task_delete (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (JsonObject) lesson = rv_lessons_get (project, STEP (data), NAME (data), error);

  json_object_set_int_member (data, "id", rv_json_int (lesson, "id", 0));
  return lesson != NULL && rv_configuring_check (error) &&
         rv_lessons_delete (project, STEP (data), NAME (data),
                            &(RvLessonEditor){ rv_actor_person () }, error);
}

gboolean
rv_lesson_task_restore (RvProject *project, JsonObject *data, GError **error)
{
  RvActor person = rv_actor_person ();

  return rv_configuring_check (error) &&
         rv_lessons_restore (project, rv_json_int (data, "id", 0), &person, error);
}
