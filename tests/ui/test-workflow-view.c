/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "store/rv-app-settings.h"
#include "store/rv-company-offer.h"
#include "store/rv-project-private.h"
#include "ui/workflow/rv-changes.h"
#include "ui/workflow/rv-diagram.h"
#include "ui/workflow/rv-inspector.h"
#include "ui/workflow/rv-step-card.h"
#include "ui/workflow/rv-workflow-view.h"

#define wait_for_draft(f, key, json)                                                               \
  wait_until (holds (rv_project_get_draft ((f)->project->project, NULL), key, json))
#define wait_for_published(f, key, json)                                                           \
  wait_until (holds (rv_project_get_config ((f)->project->project, 0, NULL), key, json))

/* Takes @config. @json may have single quotes, and is NULL for a key that must be absent. */
static gboolean
holds (RvConfig *config, const char *key, const char *json)
{
  g_autoptr (RvConfig) owned = config;
  JsonNode *node = rv_json_lookup (config->settings, key);
  g_autofree char *expected = json != NULL ? rv_test_requote (json) : NULL;
  g_autofree char *actual = node != NULL ? rv_json_print (node, FALSE) : NULL;

  return g_strcmp0 (actual, expected) == 0;
}

static GtkWidget *
get_view (Fixture *f)
{
  return find_by_type (f->window, RV_TYPE_WORKFLOW_VIEW);
}

static GtkWidget *
get_inspector (Fixture *f)
{
  return find_by_type (f->window, RV_TYPE_INSPECTOR);
}

static GtkWidget *
get_diagram (Fixture *f)
{
  return find_by_type (f->window, RV_TYPE_DIAGRAM);
}

static void
open_designer (Fixture *f)
{
  open_window (f);
  click (f->window, "Workflow");
  wait_for_text (f, "What happens next");
}

static void
show (Fixture *f, const char *path)
{
  rv_workflow_view_show (RV_WORKFLOW_VIEW (get_view (f)), path);
  wait_for_frames (f->window);
}

static GtkWidget *
find_input (Fixture *f, const char *title, GType type)
{
  return find_by_type (find_holder (get_inspector (f), ADW_TYPE_PREFERENCES_ROW, title), type);
}

static void
choose (Fixture *f, const char *title, const char *option)
{
  AdwComboRow *row = ADW_COMBO_ROW (find_input (f, title, ADW_TYPE_COMBO_ROW));
  GtkStringList *options = GTK_STRING_LIST (adw_combo_row_get_model (row));
  guint i = 0;

  while (gtk_string_list_get_string (options, i) != NULL &&
         !g_str_has_prefix (gtk_string_list_get_string (options, i), option))
    i++;
  g_assert_nonnull (gtk_string_list_get_string (options, i));
  adw_combo_row_set_selected (row, i);
  wait_for_frames (f->window);
}

static GtkTextBuffer *
type_text (Fixture *f, const char *title, const char *text)
{
  GtkTextBuffer *buffer =
      gtk_text_view_get_buffer (GTK_TEXT_VIEW (find_input (f, title, GTK_TYPE_TEXT_VIEW)));

  gtk_text_buffer_set_text (buffer, text, -1);
  wait_for_frames (f->window);
  return buffer;
}

static void
add_part (Fixture *f, const char *map, const char *title)
{
  GtkWidget *dialog;

  gtk_widget_activate_action (get_view (f), "draft.add", "s", map);
  wait_until ((dialog = find_dialog ("Add to")) != NULL);
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (dialog, GTK_TYPE_ENTRY)), title);
  click (dialog, "Add");
  wait_until (find_dialog ("Add to") == NULL);
  wait_for_frames (f->window);
}

static gboolean
can_publish (Fixture *f)
{
  return gtk_widget_is_sensitive (find_holder (
      gtk_widget_get_last_child (gtk_widget_get_parent (find_by_type (f->window, RV_TYPE_CHANGES))),
      GTK_TYPE_BUTTON, "Publish"));
}

static void
test_the_diagram_shows_exits_and_what_waits (Fixture *f, gconstpointer data)
{
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_designer (f);
  wait_for_text (f, "1 waiting");

  assert_reads (get_diagram (f), "Extract", "First step", "Next", "Validate Data", "Agent Review",
                "1 waiting", "Approved", "Human Review", "Rejected", "Human Review", "Failed",
                "Off", "Human Review", "Export", "Ends as rejected", "Export");
  assert_reads (get_inspector (f), "What happens next", "Approved", "exported unseen", "Rejected",
                "a person always sees it", "Failed", "undecided fails");
  g_assert_false (can_publish (f));
  keep_picture (f->window, "steps");

  gtk_widget_activate (find_input (f, "Open lessons", ADW_TYPE_ACTION_ROW));
  wait_until (get_view (f) == NULL && find_text (f->window, "Lessons") != NULL);
}

static void
test_a_change_counts_once_it_is_published (Fixture *f, gconstpointer data)
{
  GtkWidget *changes;

  open_designer (f);
  press (find_holder (get_diagram (f), RV_TYPE_STEP_CARD, "Ends as rejected"), "Human Review");
  choose (f, "After an Agent Review", "Review everything");
  wait_for_draft (f, "steps.human.after_agent", "'everything'");
  wait_for_published (f, "steps.human.after_agent", "'let_through'");

  changes = find_by_type (f->window, RV_TYPE_CHANGES);
  gtk_menu_button_popup (GTK_MENU_BUTTON (find_holder (changes, GTK_TYPE_MENU_BUTTON, "1 Change")));
  wait_for_text (f,
                 "After an Agent Review: Let through what the agent approved → Review everything");
  press (changes, "→ Review everything");

  click (f->window, "Publish");
  wait_for_text (f, "All Published");
  wait_for_published (f, "steps.human.after_agent", "'everything'");
}

static void
test_a_faulty_edit_is_held_until_it_is_mended (Fixture *f, gconstpointer data)
{
  open_designer (f);
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)), FALSE);
  wait_for_text (f, "Not Saved: 1 Problem");
  assert_reads (find_holder (get_diagram (f), RV_TYPE_STEP_CARD, "Failed"),
                "It needs Reject or a Send To");
  g_assert_false (can_publish (f));

  add_part (f, "steps.agent.send_to", "Ask <b>purchasing</b>");
  wait_for_text (f, "The exit “Ask <b>purchasing</b>” leads nowhere");
  wait_for_draft (f, "steps.agent.allow_reject", "true");
  keep_picture (f->window, "steps-problem");

  choose (f, "Leads to", "Human Review");
  type_text (f, "Use when", "The order is unknown.");
  wait_for_draft (f, "steps.agent.send_to.ask_b_purchasing_b.use_when", "'The order is unknown.'");
  wait_for_draft (f, "steps.agent.allow_reject", "false");
  g_assert_true (can_publish (f));
}

static void
test_steps_are_added_connected_and_deleted (Fixture *f, gconstpointer data)
{
  GtkWidget *exit;

  skip_agent (f);
  rv_sample_import (f->project, NULL, NULL);
  open_designer (f);
  gtk_widget_activate_action (get_view (f), "draft.add-step", "s", "if");
  gtk_widget_activate_action (get_view (f), "draft.add-step", "s", "human");
  wait_for_draft (f, "steps.agent.exits.approved", "'if'");
  wait_for_draft (f, "steps.if.exits.yes", "'human_2'");

  exit = find_holder (get_diagram (f), GTK_TYPE_MENU_BUTTON, "Failed");
  gtk_menu_button_popup (GTK_MENU_BUTTON (exit));
  wait_until (find_text (exit, "Human Review 2") != NULL);
  gtk_widget_activate (gtk_widget_get_parent (find_text (exit, "Human Review 2")));
  wait_for_draft (f, "steps.agent.exits.failed", "'human_2'");

  gtk_widget_activate_action (get_view (f), "draft.connect", "(ss)", "steps.human_2.exits.rejected",
                              "agent");
  show (f, "steps.if");
  type_text (f, "Condition", "line_items.amount > 50");
  wait_for_text (f, "It leaves on Yes");
  keep_picture (f->window, "steps-many");

  gtk_widget_activate_action (get_view (f), "draft.remove", "s", "steps.human_2");
  wait_for_draft (f, "steps.if.exits.yes", "'human'");
  wait_for_draft (f, "steps.agent.exits.failed", "null");
  click (f->window, "Undo");
  wait_for_draft (f, "steps.agent.exits.failed", "'human_2'");

  click (f->window, "Discard");
  wait_for_draft (f, "steps.human_2", NULL);
  wait_for_text (f, "All Published");
}

static void
test_the_checks_of_a_step_are_set_up (Fixture *f, gconstpointer data)
{
  rv_fixture_add_model (f->project);
  open_designer (f);

  choose (f, "The agent’s model", "script (untested");
  wait_for_draft (f, "steps.agent.blind_reading.model", "'script'");

  /* The fixture has switched the workstation's Auditor off, and the step starts from that. */
  g_assert_null (find_text (get_inspector (f), "Audit decisions"));
  choose (f, "Auditor settings", "This step’s own");
  choose (f, "The agent’s model", "script (untested");
  wait_for_draft (f, "steps.agent.auditor.model", "'script'");
  wait_for_draft (f, "steps.agent.auditor.enabled", "false");

  choose (f, "Needs review before it counts", "Always");
  press (get_diagram (f), "Reviews Agent Review");
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Read lessons", GTK_TYPE_SWITCH)), FALSE);
  wait_for_draft (f, "steps.agent.second_review.card.tools",
                  "['read_page','search_text','get_review','search_catalog']");
  keep_picture (f->window, "steps-card");

  gtk_widget_activate_action (get_view (f), "draft.remove", "s", "steps.agent.second_review.card");
  wait_for_draft (f, "steps.agent.second_review.when", "'off'");
  g_assert_null (find_text (get_diagram (f), "Reviews Agent Review"));
}

static void
test_a_rule_is_tried_as_it_is_typed (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer;
  GtkTextIter iter;

  rv_sample_import (f->project, NULL, NULL);
  open_designer (f);
  show (f, "rules");
  add_part (f, "rules", "Small enough");

  buffer = type_text (f, "Expression", "total < totl + 1");
  wait_for_text (f, "At position 9");
  gtk_text_buffer_get_start_iter (buffer, &iter);
  gtk_text_iter_forward_to_tag_toggle (&iter, NULL);
  g_assert_cmpint (gtk_text_iter_get_offset (&iter), ==, 8);
  keep_picture (f->window, "rule-fault");

  type_text (f, "Expression", "total < 100");
  type_text (f, "Message", "{total} is too much.");
  wait_for_text (f, "119.00 is too much.");
  keep_picture (f->window, "rule");
  type_text (f, "Expression", "line_items.amount < 15");
  wait_for_text (f, "It fails for 2 of 3");
  type_text (f, "Expression", "total < 200");
  wait_for_text (f, "It passes");
  wait_for_draft (f, "rules.small_enough.expression", "'total < 200'");
}

static void
test_fields_and_labels_are_edited (Fixture *f, gconstpointer data)
{
  open_designer (f);
  show (f, "classes.invoice.fields.total");
  keep_picture (f->window, "field");

  add_part (f, "classes.invoice.fields", "Délivery date");
  assert_reads (get_inspector (f), "In rules: delivery_date");
  choose (f, "Type", "Date");
  type_text (f, "Labels", "delivered on?\n\n delivery date ");
  wait_for_draft (f, "classes.invoice.fields.delivery_date.labels",
                  "['delivered on?','delivery date']");

  gtk_widget_activate_action (get_view (f), "draft.remove", "s", "classes.invoice.fields.due_date");
  wait_for_text (f, "Not Saved: 1 Problem");
  click (f->window, "Undo");
  wait_for_text (f, "1 Change");
}

static void
keep_light_and_dark (Fixture *f, const char *name)
{
  g_autofree char *dark = g_strconcat (name, "-dark", NULL);

  wait_for_frames (f->window);
  keep_picture (f->window, name);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  wait_for_frames (f->window);
  keep_picture (f->window, dark);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);
}

static gboolean
total_has_label (Fixture *f, const char *label)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (f->project->project, NULL);

  return g_strv_contains (
      (const char *const *) rv_class_get_total (draft->classes->pdata[0])->labels, label);
}

static void
test_built_in_labels_are_folded_away (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer;
  GtkWidget *button;
  const char *label;

  open_designer (f);
  show (f, "classes.invoice.fields.total");
  buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (find_input (f, "Labels", GTK_TYPE_TEXT_VIEW)));
  g_assert_cmpint (gtk_text_buffer_get_char_count (buffer), ==, 0);

  gtk_expander_set_expanded (GTK_EXPANDER (find_input (f, "Labels", GTK_TYPE_EXPANDER)), TRUE);
  wait_for_text (f, "English");
  button = find_input (f, "Labels", GTK_TYPE_CHECK_BUTTON);
  label = g_object_get_data (G_OBJECT (button), "entry");

  /* What is being typed may for a moment equal a built-in label. */
  type_text (f, "Labels", label);
  g_assert_cmpint (gtk_text_buffer_get_char_count (buffer), >, 0);
  type_text (f, "Labels", "owed to us");
  wait_until (total_has_label (f, "owed to us"));
  g_assert_true (total_has_label (f, label));

  gtk_check_button_set_active (GTK_CHECK_BUTTON (button), FALSE);
  wait_until (!total_has_label (f, label));
  g_assert_true (total_has_label (f, "owed to us"));
  wait_for_text (f, "2 Changes");
  gtk_widget_grab_focus (find_input (f, "Weak labels", GTK_TYPE_TEXT_VIEW));
  keep_light_and_dark (f, "labels");

  show (f, "classes.invoice.fields.rounding");
  choose (f, "Role", "Something else");
  wait_for_text (f, "3 Changes");
}

static void
export_from_three_vendors (Fixture *f)
{
  static const char *const edits[] = { "Hollowmere|Alder", "Hollowmere|Birch", "Hollowmere|Cedar",
                                       NULL };

  skip_agent (f);
  rv_fixture_set (f->project, "steps.human.review_when", "'always'");
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      gint64 id = rv_sample_import (f->project, edits[i], edits[i]);

      rv_fixture_run (f->project);
      if (edits[i] != NULL)
        g_assert_null (rv_fixture_decide (f->project, id, "accept"));
    }
}

static void
test_recurring_buyer_becomes_our_company (Fixture *f, gconstpointer data)
{
  export_from_three_vendors (f);
  open_window (f);
  wait_for_text (f, "Several vendors bill “Fernwick Bakery”");
  wait_until (find_value (f, "total") != NULL);
  keep_light_and_dark (f, "company-offer");

  click (f->window, "Set as Our Company");
  wait_for_published (f, "company.names", "['Fernwick Bakery']");
  wait_until (find_text (f->window, "Several vendors") == NULL);

  gtk_widget_activate_action (f->window, "win.our-company", NULL);
  wait_for_text (f, "Tax numbers");
  type_text (f, "Tax numbers", "DE 811 907 980");
  wait_for_draft (f, "company",
                  "{'names':['Fernwick Bakery'],'tax_ids':['DE 811 907 980'],'accounts':[]}");
  keep_light_and_dark (f, "company");
}

static void
test_offer_ends_when_dismissed_or_locked (Fixture *f, gconstpointer data)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  export_from_three_vendors (f);
  g_settings_set_boolean (settings, "lock-configuring", TRUE);
  g_assert_null (rv_company_offer_find (f->project->project));
  g_assert_false (rv_company_offer_accept (f->project->project, "Fernwick Bakery", NULL));
  g_settings_reset (settings, "lock-configuring");

  open_window (f);
  wait_for_text (f, "Several vendors");
  gtk_widget_activate_action (find_text (f->window, "Several vendors"), "offer.dismiss", NULL);
  wait_until (find_text (f->window, "Several vendors") == NULL);
  g_assert_null (rv_company_offer_find (f->project->project));
  wait_for_published (f, "company.names", "[]");
}

static void
test_catalogs_are_chosen_from_those_there_are (Fixture *f, gconstpointer data)
{
  rv_fixture_add_catalog (f->project, "suppliers",
                          "Legal Name,Account\nHollowmere Tools Ltd,DE89370400440532013000\n");
  rv_sample_import (f->project, NULL, NULL);
  open_designer (f);
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "suppliers", GTK_TYPE_SWITCH)), TRUE);
  wait_for_draft (f, "steps.agent.catalogs", "['suppliers']");

  show (f, "classes.invoice.fields.buyer_name");
  choose (f, "Comes from the catalog", "suppliers");
  choose (f, "Column with the value", "Legal Name");
  wait_for_draft (f, "classes.invoice.fields.buyer_name.catalog.column", "'legal_name'");

  show (f, "rules.total_limit");
  type_text (f, "Expression", "not in_catalog('suppliers', 'legal_name', vendor_name)");
  wait_for_text (f, "It fails");
}

static void
test_an_outside_step_is_limited_to_keys (Fixture *f, gconstpointer data)
{
  g_free (rv_integration_keys_create (f->project->project, "Night shift", NULL));
  open_designer (f);
  g_assert_null (find_text (get_inspector (f), "Integration Keys"));

  choose (f, "Who reviews", "An agent on an integration key");
  wait_for_text (f, "Claim lasts");
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Night shift", GTK_TYPE_SWITCH)), TRUE);
  wait_for_draft (f, "steps.agent.keys", "['Night shift']");
  keep_picture (f->window, "steps-keys");
}

static void
test_an_edit_outlasts_the_window (Fixture *f, gconstpointer data)
{
  open_designer (f);
  show (f, "");
  keep_picture (f->window, "project");
  gtk_editable_set_text (GTK_EDITABLE (find_input (f, "total_limit", GTK_TYPE_ENTRY)), "5,000");
  wait_until (find_text (GTK_WIDGET (f->window), "between its thousands") != NULL);
  gtk_editable_set_text (GTK_EDITABLE (find_input (f, "total_limit", GTK_TYPE_ENTRY)), "5000,50");
  close_window (f);
  wait_for_draft (f, "constants.total_limit", "'5000.50'");
}

static void
test_held_edits_outlast_the_window (Fixture *f, gconstpointer data)
{
  open_designer (f);
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)), FALSE);
  type_text (f, "Instructions for the agent", "Mind the freight.");
  close_window (f);
  wait_for_draft (f, "steps.agent.instructions", "''");
  g_assert_true (
      rv_project_set_draft (f->project->project, "steps.agent.title", "\"Invoice check\"", NULL));

  open_designer (f);
  wait_for_text (f, "Not Saved: 1 Problem");
  keep_picture (f->window, "held-edits");
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)), TRUE);
  wait_for_draft (f, "steps.agent.instructions", "'Mind the freight.'");
  wait_for_draft (f, "steps.agent.title", "'Invoice check'");
  close_window (f);

  open_designer (f);
  wait_for_text (f, "2 Changes");
}

static void
test_held_edits_outlast_a_change_from_elsewhere (Fixture *f, gconstpointer data)
{
  open_designer (f);
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)), FALSE);
  type_text (f, "Instructions for the agent", "Mind the freight.");
  g_assert_true (
      rv_project_set_draft (f->project->project, "steps.agent.title", "\"Invoice check\"", NULL));
  wait_until (find_text (get_diagram (f), "Invoice check") != NULL);
  wait_for_text (f, "Not Saved: 1 Problem");

  /* The window has no time to notice this one before it saves. */
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)), TRUE);
  g_assert_true (rv_project_set_draft (f->project->project, "budget.tokens", "5000", NULL));
  close_window (f);
  wait_for_draft (f, "steps.agent.instructions", "'Mind the freight.'");
  wait_for_draft (f, "steps.agent.title", "'Invoice check'");
  wait_for_draft (f, "budget.tokens", "5000");
}

static void
test_discarded_edits_do_not_come_back (Fixture *f, gconstpointer data)
{
  open_designer (f);
  gtk_switch_set_active (GTK_SWITCH (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)), FALSE);
  close_window (f);

  open_designer (f);
  wait_for_text (f, "Not Saved: 1 Problem");
  click (f->window, "Discard");
  close_window (f);

  open_designer (f);
  wait_for_text (f, "All Published");
}

static void
test_closing_asks_about_edits_that_cannot_be_written (Fixture *f, gconstpointer data)
{
  open_designer (f);
  g_assert_true (rv_db_script (rv_project_get_db (f->project->project),
                               "CREATE TRIGGER full BEFORE INSERT ON properties "
                               "BEGIN SELECT raise(ABORT, 'The disk is full'); END",
                               NULL));
  type_text (f, "Instructions for the agent", "Mind the freight.");
  wait_for_text (f, "The disk is full");

  g_object_add_weak_pointer (G_OBJECT (f->window), (gpointer *) &f->window);
  gtk_window_close (GTK_WINDOW (f->window));
  wait_until (find_dialog ("edits of the workflow could not be saved") != NULL);
  click (find_dialog ("Discard Your Changes?"), "Discard");
  wait_until (f->window == NULL);
}

static void
test_a_change_from_elsewhere_shows (Fixture *f, gconstpointer data)
{
  open_designer (f);
  g_assert_true (
      rv_project_set_draft (f->project->project, "steps.agent.title", "\"Invoice check\"", NULL));
  wait_until (find_text (get_diagram (f), "Invoice check") != NULL);
  wait_for_text (f, "1 Change");
}

static void
test_locked_configuring_leaves_reviewing (Fixture *f, gconstpointer data)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_designer (f);
  g_settings_set_boolean (settings, "lock-configuring", TRUE);
  wait_for_text (f, "Locked by an administrator");
  g_assert_false (rv_configuring_check (NULL));
  g_assert_false (gtk_widget_is_sensitive (find_input (f, "Allow Reject", GTK_TYPE_SWITCH)));
  gtk_widget_activate_action (get_view (f), "draft.remove", "s", "steps.validate");
  wait_for_frames (f->window);
  assert_reads (get_view (f), "All Published", "Validate Data");
  keep_picture (f->window, "locked");

  click (f->window, "Review");
  wait_for_text (f, "Reject");
  keep_picture (f->window, "review");
  click (f->window, "Reject");
  wait_for_record (f, 1, "state", "rejected");
  g_settings_reset (settings, "lock-configuring");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/designer/the-diagram-shows-exits-and-what-waits",
            test_the_diagram_shows_exits_and_what_waits);
  add_test ("/designer/a-change-counts-once-it-is-published",
            test_a_change_counts_once_it_is_published);
  add_test ("/designer/a-faulty-edit-is-held-until-it-is-mended",
            test_a_faulty_edit_is_held_until_it_is_mended);
  add_test ("/designer/steps-are-added-connected-and-deleted",
            test_steps_are_added_connected_and_deleted);
  add_test ("/designer/the-checks-of-a-step-are-set-up", test_the_checks_of_a_step_are_set_up);
  add_test ("/designer/a-rule-is-tried-as-it-is-typed", test_a_rule_is_tried_as_it_is_typed);
  add_test ("/designer/fields-and-labels-are-edited", test_fields_and_labels_are_edited);
  add_test ("/designer/built-in-labels-are-folded-away", test_built_in_labels_are_folded_away);
  add_test ("/designer/recurring-buyer-becomes-our-company",
            test_recurring_buyer_becomes_our_company);
  add_test ("/designer/offer-ends-when-dismissed-or-locked",
            test_offer_ends_when_dismissed_or_locked);
  add_test ("/designer/catalogs-are-chosen-from-those-there-are",
            test_catalogs_are_chosen_from_those_there_are);
  add_test ("/designer/an-outside-step-is-limited-to-keys",
            test_an_outside_step_is_limited_to_keys);
  add_test ("/designer/an-edit-outlasts-the-window", test_an_edit_outlasts_the_window);
  add_test ("/designer/held-edits-outlast-the-window", test_held_edits_outlast_the_window);
  add_test ("/designer/held-edits-outlast-a-change-from-elsewhere",
            test_held_edits_outlast_a_change_from_elsewhere);
  add_test ("/designer/discarded-edits-do-not-come-back", test_discarded_edits_do_not_come_back);
  add_test ("/designer/closing-asks-about-edits-that-cannot-be-written",
            test_closing_asks_about_edits_that_cannot_be_written);
  add_test ("/designer/a-change-from-elsewhere-shows", test_a_change_from_elsewhere_shows);
  add_test ("/designer/locked-configuring-leaves-reviewing",
            test_locked_configuring_leaves_reviewing);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
