/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-setting-words.h"

#include <glib/gi18n.h>

#include "core/rv-class.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

typedef struct
{
  const char *key;
  RvForm form;
  const char *section; /* NULL for the first part of the key */
  const char *null_title;
  const char *hint;
  RvGroup only; /* 0 for any */
} Wording;

/* The first entry that fits a setting is used. */
/* clang-format off */
static const Wording wordings[] = {
  { "steps", RV_FORM_APART },
  { "classes", RV_FORM_APART },
  { "rules", RV_FORM_APART },
  { "fields", RV_FORM_APART },
  { "tables", RV_FORM_APART },
  { "columns", RV_FORM_APART },
  { "type", RV_FORM_APART, .only = RV_GROUP_STEP },
  { "company.names", .hint = N_ ("One to a line, as vendors print them") },
  { "company.tax_ids", .hint = N_ ("One to a line") },
  { "company.accounts", .hint = N_ ("IBANs or account numbers, one to a line") },
  { "start", RV_FORM_STEP, "workflow" },
  { "step", RV_FORM_STEP, .null_title = N_ ("Not connected") },
  { "constants", .hint = N_ ("Numbers that rules can use by name. One left empty is unknown.") },
  { "send_to", .hint = N_ ("More decisions, each with an exit of its own") },
  { "reading.date_order", .null_title = N_ ("Raise an issue") },
  { "reading.decimal_mark", .null_title = N_ ("Raise an issue") },
  { "reading.low_confidence", .hint = N_ ("From 0 to 1") },
  { "local_models_only", .section = "workflow", .hint = N_ ("No document leaves this computer") },
  { "budget.cost", .null_title = N_ ("No limit"), .hint = N_ ("By the models’ prices") },
  { "budget.tokens", .null_title = N_ ("No limit") },
  { "pause_hours", .section = "pause", .hint = N_ ("A step fails when its agent has waited this long") },
  { "ocr", RV_FORM_APART },
  { "models", RV_FORM_FOLDER, .null_title = N_ ("None chosen"), .only = RV_GROUP_OCR },

  { "exits.rejected", RV_FORM_STEP, .null_title = N_ ("Ends as rejected") },
  /* Translators: an unused exit of a step */
  { "exits.failed", RV_FORM_STEP, .null_title = N_ ("Off") },
  { "reject_when", RV_FORM_PROSE, "agent",
    .hint = N_ ("Left empty: when the document is wrong, or its pages cannot settle an issue") },
  { "runner", .hint = N_ ("For a document that comes without an extraction"),
    .only = RV_GROUP_EXTRACT_STEP },
  { "model", RV_FORM_MODEL, .null_title = N_ ("The default model"),
    .hint = N_ ("While none is set up, the labels alone decide"), .only = RV_GROUP_EXTRACT_STEP },
  { "runner", .section = "agent" },
  { "model", RV_FORM_MODEL, "agent", N_ ("The default model") },
  { "instructions", RV_FORM_PROSE, "agent", .hint = N_ ("In a conflict, its fixed procedure wins"),
    .only = RV_GROUP_AGENT_STEP },
  { "instructions", RV_FORM_PROSE },
  { "trust_unproven", .section = "agent", .hint = N_ ("Never with a value that the page does not show") },
  { "include_reasoning", .section = "agent", .hint = N_ ("Asks the model for a summary of it") },
  { "lessons", .section = "learning" },
  { "teaches_memory", .section = "learning" },
  { "catalogs", RV_FORM_CATALOG, .hint = N_ ("The agent can search only those that are switched on") },
  { "keys", RV_FORM_KEY, .hint = N_ ("While none is switched on, any key of the project can work here") },
  { "claim_minutes", .section = "agent", .hint = N_ ("Minutes without a call") },
  { "decide_within", .section = "limits", .hint = N_ ("Minutes") },
  { "spot_checks", RV_FORM_PERCENT, .hint = N_ ("Percent of what would leave unseen") },
  { "use_when", RV_FORM_PROSE, .hint = N_ ("The agent reads this") },

  { "folder", RV_FORM_FOLDER, "delivery" },
  { "webhook.url", .section = "delivery", .hint = N_ ("An address that starts with https:// or http://") },
  { "webhook.key", .section = "delivery", .hint = N_ ("It is sent as a bearer token, and never kept in the project") },
  { "webhook.key_env", .section = "delivery", .hint = N_ ("Its name starts with REVIEWER_WEBHOOK_") },
  { "format", .section = "content" },
  { "csv.rows", .section = "content" },
  { "csv.separator", .section = "content" },
  { "csv.decimal_mark", .section = "content" },

  { "blind_reading.model", RV_FORM_MODEL, .null_title = N_ ("The agent’s model") },
  { "auditor.model", RV_FORM_MODEL, .null_title = N_ ("The agent’s model") },
  { "auditor.criteria", RV_FORM_PROSE, .hint = N_ ("Your own rules, in words") },
  { "auditor.fallback_message", RV_FORM_PROSE, .hint = N_ ("Left empty: a built-in sentence") },
  { "auditor.timeout_ms", .null_title = N_ ("Automatic"), .hint = N_ ("Milliseconds") },
  { "second_review.model", RV_FORM_MODEL, .null_title = N_ ("The agent’s model") },
  { "tools", .hint = N_ ("A reviewer can only read") },

  { "summary.title", RV_FORM_FIELD },
  { "summary.reference", RV_FORM_FIELD },
  { "summary.amount", RV_FORM_FIELD },
  { "summary.currency", RV_FORM_FIELD },
  { "summary.due", RV_FORM_FIELD },
  { "vocabulary", .section = "page", .hint = N_ ("Each field gets the labels of its role, in all languages") },
  { "other_labels", .section = "page",
    .hint = N_ ("One to a line: what could be taken for a field, such as “order date”") },
  { "filler_words", .section = "page", .hint = N_ ("One to a line: words that may stand beside a label") },
  { "other_headings", .section = "page", .hint = N_ ("One to a line") },
  { "subtotal_labels", .section = "page", .hint = N_ ("One to a line, such as “carried forward”") },
  { "role", .null_title = N_ ("Automatic"), .hint = N_ ("What the field means") },
  { "description", RV_FORM_PROSE },
  { "guideline", RV_FORM_PROSE, "agent", .hint = N_ ("Advice that the agent reads") },
  { "catalog.name", RV_FORM_CATALOG },
  { "catalog.column", RV_FORM_COLUMN },
  { "catalog.key_column", RV_FORM_COLUMN },
  { "catalog.key_field", RV_FORM_FIELD },
  { "choices", .hint = N_ ("One to a line") },
  { "last_in_csv", .hint = N_ ("So that the other columns keep their places") },
  { "required", .section = "checks", .hint = N_ ("An empty value is an error") },
  { "critical", .section = "checks", .hint = N_ ("Held to stricter evidence") },
  { "derived", .section = "checks", .hint = N_ ("The page need not show it") },
  { "deducted", .section = "checks", .hint = N_ ("Like a discount") },
  /* Translators: the step uses the value that is set for the project */
  { "low_confidence", .section = "checks", .null_title = N_ ("Project’s"), .hint = N_ ("From 0 to 1") },
  { "labels", .section = "page",
    .hint = N_ ("One to a line. “net total|amount?” finds Net, Net total and Net amount.") },
  { "weak_labels", .section = "page", .hint = N_ ("These count only when no other label does better") },
  { "cues", .section = "page", .hint = N_ ("Such as “bill to”. The name under or beside them is this field’s.") },
  { "stand_ins", .section = "page", .hint = N_ ("Their names, one to a line") },
  { "differs_by", .section = "page",
    .hint = N_ ("Names of fields, one to a line. No field stands in on a page that has one of these.") },
  { "sum_of", .section = "page", .hint = N_ ("Two names: a base, and below it what is added") },

  { "class", RV_FORM_CLASS, .null_title = N_ ("The whole transaction") },
  { "expression", RV_FORM_EXPRESSION, .hint = N_ ("What must be true, such as net_total + tax_total == total") },
  { "severity", .section = "issue" },
  { "message", RV_FORM_PROSE, "issue", .hint = N_ ("Braces hold figures, as in {total}") },
  { "person_only", .section = "issue" },
  { "must_be_checked", .section = "issue" },
  { "row_may_explain", .section = "issue",
    .hint = N_ ("No issue if a discount, tax or another figure accounts for the row’s amount") },
};

static const char *const sections[][3] = {
  { "agent", N_ ("Agent") },
  { "auditor", N_ ("Auditor"),
    N_ ("It reads each decision before it counts. Give it a different model than the agent’s, which shares fewer blind spots.") },
  { "blind_reading", N_ ("Blind Reading"),
    N_ ("A qualified model reads fields without being told their values. Only a model other than the agent’s can bear out the agent’s corrections.") },
  { "budget", N_ ("Budget"), N_ ("Agents pause when it is used up, until the next period") },
  { "catalog", N_ ("Catalog") },
  { "checks", N_ ("Checks") },
  { "company", N_ ("Our Company"),
    N_ ("The buyer on your documents. Its details are never taken for the vendor’s.") },
  { "content", N_ ("What Is Delivered") },
  { "delivery", N_ ("Delivery"), N_ ("Each transaction is handed on once, as soon as it is exported") },
  { "exits", N_ ("Exits") },
  { "issue", N_ ("When It Fails") },
  { "learning", N_ ("Learning") },
  { "limits", N_ ("Limits") },
  { "memory", N_ ("Memory"), N_ ("It keeps where each vendor prints each field") },
  { "page", N_ ("On the Page") },
  { "pause", N_ ("Pauses"), N_ ("An agent pauses while no model answers, and resumes by itself") },
  /* Translators: the settings for how dates and numbers are understood */
  { "reading", N_ ("Reading"), N_ ("For a date or number whose document allows two readings") },
  { "second_review", N_ ("Second Review"), N_ ("An agent that can only read examines the work, after the Auditor") },
  { "summary", N_ ("In the Queue") },
  { "workflow", N_ ("Workflow") },
};

/* Each entry is a key, a choice, its title, and the title's translation context if it has one. */
static const char *const choices[][4] = {
  { "type", "extract", N_ ("Extract") },
  { "type", "validate", N_ ("Validate Data") },
  { "type", "agent", N_ ("Agent Review") },
  { "type", "human", N_ ("Human Review") },
  { "type", "if", N_ ("If") },
  { "type", "export", N_ ("Export") },
  { "type", "text", N_ ("Text") },
  { "type", "amount", N_ ("Amount") },
  { "type", "number", N_ ("Number") },
  { "type", "date", N_ ("Date") },
  { "type", "currency", N_ ("Currency") },
  { "type", "iban", N_ ("IBAN") },
  { "type", "vat_id", N_ ("VAT ID") },
  { "type", "kind", N_ ("Kind of invoice") },
  { "type", "choice", N_ ("Choice") },
  { "role", "issuer", N_ ("Issuer") },
  { "role", "issuer_tax_id", N_ ("Issuer’s tax number") },
  { "role", "issuer_account", N_ ("Issuer’s account") },
  { "role", "recipient", N_ ("Recipient") },
  { "role", "party", N_ ("Another name") },
  { "role", "document_number", N_ ("Document number") },
  { "role", "order_number", N_ ("Order number") },
  { "role", "identifier", N_ ("Another number or code") },
  { "role", "issue_date", N_ ("Date of issue") },
  { "role", "due_date", N_ ("Due date") },
  { "role", "currency", N_ ("Currency") },
  { "role", "allowances", N_ ("Allowances") },
  { "role", "charges", N_ ("Charges") },
  { "role", "net_total", N_ ("Net total") },
  { "role", "tax_total", N_ ("Tax") },
  { "role", "total", N_ ("Total") },
  { "role", "prepaid", N_ ("Prepaid") },
  { "role", "withheld", N_ ("Withheld") },
  { "role", "previous_balance", N_ ("Previous balance") },
  { "role", "rounding", N_ ("Rounding") },
  { "role", "amount_due", N_ ("Amount due") },
  { "role", "tip", N_ ("Tip") },
  { "role", "payment", N_ ("Payment") },
  { "role", "change", N_ ("Change given") },
  { "role", "line_description", N_ ("Description") },
  { "role", "line_quantity", N_ ("Quantity") },
  { "role", "line_unit_price", N_ ("Unit price") },
  { "role", "line_amount", N_ ("Amount") },
  { "role", "other", N_ ("Something else") },
  { "vocabulary", "invoice", N_ ("Invoice") },
  { "vocabulary", "purchase_order", N_ ("Purchase order") },
  { "vocabulary", "receipt", N_ ("Receipt") },
  { "reading.date_order", "day_first", N_ ("Day first") },
  { "reading.date_order", "month_first", N_ ("Month first") },
  { "reading.decimal_mark", "dot", N_ ("Dot") },
  { "reading.decimal_mark", "comma", N_ ("Comma") },
  { "review_when", "issues", N_ ("When there are issues") },
  { "review_when", "errors", N_ ("When there are errors") },
  { "review_when", "always", N_ ("Always") },
  { "accept_policy", "errors", N_ ("Errors block Accept") },
  { "accept_policy", "issues", N_ ("Any issue blocks Accept") },
  { "accept_policy", "nothing", N_ ("Nothing blocks Accept") },
  { "runner", "built_in", N_ ("The built-in agent") },
  { "runner", "page_check", N_ ("Page check, with no model") },
  { "runner", "labels", N_ ("The labels on the page, with no model") },
  { "runner", "external", N_ ("An agent on an integration key") },
  { "after_agent", "let_through", N_ ("Let through what the agent approved") },
  { "after_agent", "changed", N_ ("Also review what the agent changed") },
  { "after_agent", "everything", N_ ("Review everything") },
  { "auditor.profile", "workstation", N_ ("This computer’s, from Preferences") },
  { "auditor.profile", "own", N_ ("This step’s own") },
  { "auditor.mode", "report_only", N_ ("Report only") },
  { "auditor.mode", "fix_and_block", N_ ("Fix and block") },
  { "auditor.when", "always", N_ ("Every decision") },
  { "auditor.when", "risky", N_ ("Risky only") },
  { "auditor.on_failure", "person", N_ ("Fallback message, and a person sees it") },
  { "auditor.on_failure", "undecided", N_ ("Fallback message, and the step ends undecided") },
  { "auditor.on_failure", "silent", N_ ("No message, and the step ends undecided") },
  { "auditor.on_break", "stand", N_ ("The decision stands") },
  { "auditor.on_break", "fail", N_ ("The decision is treated as failed") },
  { "second_review.when", "inherit", N_ ("Inherit") },
  { "second_review.when", "off", NC_ ("second review", "Off"), "second review" },
  { "second_review.when", "always", N_ ("Always") },
  { "second_review.when", "unsure", N_ ("Only when the agent is unsure") },
  { "tools", "read_page", N_ ("Read pages") },
  { "tools", "search_text", N_ ("Search the pages") },
  { "tools", "get_review", N_ ("List fields and issues") },
  { "tools", "search_catalog", N_ ("Search catalogs") },
  { "tools", "read_lesson", N_ ("Read lessons") },
  { "lessons", "learn", N_ ("Learn and use") },
  { "lessons", "use", N_ ("Use only") },
  { "lessons", "off", NC_ ("lessons", "Off"), "lessons" },
  { "memory.collects", "people", N_ ("A person’s reviews") },
  { "memory.collects", "agents", N_ ("Agents’ decisions too") },
  { "memory.collects", "nothing", N_ ("Nothing") },
  { "budget.period", "month", N_ ("A month") },
  { "budget.period", "day", N_ ("A day") },
  { "if_unknown", "fail", N_ ("The transaction fails") },
  { "if_unknown", "yes", N_ ("It leaves on Yes") },
  { "if_unknown", "no", N_ ("It leaves on No") },
  { "format", "json", N_ ("JSON") },
  { "format", "jsonl", N_ ("JSON Lines") },
  { "format", "csv", N_ ("CSV") },
  { "csv.rows", "documents", N_ ("One for each document") },
  { "csv.rows", "line_items", N_ ("One for each line item") },
  { "csv.separator", "comma", N_ ("Comma") },
  { "csv.separator", "semicolon", N_ ("Semicolon") },
  /* Translators: the character between the cells of a CSV file */
  { "csv.separator", "tab", N_ ("Tab") },
  { "csv.decimal_mark", "dot", N_ ("Dot") },
  { "csv.decimal_mark", "comma", N_ ("Comma") },
  { "webhook.key", "none", NC_ ("secret key", "None"), "secret key" },
  { "webhook.key", "keyring", N_ ("In this computer’s keyring") },
  { "webhook.key", "environment", N_ ("In an environment variable") },
  { "severity", "error", N_ ("Error") },
  { "severity", "warning", N_ ("Warning") },
};

/* Each entry is a prefix, a key and a list of values. Settings whose keys start with the prefix
 * have no effect while that key has one of those values. */
static const char *const ineffective[][3] = {
  { "choices", "type", "text amount number date currency iban vat_id kind" },
  { "catalog.", "catalog.name", "null" },
  { "exits.rejected", "allow_reject", "false" },
  { "reject_when", "allow_reject", "false" },
  { "model", "runner", "page_check labels external" },
  { "instructions", "runner", "page_check" },
  { "blind_reading.", "runner", "page_check external" },
  { "blind_reading.model", "blind_reading.enabled", "false" },
  { "keys", "runner", "built_in page_check" },
  { "claim_minutes", "runner", "built_in page_check" },
  { "csv.", "format", "json jsonl" },
  { "webhook.key", "webhook.url", "null" },
  { "webhook.key_env", "webhook.key", "none keyring" },
  { "auditor.", "auditor.profile", "workstation" },
  { "auditor.rewrite_attempts", "auditor.mode", "report_only" },
  { "auditor.on_", "auditor.mode", "report_only" },
  { "auditor.fallback_message", "auditor.mode", "report_only" },
};
/* clang-format on */

static const Wording *
find_wording (const RvSetting *setting)
{
  static const Wording of_exit = { "", RV_FORM_STEP, .null_title = N_ ("Not connected") };
  static const Wording plain = { "" };

  for (gsize i = 0; i < G_N_ELEMENTS (wordings); i++)
    if (g_str_equal (wordings[i].key, setting->key) &&
        (wordings[i].only == 0 || (wordings[i].only & setting->groups) != 0))
      return &wordings[i];
  return g_str_has_prefix (setting->key, "exits.") ? &of_exit : &plain;
}

static char *
spell_out (const char *id)
{
  char *text = g_strdelimit (g_strdup (id), "_", ' ');

  *text = g_ascii_toupper (*text);
  return text;
}

RvForm
rv_setting_get_form (const RvSetting *setting)
{
  return find_wording (setting)->form;
}

gboolean
rv_setting_is_nullable (const RvSetting *setting)
{
  return g_strcmp0 (setting->fallback, "null") == 0;
}

static gboolean
is_among (JsonNode *node, const char *list)
{
  g_auto (GStrv) values = g_strsplit (list, " ", -1);
  g_autofree char *json = rv_json_print (node, FALSE);

  return g_strv_contains ((const char *const *) values,
                          rv_json_node_string (node) != NULL ? rv_json_node_string (node) : json);
}

gboolean
rv_setting_applies (const RvSetting *setting, JsonObject *owner)
{
  for (gsize i = 0; i < G_N_ELEMENTS (ineffective); i++)
    if (g_str_has_prefix (setting->key, ineffective[i][0]) &&
        !g_str_equal (setting->key, ineffective[i][1]) &&
        rv_json_lookup (owner, ineffective[i][1]) != NULL &&
        is_among (rv_json_lookup (owner, ineffective[i][1]), ineffective[i][2]))
      return FALSE;
  return TRUE;
}

const char *
rv_setting_get_hint (const RvSetting *setting)
{
  const char *hint = find_wording (setting)->hint;

  return hint != NULL ? _ (hint) : NULL;
}

const char *
rv_setting_get_null_title (const RvSetting *setting)
{
  const char *title = find_wording (setting)->null_title;

  return title != NULL ? _ (title) : C_ ("empty setting", "None");
}

char *
rv_setting_get_section (const RvSetting *setting)
{
  const char *section = find_wording (setting)->section;
  const char *dot = strchr (setting->key, '.');

  return section != NULL ? g_strdup (section)
                         : g_strndup (setting->key, dot != NULL ? dot - setting->key : 0);
}

char *
rv_section_get_title (const char *section)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sections); i++)
    if (g_str_equal (sections[i][0], section))
      return g_strdup (_ (sections[i][1]));
  return spell_out (section);
}

const char *
rv_section_get_hint (const char *section)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sections); i++)
    if (g_str_equal (sections[i][0], section) && sections[i][2] != NULL)
      return _ (sections[i][2]);
  return NULL;
}

static char *
get_choice_title (const RvSetting *setting, const char *choice)
{
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (g_str_equal (choices[i][0], setting->key) && g_str_equal (choices[i][1], choice))
      return g_strdup (choices[i][3] != NULL ? g_dpgettext2 (NULL, choices[i][3], choices[i][2])
                                             : _ (choices[i][2]));
  return spell_out (choice);
}

/* Returns the fields of the class that @path is in. */
static JsonObject *
find_fields (JsonObject *root, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);

  return g_strv_length (parts) >= 2
             ? rv_json_object (rv_json_object (rv_json_object (root, "classes"), parts[1]),
                               "fields")
             : NULL;
}

/* A field is offered only the roles that fit its type, and the role that it has now. */
static gboolean
is_offered (const RvSetting *setting, const char *choice, JsonObject *root, const char *path)
{
  JsonObject *field = g_str_equal (setting->key, "role") ? rv_path_find (root, path) : NULL;

  return field == NULL || g_strcmp0 (rv_json_string (field, "role"), choice) == 0 ||
         rv_field_role_fits (rv_field_role_from_string (choice), rv_type_read (field),
                             g_str_equal (rv_path_find_setting (root, path)->key, "columns"));
}

JsonObject *
rv_setting_list_options (const RvSetting *setting, JsonObject *root, const char *path)
{
  g_auto (GStrv) ids = g_strsplit (setting->choices != NULL ? setting->choices : "", " ", -1);
  RvForm form = rv_setting_get_form (setting);
  JsonObject *map = form == RV_FORM_STEP    ? rv_json_object (root, "steps")
                    : form == RV_FORM_CLASS ? rv_json_object (root, "classes")
                    : form == RV_FORM_FIELD ? find_fields (root, path)
                                            : NULL;
  g_autoptr (GList) names = map != NULL ? json_object_get_members (map) : NULL;
  JsonObject *options = json_object_new ();

  for (guint i = 0; ids[i] != NULL; i++)
    {
      g_autofree char *title = get_choice_title (setting, ids[i]);

      if (is_offered (setting, ids[i], root, path))
        json_object_set_string_member (options, ids[i], title);
    }
  for (GList *l = names; l != NULL; l = l->next)
    json_object_set_string_member (options, l->data, rv_path_get_title (map, l->data));
  return options;
}

char *
rv_path_join (const char *path, const char *key)
{
  return *path != '\0' ? g_strconcat (path, ".", key, NULL) : g_strdup (key);
}

JsonObject *
rv_path_find (JsonObject *root, const char *path)
{
  return *path != '\0' ? rv_json_node_object (rv_json_lookup (root, path)) : root;
}

const char *
rv_path_get_name (const char *path)
{
  return strrchr (path, '.') != NULL ? strrchr (path, '.') + 1 : path;
}

const char *
rv_path_get_title (JsonObject *root, const char *path)
{
  const char *title = rv_json_string (rv_path_find (root, path), "title");

  return rv_text_is_blank (title) ? rv_path_get_name (path) : title;
}

/* Returns the setting of @group whose key is @path, or the leading part of @path. */
static const RvSetting *
find_container (RvGroup group, const char *path)
{
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  for (gsize i = 0; i < n_settings; i++)
    if ((settings[i].groups & group) && g_str_has_prefix (path, settings[i].key) &&
        (path[strlen (settings[i].key)] == '\0' || path[strlen (settings[i].key)] == '.'))
      return &settings[i];
  return NULL;
}

static const RvSetting *
descend (JsonObject *root, const char *path, RvGroup *group)
{
  const RvSetting *setting = NULL;
  const char *rest = path;

  for (*group = RV_GROUP_PROJECT; *rest != '\0'; rest += *rest == '.')
    {
      g_autofree char *passed = NULL;

      setting = find_container (*group, rest);
      *group = setting != NULL ? setting->children : 0;
      if (*group == 0)
        break;

      rest += strlen (setting->key);
      if (setting->type == RV_SETTING_MAP && *rest == '.')
        rest += 1 + strcspn (rest + 1, ".");
      passed = g_strndup (path, rest - path);
      if (*group == RV_GROUP_STEP)
        *group = rv_settings_get_step_group (rv_path_find (root, passed));
    }
  return setting;
}

const RvSetting *
rv_path_find_setting (JsonObject *root, const char *path)
{
  RvGroup group;

  return descend (root, path, &group);
}

RvGroup
rv_path_get_group (JsonObject *root, const char *path)
{
  RvGroup group;

  descend (root, path, &group);
  return rv_path_find (root, path) != NULL ? group : 0;
}
