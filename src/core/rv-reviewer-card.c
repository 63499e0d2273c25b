/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-reviewer-card.h"

#include <glib/gi18n.h>

#include "core/rv-comment-language.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define USUAL_INSTRUCTIONS                                                                         \
  N_ ("Check that every change matches the page and that the decision follows from the findings.")

JsonObject *
rv_reviewer_card_get (const RvStep *step)
{
  return rv_json_node_object (rv_json_lookup (step->settings, "second_review.card"));
}

static const char *
find_when (JsonObject *project, JsonObject *step)
{
  const char *own = rv_json_string (rv_json_object (step, "second_review"), "when");

  if (own != NULL && !g_str_equal (own, "inherit"))
    return own;
  return rv_json_string (rv_json_object (project, "second_review"), "when");
}

const char *
rv_reviewer_card_get_when (const RvConfig *config, const RvStep *step)
{
  return find_when (config->settings, step->settings);
}

static void
add_card (JsonObject *review, const char *id, JsonObject *step)
{
  const char *title = rv_json_string (step, "title");
  /* Translators: the title of a reviewer's card, with the name of the step that it reviews */
  g_autofree char *text = g_strdup_printf (_ ("Reviews %s"), rv_text_is_blank (title) ? id : title);
  JsonObject *card = rv_json_add_object (review, "card");

  json_object_set_string_member (card, "title", text);
  json_object_set_string_member (card, "instructions", _ (USUAL_INSTRUCTIONS));
}

const char *
rv_reviewer_card_get_own_instructions (const RvConfig *config, const RvStep *step)
{
  const char *text = rv_json_string (rv_reviewer_card_get (step), "instructions");
  const char *usual[] = { USUAL_INSTRUCTIONS, _ (USUAL_INSTRUCTIONS),
                          rv_comment_gettext (config, USUAL_INSTRUCTIONS), NULL };

  return text != NULL && !g_strv_contains (usual, text) ? text : NULL;
}

void
rv_reviewer_cards_follow (JsonObject *settings, const char *key)
{
  g_auto (GStrv) parts = g_strsplit (key, ".", 3);
  JsonObject *step = g_strv_length (parts) >= 2 && g_str_equal (parts[0], "steps")
                         ? rv_json_object (rv_json_object (settings, "steps"), parts[1])
                         : NULL;
  JsonObject *review = rv_json_object (step, "second_review");
  gboolean has_card = rv_json_object (review, "card") != NULL;
  gboolean is_off = g_strcmp0 (find_when (settings, step), "off") == 0;

  if (review == NULL || (parts[2] != NULL && !g_str_has_prefix (parts[2], "second_review")))
    return;

  if (parts[2] != NULL && g_str_has_prefix (parts[2], "second_review.card"))
    {
      if (has_card == is_off)
        json_object_set_string_member (review, "when", has_card ? "always" : "off");
    }
  else if (is_off)
    json_object_set_null_member (review, "card");
  else if (!has_card)
    add_card (review, parts[1], step);
}

gboolean
rv_reviewer_card_is_missing (const RvConfig *config, const RvStep *step)
{
  return step->type == RV_STEP_AGENT && rv_reviewer_card_get (step) == NULL &&
         !g_str_equal (rv_reviewer_card_get_when (config, step), "off");
}

gboolean
rv_reviewer_cards_check (const RvConfig *config, GError **error)
{
  for (guint i = 0; i < config->steps->len; i++)
    {
      const RvStep *step = config->steps->pdata[i];

      if (rv_reviewer_card_is_missing (config, step))
        return rv_fail (
            error, RV_ERROR_INVALID,
            _ ("The step “%s” (%s) needs a second review, but has no reviewer card. Set its “Needs review before it counts” (second_review.when)."),
            step->title, step->id);
    }
  return TRUE;
}
