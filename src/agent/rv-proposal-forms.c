/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-proposal-forms.h"

#include <glib/gi18n.h>

#include "core/rv-catalog-column.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_VALUE 240
#define MAX_TITLE 60
#define MAX_REASON 160

#define FIELD RV_PROPOSAL_TARGET_FIELD
#define STEP RV_PROPOSAL_TARGET_STEP

/* clang-format off */
static const RvProposalForm forms[] = {
  { "look up", "They ask how a field, a rule or a step is set.", FIELD | RV_PROPOSAL_TARGET_RULE | STEP },
  { "label", "Documents call a field by another word or name.", FIELD, "labels",
    "Write as \"value\" only the new label, exactly as a page prints it" },
  { "guideline", "They explain where to find a field on a page.", FIELD, "guideline",
    "Write as \"value\" one sentence on how to find the field on a page" },
  { "description", "They explain what a field means.", FIELD, "description",
    "Write as \"value\" a few words on what the field means" },
  { "rule", "They want a warning when a value breaks a limit or is missing.", RV_PROPOSAL_TARGET_CLASS, NULL,
    "Write as \"value\" the condition under which to warn, such as price > 500 or "
    "empty(name), then a short \"title\" for it" },
  { "instruction", "They tell the review agent how to decide.", STEP, "instructions",
    "Write as \"value\" one sentence to add to the agent's instructions" },
  { "second review", "They want the agent's work reviewed.", STEP, "second_review.when",
    "Give as \"value\" when the work is to be reviewed: always, or only if the agent is unsure" },
  { NULL },
};
/* clang-format on */

const RvProposalForm *
rv_proposal_forms_list (void)
{
  return forms;
}

const RvProposalForm *
rv_proposal_forms_find (const char *name)
{
  for (const RvProposalForm *form = forms; form->name != NULL; form++)
    if (g_strcmp0 (form->name, name) == 0)
      return form;
  return NULL;
}

/* A whole class would be too much to read, and so would a whole step before a change. */
static void
add_target (const RvProposalForm *self, JsonArray *targets, const char *parent, const char *name,
            const char *title, const char *owner)
{
  JsonObject *target = rv_json_append_object (targets);
  g_autofree char *key = g_strjoin (".", parent, name, NULL);
  g_autofree char *meaning = g_strjoin (" of ", title, owner, NULL);
  g_autofree char *read = g_strjoin (".", key, self->targets == STEP ? self->setting : NULL, NULL);

  json_object_set_string_member (target, "key", key);
  json_object_set_string_member (target, "title", title);
  json_object_set_string_member (target, "meaning", meaning);
  if (self->targets != RV_PROPOSAL_TARGET_CLASS)
    json_object_set_string_member (target, "read", read);
}

static void
add_fields (const RvProposalForm *self, JsonArray *targets, const RvClass *klass,
            const RvTable *table)
{
  GPtrArray *fields = table != NULL ? table->columns : klass->fields;
  g_autofree char *parent =
      table != NULL ? g_strdup_printf ("classes.%s.tables.%s.columns", klass->name, table->name)
                    : g_strdup_printf ("classes.%s.fields", klass->name);

  for (guint i = 0; i < fields->len; i++)
    add_target (self, targets, parent, ((RvField *) fields->pdata[i])->name,
                ((RvField *) fields->pdata[i])->title, klass->title);
}

static void
add_class (const RvProposalForm *self, JsonArray *targets, const RvClass *klass)
{
  if (self->targets & RV_PROPOSAL_TARGET_CLASS)
    add_target (self, targets, "classes", klass->name, klass->title, NULL);
  if (!(self->targets & FIELD))
    return;

  add_fields (self, targets, klass, NULL);
  for (guint i = 0; i < klass->tables->len; i++)
    add_fields (self, targets, klass, klass->tables->pdata[i]);
}

JsonArray *
rv_proposal_form_list_targets (const RvProposalForm *self, const RvConfig *draft)
{
  JsonArray *targets = json_array_new ();

  for (guint i = 0; (self->targets & STEP) && i < draft->steps->len; i++)
    {
      const RvStep *step = draft->steps->pdata[i];

      if (step->type == RV_STEP_AGENT || self->task == NULL)
        add_target (self, targets, "steps", step->id, step->title, NULL);
    }
  for (guint i = 0; i < draft->classes->len; i++)
    add_class (self, targets, draft->classes->pdata[i]);
  for (guint i = 0; (self->targets & RV_PROPOSAL_TARGET_RULE) && i < draft->rules->len; i++)
    add_target (self, targets, "rules", ((RvRule *) draft->rules->pdata[i])->name,
                ((RvRule *) draft->rules->pdata[i])->title, NULL);
  return targets;
}

static const char *
get_written (JsonObject *answer, const char *name)
{
  return rv_json_string (rv_json_object (answer, "written"), name);
}

/* A text under "kept" stays in front of the new one. */
static gboolean
take_value (JsonObject *answer, gpointer user_data)
{
  JsonObject *arguments = rv_json_object (answer, "arguments");
  const char *kept = rv_json_string (answer, "kept");
  const char *written = get_written (answer, "value");
  g_autofree char *value =
      rv_text_is_blank (kept) ? g_strdup (written) : g_strjoin ("\n", kept, written, NULL);

  rv_json_put_string (arguments, "value", value);
  rv_json_put_string (arguments, "reason", get_written (answer, "reason"));
  return written != NULL && get_written (answer, "reason") != NULL;
}

/* The name is a new one, so that no rule is replaced. */
static char *
write_rule_key (const RvConfig *draft, const char *title)
{
  g_autofree char *ascii = g_str_to_ascii (title, "C");
  g_autofree char *name = rv_catalog_name_column (ascii);
  const char *prefix = g_ascii_isalpha (*name) ? "" : "rule_";
  char *key = g_strdup_printf ("rules.%s%s", prefix, name);

  for (int n = 2; rv_json_lookup (draft->settings, key) != NULL; n++)
    {
      g_free (key);
      key = g_strdup_printf ("rules.%s%s_%d", prefix, name, n);
    }
  return key;
}

static gboolean
take_rule (JsonObject *answer, gpointer draft)
{
  JsonObject *arguments = rv_json_object (answer, "arguments");
  JsonObject *rule = rv_json_object (answer, "rule");
  const char *title = get_written (answer, "title");
  g_autofree char *key = NULL;
  g_autofree char *json = NULL;
  g_autofree char *expression = NULL;

  if (title == NULL || !take_value (answer, NULL))
    return FALSE;

  /* A small model writes when to warn, even if it is asked for what must hold. */
  expression = g_strdup_printf ("not (%s)", get_written (answer, "value"));
  json_object_set_string_member (rule, "title", title);
  json_object_set_string_member (rule, "expression", expression);
  key = write_rule_key (draft, title);
  json = rv_json_print_object (rule, FALSE);
  json_object_set_string_member (arguments, "key", key);
  json_object_set_string_member (arguments, "value", json);
  return TRUE;
}

static void
ask_for_rule (RvQuestion *question, const RvConfig *draft, const char *target)
{
  const RvClass *klass = rv_config_find_class (draft, target + strlen ("classes."));
  JsonObject *rule = rv_json_add_object (rv_question_get_call (question), "rule");

  json_object_set_string_member (rule, "class", klass->name);
  json_object_set_string_member (rule, "severity", "warning");

  g_string_append (question->text, "The fields:");
  for (guint i = 0; i < klass->fields->len; i++)
    g_string_append_printf (question->text, " %s", ((RvField *) klass->fields->pdata[i])->name);
  g_string_append_c (question->text, '\n');

  rv_question_add_text (question, "value", MAX_VALUE);
  rv_question_add_text (question, "title", MAX_TITLE);
  question->finish = take_rule;
  question->finish_data = (gpointer) draft;
}

static void
ask_for_setting (const RvProposalForm *self, RvQuestion *question, const RvConfig *draft,
                 const char *target)
{
  static const char *const times[] = { "always", "unsure", NULL };
  JsonObject *call = rv_question_get_call (question);
  g_autofree char *key = g_strjoin (".", target, self->setting, NULL);

  json_object_set_string_member (rv_json_object (call, "arguments"), "key", key);
  if (g_str_equal (self->setting, "instructions"))
    rv_json_put_string (call, "kept", rv_json_node_string (rv_json_lookup (draft->settings, key)));

  if (g_str_equal (self->setting, "second_review.when"))
    rv_question_add_member (question, "value", times);
  else
    rv_question_add_text (question, "value", MAX_VALUE);
  question->finish = take_value;
}

RvQuestion *
rv_proposal_form_ask (const RvProposalForm *self, const char *key, const char *opening,
                      const RvConfig *draft, const char *target)
{
  RvQuestion *question =
      rv_question_new_open (key, _ ("Asked for a proposal."), "propose_change", NULL);

  g_string_append (question->text, opening);
  if (self->setting == NULL)
    ask_for_rule (question, draft, target);
  else
    ask_for_setting (self, question, draft, target);

  g_string_append_printf (question->text, "Task: %s, and a short \"reason\".\n", self->task);
  rv_question_add_text (question, "reason", MAX_REASON);
  return question;
}
