/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-setting.h"

#include <glib/gi18n.h>

#include "core/rv-field-role.h"

#define TITLED                                                                                     \
  (RV_GROUP_STEP | RV_GROUP_CLASS | RV_GROUP_FIELD | RV_GROUP_TABLE | RV_GROUP_RULE |              \
   RV_GROUP_SEND_TO | RV_GROUP_REVIEWER_CARD)
#define BUDGETED (RV_GROUP_PROJECT | RV_GROUP_WORKSTATION)
#define AUDITED (RV_GROUP_AGENT_STEP | RV_GROUP_WORKSTATION)

/* clang-format off */
static const RvSetting settings[] = {
  { TITLED, "title", RV_SETTING_STRING, N_ ("Title"), "\"\"" },

  { RV_GROUP_PROJECT, "company.names", RV_SETTING_STRINGS, N_ ("Names"), "[]" },
  { RV_GROUP_PROJECT, "company.tax_ids", RV_SETTING_STRINGS, N_ ("Tax numbers"), "[]" },
  { RV_GROUP_PROJECT, "company.accounts", RV_SETTING_STRINGS, N_ ("Bank accounts"), "[]" },
  { RV_GROUP_PROJECT, "start", RV_SETTING_STRING, N_ ("First step") },
  { RV_GROUP_PROJECT, "steps", RV_SETTING_MAP, N_ ("Steps"), .children = RV_GROUP_STEP },
  { RV_GROUP_PROJECT, "classes", RV_SETTING_MAP, N_ ("Classes"), .children = RV_GROUP_CLASS },
  { RV_GROUP_PROJECT, "rules", RV_SETTING_MAP, N_ ("Rules"), "{}", .children = RV_GROUP_RULE },
  { RV_GROUP_PROJECT, "constants", RV_SETTING_NUMBERS, N_ ("Constants"), "{}" },
  { RV_GROUP_PROJECT, "reading.date_order", RV_SETTING_CHOICE, N_ ("Order of day and month"), "null",
    "day_first month_first" },
  { RV_GROUP_PROJECT, "reading.decimal_mark", RV_SETTING_CHOICE, N_ ("Decimal mark"), "null",
    "dot comma" },
  { RV_GROUP_PROJECT, "reading.low_confidence", RV_SETTING_REAL, N_ ("Low confidence is below"),
    "0.8", .max = 1 },
  { RV_GROUP_PROJECT, "memory.collects", RV_SETTING_CHOICE, N_ ("What Memory collects"),
    "\"people\"", "people agents nothing" },
  { RV_GROUP_PROJECT, "second_review.when", RV_SETTING_CHOICE, N_ ("Needs review before it counts"),
    "\"off\"", "off always unsure" },
  { RV_GROUP_PROJECT, "second_review.halt", RV_SETTING_BOOLEAN,
    N_ ("Fail the step when work is sent back twice"), "true" },

  { RV_GROUP_PROJECT, "local_models_only", RV_SETTING_BOOLEAN, N_ ("Local models only"), "false" },

  { BUDGETED, "budget.period", RV_SETTING_CHOICE, N_ ("Budget period"), "\"month\"", "month day" },
  { BUDGETED, "budget.cost", RV_SETTING_REAL, N_ ("Most cost"), "null", .max = 1e9 },
  { BUDGETED, "budget.tokens", RV_SETTING_INTEGER, N_ ("Most tokens"), "null", .max = 1e12 },
  { RV_GROUP_WORKSTATION, "pause_hours", RV_SETTING_INTEGER, N_ ("Longest pause, in hours"), "8",
    .min = 1, .max = 8760 },
  { RV_GROUP_WORKSTATION, "ocr", RV_SETTING_OBJECT, N_ ("Scans"), "{}", .children = RV_GROUP_OCR },
  { RV_GROUP_OCR, "models", RV_SETTING_STRING, N_ ("Folder of the OCR models"), "null" },

  { RV_GROUP_STEP, "type", RV_SETTING_CHOICE, N_ ("Kind of step"), NULL,
    "extract validate agent human export if" },
  /* Translators: the exit of a step that has only one */
  { RV_GROUP_PASSING_STEP, "exits.next", RV_SETTING_STRING, N_ ("Next"), "null" },

  { RV_GROUP_EXTRACT_STEP, "runner", RV_SETTING_CHOICE, N_ ("Who extracts"), "\"labels\"",
    "labels built_in" },
  { RV_GROUP_EXTRACT_STEP, "model", RV_SETTING_STRING, N_ ("Model"), "null" },

  { RV_GROUP_IF_STEP, "class", RV_SETTING_STRING, N_ ("Class"), "null" },
  { RV_GROUP_IF_STEP, "expression", RV_SETTING_STRING, N_ ("Condition"), "\"1 == 1\"" },
  { RV_GROUP_IF_STEP, "if_unknown", RV_SETTING_CHOICE, N_ ("If a value is empty"), "\"fail\"",
    "fail yes no" },
  { RV_GROUP_IF_STEP, "exits.yes", RV_SETTING_STRING, N_ ("Yes"), "null" },
  { RV_GROUP_IF_STEP, "exits.no", RV_SETTING_STRING, N_ ("No"), "null" },

  { RV_GROUP_REVIEW_STEP | RV_GROUP_SEND_TO, "enabled", RV_SETTING_BOOLEAN, N_ ("Switched on"),
    "true" },
  { RV_GROUP_REVIEW_STEP, "review_when", RV_SETTING_CHOICE, N_ ("When is review required?"),
    "\"issues\"", "issues errors always" },
  { RV_GROUP_REVIEW_STEP, "accept_policy", RV_SETTING_CHOICE, N_ ("Accept policy"), "\"errors\"",
    "errors issues nothing" },
  { RV_GROUP_REVIEW_STEP, "allow_reject", RV_SETTING_BOOLEAN, N_ ("Allow Reject"), "true" },
  { RV_GROUP_REVIEW_STEP, "send_to", RV_SETTING_MAP, N_ ("Send To"), "{}",
    .children = RV_GROUP_SEND_TO },
  { RV_GROUP_REVIEW_STEP, "exits.approved", RV_SETTING_STRING, N_ ("Approved"), "null" },
  { RV_GROUP_REVIEW_STEP, "exits.rejected", RV_SETTING_STRING, N_ ("Rejected"), "null" },

  /* Translators: said of a transaction, also as the name of the exit that it takes */
  { RV_GROUP_AGENT_STEP, "exits.failed", RV_SETTING_STRING, N_ ("Failed"), "null" },
  { RV_GROUP_AGENT_STEP, "runner", RV_SETTING_CHOICE, N_ ("Who reviews"), "\"built_in\"",
    "built_in page_check external" },
  { RV_GROUP_AGENT_STEP, "keys", RV_SETTING_STRINGS, N_ ("Integration Keys"), "[]" },
  { RV_GROUP_AGENT_STEP, "claim_minutes", RV_SETTING_INTEGER, N_ ("Claim lasts"), "10", .min = 1,
    .max = 1440 },
  { RV_GROUP_AGENT_STEP, "model", RV_SETTING_STRING, N_ ("Model"), "null" },
  { RV_GROUP_AGENT_STEP, "instructions", RV_SETTING_STRING, N_ ("Instructions for the agent"),
    "\"\"" },
  { RV_GROUP_AGENT_STEP, "reject_when", RV_SETTING_STRING, N_ ("Use Reject when"), "null" },
  { RV_GROUP_AGENT_STEP, "trust_unproven", RV_SETTING_BOOLEAN,
    N_ ("Trust the agent with unproven changes"), "false" },
  { RV_GROUP_AGENT_STEP, "include_reasoning", RV_SETTING_BOOLEAN, N_ ("Include reasoning"), "true" },
  { RV_GROUP_AGENT_STEP, "catalogs", RV_SETTING_STRINGS, N_ ("Catalogs"), "[]" },
  { RV_GROUP_AGENT_STEP, "lessons", RV_SETTING_CHOICE, N_ ("Lessons"), "\"learn\"",
    "learn use off" },
  { RV_GROUP_AGENT_STEP, "teaches_memory", RV_SETTING_BOOLEAN,
    N_ ("Memory may learn from this agent"), "true" },
  { RV_GROUP_AGENT_STEP, "limits.turns", RV_SETTING_INTEGER, N_ ("Model turns per run"), "40",
    .min = 1, .max = 1000 },
  { RV_GROUP_AGENT_STEP, "limits.input_tokens", RV_SETTING_INTEGER, N_ ("Input tokens per run"),
    "400000", .min = 1, .max = 100000000 },
  { RV_GROUP_AGENT_STEP, "limits.minutes", RV_SETTING_INTEGER, N_ ("Minutes per run"), "15",
    .min = 1, .max = 1440 },
  { RV_GROUP_AGENT_STEP, "decide_within", RV_SETTING_INTEGER, N_ ("Decide within"), "60", .min = 1,
    .max = 43200 },

  { RV_GROUP_AGENT_STEP, "blind_reading.enabled", RV_SETTING_BOOLEAN,
    N_ ("Read fields in doubt blind"), "true" },
  { RV_GROUP_AGENT_STEP, "blind_reading.model", RV_SETTING_STRING, N_ ("Model"), "null" },

  { RV_GROUP_AGENT_STEP, "auditor.profile", RV_SETTING_CHOICE, N_ ("Auditor settings"),
    "\"workstation\"", "workstation own" },
  { AUDITED, "auditor.enabled", RV_SETTING_BOOLEAN, N_ ("Audit decisions"), "true" },
  { AUDITED, "auditor.mode", RV_SETTING_CHOICE, N_ ("Mode"), "\"report_only\"",
    "report_only fix_and_block" },
  { AUDITED, "auditor.model", RV_SETTING_STRING, N_ ("Model"), "null" },
  { AUDITED, "auditor.when", RV_SETTING_CHOICE, N_ ("When to review"), "\"always\"",
    "always risky" },
  { AUDITED, "auditor.criteria", RV_SETTING_STRING, N_ ("Review criteria"), "\"\"" },
  { AUDITED, "auditor.rewrite_attempts", RV_SETTING_INTEGER, N_ ("Rewrite attempts"), "1",
    .max = 5 },
  { AUDITED, "auditor.on_failure", RV_SETTING_CHOICE, N_ ("If the decision fails"), "\"person\"",
    "person undecided silent" },
  { AUDITED, "auditor.fallback_message", RV_SETTING_STRING, N_ ("Fallback message"), "null" },
  { AUDITED, "auditor.timeout_ms", RV_SETTING_INTEGER, N_ ("Timeout"), "null", .min = 1000,
    .max = 600000 },
  { AUDITED, "auditor.on_break", RV_SETTING_CHOICE, N_ ("If the review breaks"), "\"stand\"",
    "stand fail" },

  { RV_GROUP_AGENT_STEP, "second_review.when", RV_SETTING_CHOICE,
    N_ ("Needs review before it counts"), "\"inherit\"", "inherit off always unsure" },
  { RV_GROUP_AGENT_STEP, "second_review.model", RV_SETTING_STRING, N_ ("Model"), "null" },
  { RV_GROUP_AGENT_STEP, "second_review.card", RV_SETTING_OBJECT, N_ ("Reviewer card"), "null",
    .children = RV_GROUP_REVIEWER_CARD },
  { RV_GROUP_REVIEWER_CARD, "instructions", RV_SETTING_STRING, N_ ("Instructions for the reviewer"),
    "\"\"" },
  { RV_GROUP_REVIEWER_CARD, "tools", RV_SETTING_STRINGS, N_ ("Tools"),
    "[\"read_page\", \"search_text\", \"get_review\", \"search_catalog\", \"read_lesson\"]",
    "read_page search_text get_review search_catalog read_lesson" },

  { RV_GROUP_HUMAN_STEP, "after_agent", RV_SETTING_CHOICE, N_ ("After an Agent Review"),
    "\"let_through\"", "let_through changed everything" },
  { RV_GROUP_HUMAN_STEP, "spot_checks", RV_SETTING_REAL, N_ ("Spot checks"), "0", .max = 1 },

  { RV_GROUP_EXPORT_STEP, "folder", RV_SETTING_STRING, N_ ("Save in the folder"), "null" },
  { RV_GROUP_EXPORT_STEP, "webhook.url", RV_SETTING_STRING, N_ ("Post to the webhook"), "null" },
  { RV_GROUP_EXPORT_STEP, "webhook.key", RV_SETTING_CHOICE, N_ ("The webhook’s key"), "\"none\"",
    "none keyring environment" },
  { RV_GROUP_EXPORT_STEP, "webhook.key_env", RV_SETTING_STRING, N_ ("Environment variable"),
    "\"REVIEWER_WEBHOOK_KEY\"" },
  { RV_GROUP_EXPORT_STEP, "format", RV_SETTING_CHOICE, N_ ("Format"), "\"json\"", "json jsonl csv" },
  { RV_GROUP_EXPORT_STEP, "csv.rows", RV_SETTING_CHOICE, N_ ("Rows"), "\"documents\"",
    "documents line_items" },
  { RV_GROUP_EXPORT_STEP, "csv.separator", RV_SETTING_CHOICE, N_ ("Separator"), "\"comma\"",
    "comma semicolon tab" },
  { RV_GROUP_EXPORT_STEP, "csv.decimal_mark", RV_SETTING_CHOICE, N_ ("Decimal mark"), "\"dot\"",
    "dot comma" },

  { RV_GROUP_SEND_TO, "use_when", RV_SETTING_STRING, N_ ("Use when"), "\"\"" },
  { RV_GROUP_SEND_TO, "step", RV_SETTING_STRING, N_ ("Leads to"), "null" },

  { RV_GROUP_CLASS | RV_GROUP_FIELD, "guideline", RV_SETTING_STRING, N_ ("Guideline"), "\"\"" },
  { RV_GROUP_CLASS, "fields", RV_SETTING_MAP, N_ ("Fields"), "{}", .children = RV_GROUP_FIELD },
  { RV_GROUP_CLASS, "tables", RV_SETTING_MAP, N_ ("Tables"), "{}", .children = RV_GROUP_TABLE },
  { RV_GROUP_CLASS, "summary.title", RV_SETTING_STRING, N_ ("Title in the queue"), "null" },
  { RV_GROUP_CLASS, "summary.reference", RV_SETTING_STRING, N_ ("Reference in the queue"), "null" },
  { RV_GROUP_CLASS, "summary.amount", RV_SETTING_STRING, N_ ("Amount in the queue"), "null" },
  { RV_GROUP_CLASS, "summary.currency", RV_SETTING_STRING, N_ ("Currency in the queue"), "null" },
  { RV_GROUP_CLASS, "summary.due", RV_SETTING_STRING, N_ ("Due date in the queue"), "null" },
  { RV_GROUP_CLASS, "vocabulary", RV_SETTING_CHOICE, N_ ("Built-in labels"), "null",
    "invoice purchase_order receipt" },
  { RV_GROUP_CLASS, "other_labels", RV_SETTING_STRINGS, N_ ("Labels of other things"), "[]" },
  { RV_GROUP_CLASS, "filler_words", RV_SETTING_STRINGS, N_ ("Filler words"), "[]" },

  { RV_GROUP_TABLE, "columns", RV_SETTING_MAP, N_ ("Columns"), .children = RV_GROUP_FIELD },
  { RV_GROUP_TABLE, "other_headings", RV_SETTING_STRINGS, N_ ("Headings of other columns"), "[]" },
  { RV_GROUP_TABLE, "subtotal_labels", RV_SETTING_STRINGS, N_ ("Labels of subtotals"), "[]" },

  { RV_GROUP_FIELD, "type", RV_SETTING_CHOICE, N_ ("Type"), "\"text\"",
    "text amount number date currency iban vat_id choice kind" },
  /* Translators: what a field means, such as the issuer or the total */
  { RV_GROUP_FIELD, "role", RV_SETTING_CHOICE, N_ ("Role"), "null", RV_FIELD_ROLE_NAMES },
  { RV_GROUP_FIELD, "description", RV_SETTING_STRING, N_ ("Description"), "\"\"" },
  { RV_GROUP_FIELD, "required", RV_SETTING_BOOLEAN, N_ ("Required"), "false" },
  { RV_GROUP_FIELD, "critical", RV_SETTING_BOOLEAN, N_ ("Critical"), "false" },
  { RV_GROUP_FIELD, "derived", RV_SETTING_BOOLEAN, N_ ("Derived"), "false" },
  { RV_GROUP_FIELD, "deducted", RV_SETTING_BOOLEAN, N_ ("Printed with either sign"), "false" },
  { RV_GROUP_FIELD, "last_in_csv", RV_SETTING_BOOLEAN, N_ ("At the end in CSV"), "false" },
  { RV_GROUP_FIELD, "low_confidence", RV_SETTING_REAL, N_ ("Low confidence is below"), "null",
    .max = 1 },
  { RV_GROUP_FIELD, "labels", RV_SETTING_STRINGS, N_ ("Labels"), "[]" },
  { RV_GROUP_FIELD, "weak_labels", RV_SETTING_STRINGS, N_ ("Weak labels"), "[]" },
  { RV_GROUP_FIELD, "cues", RV_SETTING_STRINGS, N_ ("Words that introduce a name"), "[]" },
  { RV_GROUP_FIELD, "stand_ins", RV_SETTING_STRINGS, N_ ("Fields that stand in"), "[]" },
  { RV_GROUP_FIELD, "differs_by", RV_SETTING_STRINGS, N_ ("Differs from them by"), "[]" },
  { RV_GROUP_FIELD, "sum_of", RV_SETTING_STRINGS, N_ ("Sum of"), "[]" },
  { RV_GROUP_FIELD, "catalog.name", RV_SETTING_STRING, N_ ("Comes from the catalog"), "null" },
  { RV_GROUP_FIELD, "catalog.column", RV_SETTING_STRING, N_ ("Column with the value"), "null" },
  { RV_GROUP_FIELD, "catalog.key_column", RV_SETTING_STRING, N_ ("Column that must match"),
    "null" },
  { RV_GROUP_FIELD, "catalog.key_field", RV_SETTING_STRING, N_ ("Field that it must match"),
    "null" },
  { RV_GROUP_FIELD, "choices", RV_SETTING_STRINGS, N_ ("Choices"), "[]" },

  { RV_GROUP_RULE, "class", RV_SETTING_STRING, N_ ("Class"), "null" },
  { RV_GROUP_RULE, "expression", RV_SETTING_STRING, N_ ("Expression") },
  { RV_GROUP_RULE, "severity", RV_SETTING_CHOICE, N_ ("Severity"), "\"error\"", "error warning" },
  { RV_GROUP_RULE, "message", RV_SETTING_STRING, N_ ("Message"), "\"\"" },
  { RV_GROUP_RULE, "person_only", RV_SETTING_BOOLEAN, N_ ("Only a person can settle this"),
    "false" },
  { RV_GROUP_RULE, "must_be_checked", RV_SETTING_BOOLEAN, N_ ("An issue when it cannot be checked"),
    "false" },
  { RV_GROUP_RULE, "row_may_explain", RV_SETTING_BOOLEAN, N_ ("The printed row may explain it"),
    "false" },
};
/* clang-format on */

const RvSetting *
rv_settings_list (gsize *n_settings)
{
  *n_settings = G_N_ELEMENTS (settings);
  return settings;
}
