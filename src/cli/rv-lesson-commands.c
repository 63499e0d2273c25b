/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "agent/rv-assistant.h"
#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "store/rv-lessons.h"
#include "store/rv-memory-words.h"
#include "store/rv-memory.h"

/* Returns the step that was named, or else the only Agent Review step. The invocation owns the
 * string. */
static const char *
find_step (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (invocation->project, error);
  g_autoptr (RvConfig) published =
      draft != NULL ? rv_project_get_config (invocation->project, 0, error) : NULL;
  const char *found = NULL;

  for (guint i = 0; published != NULL && i < draft->steps->len + published->steps->len; i++)
    {
      const RvStep *step = i < draft->steps->len ? draft->steps->pdata[i]
                                                 : published->steps->pdata[i - draft->steps->len];

      if (step->type != RV_STEP_AGENT ||
          (invocation->step != NULL && !g_str_equal (step->id, invocation->step)))
        continue;
      if (found != NULL && !g_str_equal (found, step->id))
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("This command needs %s."),
                       "--step");
          return NULL;
        }
      found = step->id;
    }

  if (published != NULL && found == NULL)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_NOT_FOUND,
                         _ ("There is no such Agent Review step."));
  rv_text_replace (&invocation->step, found);
  return invocation->step;
}

gboolean
rv_command_lessons_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) lessons =
      invocation->step == NULL || find_step (invocation, error) != NULL
          ? (invocation->deleted ? rv_lessons_list_deleted
                                 : rv_lessons_list) (invocation->project, invocation->step, error)
          : NULL;

  if (lessons != NULL && invocation->json)
    rv_output_array (lessons);

  for (guint i = 0; !invocation->json && i < rv_json_length (lessons); i++)
    {
      JsonObject *lesson = rv_json_object_at (lessons, i);

      /* Translators: a step, a topic, a lesson's name, its counts, and perhaps two marks */
      rv_output_line (_ ("%s / %s / %s: used %d, helped %d%s%s"), rv_json_string (lesson, "step"),
                      rv_json_string (lesson, "topic"), rv_json_string (lesson, "name"),
                      (int) rv_json_int (lesson, "used", 0),
                      (int) rv_json_int (lesson, "helped", 0),
                      /* Translators: a mark after the counts of a lesson */
                      rv_json_boolean (lesson, "pinned", FALSE) ? _ (", pinned") : "",
                      /* Translators: a mark after the counts of a lesson */
                      rv_json_boolean (lesson, "never_helped", FALSE) ? _ (", never helped") : "");
      rv_output_line ("    %s", rv_json_string (lesson, "line"));
    }
  return lessons != NULL;
}

static gboolean
show (RvInvocation *invocation, const char *name, GError **error)
{
  g_autoptr (JsonObject) lesson =
      find_step (invocation, error) != NULL
          ? rv_lessons_get (invocation->project, invocation->step, name, error)
          : NULL;

  if (lesson == NULL)
    return FALSE;
  if (invocation->json)
    {
      rv_output_object (lesson);
      return TRUE;
    }

  for (const RvLessonPart *part = rv_lesson_parts (); part->name != NULL; part++)
    if (!rv_text_is_blank (rv_json_string (lesson, part->name)))
      rv_output_line (_ ("%s: %s"), _ (part->title), rv_json_string (lesson, part->name));
  if (rv_json_string (lesson, "author") != NULL)
    /* Translators: an author, and a date with its time */
    rv_output_line (_ ("Last changed by %s at %s"), rv_json_string (lesson, "author"),
                    rv_json_string (lesson, "at"));
  return TRUE;
}

gboolean
rv_command_lessons_show (RvInvocation *invocation, GError **error)
{
  return show (invocation, invocation->operands[0], error);
}

static gboolean
save (RvInvocation *invocation, const char *name, GError **error)
{
  g_autoptr (JsonObject) parts = json_object_new ();

  rv_json_put_string (parts, "topic", invocation->topic);
  rv_json_put_string (parts, "line", invocation->line);
  rv_json_put_string (parts, "text", invocation->text);
  rv_json_put_string (parts, "applies_to", invocation->applies_to);
  rv_json_put_string (parts, "outcome", invocation->outcome);
  rv_json_put_string (parts, "recommended_change", invocation->recommended_change);
  return rv_lessons_write (invocation->project, invocation->step, name, parts,
                           &(RvLessonEditor){ rv_actor_person () }, error);
}

gboolean
rv_command_lessons_add (RvInvocation *invocation, GError **error)
{
  const char *name = invocation->operands[0];
  g_autoptr (JsonObject) duplicate = NULL;

  if (find_step (invocation, error) == NULL)
    return FALSE;
  if (rv_text_is_blank (name))
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is empty."), _ ("Name"));

  duplicate = rv_lessons_get (invocation->project, invocation->step, name, NULL);
  return duplicate == NULL
             ? save (invocation, name, error)
             : rv_fail (error, RV_ERROR_REFUSED, _ ("There is a lesson “%s” already."), name);
}

gboolean
rv_command_lessons_edit (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonObject) lesson =
      find_step (invocation, error) != NULL
          ? rv_lessons_get (invocation->project, invocation->step, invocation->operands[0], error)
          : NULL;

  return lesson != NULL && save (invocation, invocation->operands[0], error);
}

gboolean
rv_command_lessons_overview (RvInvocation *invocation, GError **error)
{
  if (invocation->text == NULL)
    return show (invocation, RV_LESSON_OVERVIEW, error);
  return rv_configuring_check (error) && find_step (invocation, error) != NULL &&
         save (invocation, RV_LESSON_OVERVIEW, error);
}

gboolean
rv_command_lessons_pin (RvInvocation *invocation, GError **error)
{
  return find_step (invocation, error) != NULL &&
         rv_lessons_set_pinned (invocation->project, invocation->step, invocation->operands[0],
                                TRUE, error);
}

gboolean
rv_command_lessons_unpin (RvInvocation *invocation, GError **error)
{
  return find_step (invocation, error) != NULL &&
         rv_lessons_set_pinned (invocation->project, invocation->step, invocation->operands[0],
                                FALSE, error);
}

gboolean
rv_command_lessons_delete (RvInvocation *invocation, GError **error)
{
  return find_step (invocation, error) != NULL &&
         rv_lessons_delete (invocation->project, invocation->step, invocation->operands[0],
                            &(RvLessonEditor){ rv_actor_person () }, error);
}

gboolean
rv_command_lessons_restore (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) deleted =
      find_step (invocation, error) != NULL
          ? rv_lessons_list_deleted (invocation->project, invocation->step, error)
          : NULL;
  RvActor person = rv_actor_person ();

  for (guint i = 0; i < rv_json_length (deleted); i++)
    if (g_ascii_strcasecmp (rv_json_string (rv_json_object_at (deleted, i), "name"),
                            invocation->operands[0]) == 0)
      return rv_lessons_restore (invocation->project,
                                 rv_json_int (rv_json_object_at (deleted, i), "id", 0), &person,
                                 error);

  return deleted != NULL &&
         rv_fail (error, RV_ERROR_NOT_FOUND, _ ("That lesson is not among the deleted."));
}

gboolean
rv_command_lessons_restore_previous (RvInvocation *invocation, GError **error)
{
  const char *name = invocation->operands[0] != NULL ? invocation->operands[0] : RV_LESSON_OVERVIEW;
  RvActor person = rv_actor_person ();

  return find_step (invocation, error) != NULL &&
         rv_lessons_restore_previous (invocation->project, invocation->step, name, &person, error);
}

gboolean
rv_command_memory_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) entries = rv_memory_list (invocation->project, error);

  if (entries != NULL && invocation->json)
    rv_output_array (entries);

  for (guint i = 0; !invocation->json && i < rv_json_length (entries); i++)
    {
      JsonObject *entry = rv_json_object_at (entries, i);
      g_autofree char *description = rv_memory_words_describe (entry);

      rv_output_line ("%4d  %s, %s: %s", (int) rv_json_int (entry, "id", 0),
                      rv_memory_words_name_vendor (entry), rv_json_string (entry, "title"),
                      description);
    }
  return entries != NULL;
}

gboolean
rv_command_memory_forget (RvInvocation *invocation, GError **error)
{
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error) &&
         rv_memory_forget (invocation->project, id, error);
}

static void
print_proposal (JsonObject *proposal)
{
  g_autofree char *old = rv_json_member (proposal, "old") != NULL
                             ? rv_json_print (rv_json_member (proposal, "old"), FALSE)
                             : NULL;
  g_autofree char *new = rv_json_print (rv_json_member (proposal, "new"), FALSE);

  rv_output_line (_ ("%s: %s"), rv_json_string (proposal, "key"),
                  rv_json_string (proposal, "reason"));
  if (old != NULL)
    rv_output_line ("- %s", old);
  rv_output_line ("+ %s", new);
}

gboolean
rv_command_ask (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvAssistant) assistant = rv_assistant_new ();
  g_autoptr (JsonObject) answer =
      rv_assistant_ask (assistant, invocation->project, invocation->operands[0], NULL, NULL, error);
  JsonArray *proposals = rv_json_array (answer, "proposals");

  if (answer == NULL)
    return FALSE;

  if (invocation->json)
    rv_output_object (answer);
  else
    rv_output_line ("%s", rv_json_string (answer, "text"));
  for (guint i = 0; !invocation->json && i < rv_json_length (proposals); i++)
    print_proposal (rv_json_object_at (proposals, i));

  return !invocation->apply || rv_assistant_apply (invocation->project, proposals, error);
}
