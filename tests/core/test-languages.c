/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-kind.h"
#include "core/rv-language.h"
#include "core/rv-months.h"
#include "core/rv-setting.h"
#include "rv-core-fixture.h"

#define FOLDER "../data/languages"
#define TOTAL "classes.invoice.fields.total"
#define MAX_LABEL_WORDS 10

typedef enum
{
  SYNTAX_TEXT,
  SYNTAX_LOWER_CASE,
  SYNTAX_LABEL,
  SYNTAX_REGEX,
} Syntax;

/* The lists that a pack may have, as docs/languages.md describes them. */
/* clang-format off */
static const struct
{
  const char *keys;
  Syntax syntax;
} lists[] = {
  { "common_words", SYNTAX_LOWER_CASE },
  { "vocabularies\\.(?<vocabulary>\\w+)\\.(?<role>\\w+)\\.(labels|weak_labels|cues)", SYNTAX_LABEL },
  { "vocabularies\\.(?<vocabulary>\\w+)\\.(other_labels|other_cues|filler_words|other_headings|subtotal_labels)", SYNTAX_LABEL },
  { "titles\\.(clear|weak|remarks)\\.(?<kind>\\w+)", SYNTAX_LABEL },
  { "titles\\.(number_words|words_before|words_after)", SYNTAX_TEXT },
  { "titles\\.(reference_words|other_papers)", SYNTAX_REGEX },
  { "names\\.(legal_forms|keys|postcodes|salutations|honorifics)", SYNTAX_REGEX },
  { "names\\.(lead_ins|placeholders)", SYNTAX_REGEX },
  { "names\\.(address|bank|contact|holder|register)_words", SYNTAX_REGEX },
  { "names\\.ignored_words", SYNTAX_TEXT },
  { "accounts\\.(debited|closed)", SYNTAX_LABEL },
  { "countries\\.[A-Z]{2}\\.signs", SYNTAX_REGEX },
  { "tables\\.position_headings", SYNTAX_REGEX },
  { "dates\\.months\\.([1-9]|1[0-2])", SYNTAX_TEXT },
  { "dates\\.(ordinals|before_(month|year)|after_(day|month|year))", SYNTAX_REGEX },
  { "dates\\.(buddhist_signs|month_first_addresses)", SYNTAX_REGEX },
  { "dates\\.eras\\.[0-9]{4}", SYNTAX_TEXT },
  { "dates\\.(range_words|range_starts|start_words|end_words|period_words)", SYNTAX_TEXT },
  { "slips\\.(refunds|no_sales)|amendments\\.(account|total)", SYNTAX_REGEX },
  { "figures\\.amount_words", SYNTAX_TEXT },
  { "figures\\.currency_names\\.(?<currency>\\w+)", SYNTAX_LOWER_CASE },
  { "figures\\.(units|credit_marks|currency_lookalikes|qualifiers|included)", SYNTAX_REGEX },
  { "conventions\\.(decimal_point|decimal_comma_and_day_first|likely_(day|month)_first)", SYNTAX_REGEX },
  { "catalogs\\.(vendor_lists|(name|iban)\\.(clear|possible)|iban\\.never)", SYNTAX_TEXT },
  { "receipts\\.(suggestions|other_dates|till_words|credit_terms|not_names|lead_ins|trades|firm_words|"
    "(day|month)_first_signs)", SYNTAX_REGEX },
  { "receipts\\.(year_first_signs|card_words|customer_headings)", SYNTAX_REGEX },
  { "receipts\\.((day|year)_first_countries|whole_unit_currencies)", SYNTAX_TEXT },
  { "catalogs\\.total_rows", SYNTAX_REGEX },
  { "prose\\.(changed|added|deleted|holds|settled|none_left|all|row|hedges|others|auxiliaries|"
    "indefinite_articles|conjunctions|clause_starts|small_words|arithmetic|and|it|to|none)", SYNTAX_REGEX },
};
/* clang-format on */

static gboolean
is_vocabulary (const char *name)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), name);
  g_autofree char *fault =
      rv_setting_find_fault (rv_settings_find (RV_GROUP_CLASS, "vocabulary"), node);

  return fault == NULL;
}

static gboolean
names_known_things (const GMatchInfo *key)
{
  g_autofree char *vocabulary = g_match_info_fetch_named (key, "vocabulary");
  g_autofree char *role = g_match_info_fetch_named (key, "role");
  g_autofree char *kind = g_match_info_fetch_named (key, "kind");
  g_autofree char *currency = g_match_info_fetch_named (key, "currency");

  return (vocabulary == NULL || is_vocabulary (vocabulary)) &&
         (role == NULL || rv_field_role_from_string (role) != RV_FIELD_ROLE_NONE) &&
         (kind == NULL || g_strcmp0 (rv_kind_to_string (rv_kind_from_string (kind)), kind) == 0) &&
         (currency == NULL || rv_currency_is_code (currency));
}

static gboolean
is_label (const char *entry)
{
  g_auto (GStrv) words = g_strsplit (entry, " ", -1);

  for (char **word = words; *word != NULL; word++)
    if (!g_regex_match_simple ("^\\*?[^|?*]+(\\|\\*?[^|?*]+)*\\??\\z", *word, 0, 0))
      return FALSE;
  return g_strv_length (words) <= MAX_LABEL_WORDS;
}

/* A capturing group would shift those of the pattern that the entry goes into. */
static gboolean
is_regex (const char *entry)
{
  g_autoptr (GRegex) regex = g_regex_new (entry, 0, 0, NULL);

  return regex != NULL && g_regex_get_capture_count (regex) == 0 &&
         !g_regex_match (regex, "", 0, NULL);
}

static gboolean
is_entry (const char *entry, Syntax syntax)
{
  g_autofree char *lower = g_utf8_strdown (entry, -1);

  if (syntax == SYNTAX_LABEL || syntax == SYNTAX_REGEX)
    return syntax == SYNTAX_LABEL ? is_label (entry) : is_regex (entry);
  return strchr (entry, '|') == NULL && (syntax == SYNTAX_TEXT || g_str_equal (entry, lower));
}

static void
check_list (const char *key, JsonArray *entries)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autofree char *pattern = g_strdup_printf ("^%s\\z", lists[i].keys);
      g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;

      if (!g_regex_match (regex, key, 0, &match) || !names_known_things (match))
        continue;

      for (guint j = 0; j < json_array_get_length (entries); j++)
        {
          const char *entry = rv_json_node_string (json_array_get_element (entries, j));

          if (entry == NULL || *entry == '\0' || !is_entry (entry, lists[i].syntax))
            g_test_fail_printf ("Entry %u of %s is malformed", j + 1, key);
        }
      return;
    }
  g_test_fail_printf ("There is no list %s", key);
}

static void
check_section (JsonObject *section, const char *prefix)
{
  g_autoptr (GList) names = json_object_get_members (section);

  for (GList *l = names; l != NULL; l = l->next)
    {
      JsonNode *node = json_object_get_member (section, l->data);
      g_autofree char *key = g_strconcat (prefix, l->data, NULL);
      g_autofree char *inner = g_strconcat (key, ".", NULL);

      if (JSON_NODE_HOLDS_OBJECT (node))
        check_section (json_node_get_object (node), inner);
      else if (JSON_NODE_HOLDS_ARRAY (node))
        check_list (key, json_node_get_array (node));
      else if (g_regex_match_simple (
                   "^dates\\.(shortens_months|year_first|order_varies|slash_before_month_only)$",
                   key, 0, 0))
        g_assert_true (json_node_get_value_type (node) == G_TYPE_BOOLEAN);
      else if (!g_str_equal (key, "name") && !g_str_equal (key, "credit"))
        g_test_fail_printf ("%s is no list", key);
    }
}

static void
test_pack_is_valid (gconstpointer data)
{
  const RvLanguage *language = data;
  g_autofree char *file_name = g_strconcat (language->code, ".json", NULL);
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, FOLDER, file_name, NULL));
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = rv_json_parse_file (bytes, &error);

  g_assert_no_error (error);
  g_assert_nonnull (rv_json_string (rv_json_node_object (root), "name"));
  g_assert_nonnull (rv_json_string (rv_json_node_object (root), "credit"));
  check_section (json_node_get_object (root), "");
}

static void
test_every_file_is_built_in (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, FOLDER, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_files = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    n_files += g_str_has_suffix (name, ".json");
  g_assert_cmpuint (rv_languages_list ()->len, ==, n_files);
}

static void
test_months (void)
{
  static const char *const names[] = {
    "january januar janvier januari enero gennaio Jänner jan ene stycznia",
    "february februar février februari febrero febbraio févr helmikuuta",
    "march März mars maart marzo maerz mrz mrt mar março",
    "april avril abril aprile avr dubna",
    "may mai mei mayo maggio mag Μαΐου",
    "june juni juin junio giugno giu",
    "july juli juillet julio luglio juil",
    "august août augustus agosto ago",
    "september septembre septiembre setiembre settembre sept set",
    "october oktober octobre octubre ottobre okt października",
    "november novembre noviembre nov",
    "december dezember décembre diciembre dicembre dez prosinec",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_auto (GStrv) words = g_strsplit (names[i], " ", -1);

      for (char **word = words; *word != NULL; word++)
        if (rv_months_find (*word, 0) != (int) i + 1)
          g_test_fail_printf ("“%s” is month %d", *word, rv_months_find (*word, 0));
    }

  /* June or July; October in Croatian and November in Polish. */
  g_assert_cmpint (rv_months_find ("jui", 0), ==, 0);
  g_assert_cmpint (rv_months_find ("listopada", 0), ==, 0);
}

static void
test_decimals_of_currencies (void)
{
  g_assert_true (rv_currency_has_no_cents ("JPY"));
  g_assert_true (rv_currency_has_no_cents ("HUF"));
  g_assert_false (rv_currency_has_no_cents ("SEK"));
  g_assert_cmpint (rv_currency_find_decimal_mark ("KWD", '.'), ==, '.');
  g_assert_cmpint (rv_currency_find_decimal_mark ("EUR", '.'), ==, ',');
}

static gboolean
has_label (const RvConfig *config, const char *field, const char *label)
{
  return g_strv_contains (
      (const char *const *) rv_class_find_field (config->classes->pdata[0], field)->labels, label);
}

static void
test_only_own_changes_to_labels_are_stored (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (RvConfig) loaded = NULL;
  g_autofree char *untouched = rv_config_to_json (config);
  g_autofree char *stored = NULL;

  g_assert_true (has_label (config, "total", "rechnungs|end summe"));
  g_assert_null (strstr (untouched, "rechnung"));

  change_setting (&config, TOTAL ".labels", "[\"kaikki\", \"total iva incluido\"]");
  stored = rv_config_to_json (config);
  g_assert_null (strstr (stored, "total iva incluido"));

  loaded = rv_config_new (stored, NULL);
  g_assert_true (json_object_equal (loaded->settings, config->settings));
  g_assert_cmpuint (g_strv_length (rv_class_get_total (loaded->classes->pdata[0])->labels), ==, 2);
  g_assert_true (has_label (loaded, "total", "kaikki"));
  g_assert_true (has_label (loaded, "total", "total iva incluido"));
}

static void
test_labels_follow_the_role (void)
{
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  change_setting (&config, "classes.invoice.fields.extra",
                  "{\"type\": \"amount\", \"labels\": [\"mine\"]}");
  change_setting (&config, "classes.invoice.fields.extra.role", "\"rounding\"");
  g_assert_true (has_label (config, "extra", "round off"));

  change_setting (&config, "classes.invoice.fields.extra.role", "\"previous_balance\"");
  g_assert_false (has_label (config, "extra", "round off"));
  g_assert_true (has_label (config, "extra", "arrears"));

  change_setting (&config, "classes.invoice.vocabulary", "null");
  g_assert_false (has_label (config, "extra", "arrears"));
  g_assert_true (has_label (config, "extra", "mine"));
}

static void
test_malformed_labels_are_refused (void)
{
  static const char *const values[] = { "null", "[1]", "{}", "{\"added\": [1], \"removed\": []}" };
  g_autoptr (RvConfig) config = rv_template_new_invoice ();

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_setting (config, TOTAL ".labels", values[i], &error));
      g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < rv_languages_list ()->len; i++)
    {
      const RvLanguage *language = rv_languages_list ()->pdata[i];
      g_autofree char *path = g_strconcat ("/languages/pack-is-valid/", language->code, NULL);

      g_test_add_data_func (path, language, test_pack_is_valid);
    }
  g_test_add_func ("/languages/every-file-is-built-in", test_every_file_is_built_in);
  g_test_add_func ("/languages/months", test_months);
  g_test_add_func ("/languages/decimals-of-currencies", test_decimals_of_currencies);
  g_test_add_func ("/languages/only-own-changes-to-labels-are-stored",
                   test_only_own_changes_to_labels_are_stored);
  g_test_add_func ("/languages/labels-follow-the-role", test_labels_follow_the_role);
  g_test_add_func ("/languages/malformed-labels-are-refused", test_malformed_labels_are_refused);
  return g_test_run ();
}
