/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-knowledge-fixture.h"

#include "ui/rv-item.h"

#include "store/rv-memory.h"
#include "ui/lessons/rv-lesson-form.h"
#include "ui/rv-word-diff.h"

static void
count (Fixture *f, const char *name, const char *kind, int times)
{
  for (int visit = 1; visit <= times; visit++)
    g_assert_true (rv_lessons_count (f->project->project, "agent", name, kind, 1, visit, NULL));
}

static void
add_lessons (Fixture *f)
{
  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_fixture_advance (f->project);

  teach (
      f, "agent", RV_LESSON_OVERVIEW,
      "{'text': 'Most issues are totals taken from the wrong line, and dates read in the wrong order. Check the line under the tax first.'}");
  teach (
      f, "agent", "net-as-total",
      "{'topic': 'Totals', 'line': 'The net is taken for the total when the tax has its own box.', "
      "'text': 'Use the amount after the tax line. It is usually bold.', "
      "'applies_to': 'Spanish invoices with a separate tax box', 'outcome': 'Corrected and accepted', "
      "'recommended_change': 'Add Importe total to the labels of Total.'}");
  teach (
      f, "agent", "day-first",
      "{'topic': 'Dates', 'line': 'Dutch vendors write the day first.', 'text': 'Compare with the due date.', "
      "'applies_to': 'Duinvonk', 'outcome': 'Confirmed'}");
  teach (
      f, "agent", "stamp-over-iban",
      "{'topic': 'Bank details', 'line': 'A stamp can hide digits of the IBAN.', 'text': 'Send it to a person.', "
      "'outcome': 'Sent to a person'}");
  count (f, "net-as-total", "taught", 1);
  count (f, "net-as-total", "used", 9);
  count (f, "net-as-total", "helped", 7);
  count (f, "day-first", "used", 3);
  count (f, "day-first", "helped", 2);
  count (f, "stamp-over-iban", "used", 12);
  g_assert_true (rv_lessons_set_pinned (f->project->project, "agent", "day-first", TRUE, NULL));
}

static GtkColumnView *
get_table (Fixture *f)
{
  wait_until (find_by_type (f->window, GTK_TYPE_COLUMN_VIEW) != NULL);
  return GTK_COLUMN_VIEW (find_by_type (f->window, GTK_TYPE_COLUMN_VIEW));
}

static GtkColumnViewColumn *
get_column (Fixture *f, guint position)
{
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (get_table (f)), position);

  return column;
}

static void
open_row (Fixture *f, guint position)
{
  g_signal_emit_by_name (get_table (f), "activate", position);
  wait_for_text (f, "Counts");
}

static void
type_text (Fixture *f, const char *text)
{
  GtkWidget *view = find_by_type (f->window, GTK_TYPE_TEXT_VIEW);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), text, -1);
}

static const char *
read_lesson (Fixture *f, const char *name, const char *member)
{
  g_autoptr (JsonObject) lesson = rv_lessons_get (f->project->project, "agent", name, NULL);

  return lesson != NULL ? g_string_chunk_insert (f->project->texts, rv_json_string (lesson, member))
                        : NULL;
}

static void
test_sort_edit_and_restore (Fixture *f, gconstpointer data)
{
  add_lessons (f);
  open_knowledge (f, "Lessons");
  wait_for_text (f, "stamp-over-iban");
  assert_reads (f->window, "Most issues are totals", "net-as-total", "HT-1042", "day-first",
                "stamp-over-iban", "Never helped");
  keep_picture (f->window, "lessons");

  gtk_column_view_sort_by_column (get_table (f), get_column (f, 4), GTK_SORT_ASCENDING);
  wait_for_frames (f->window);
  assert_reads (f->window, "day-first", "net-as-total", "stamp-over-iban");

  open_row (f, 1);
  assert_reads (f->window, "Use the amount after", "Last changed by Agent Review (agent)",
                "Recommended Change", "9 (9 over all versions)", "Overturned");
  click (f->window, "Edit");
  keep_picture (f->window, "lesson-form");
  type_text (f, "Use the amount below the tax line. It is usually bold, and ends in €.");
  click (f->window, "Save");
  wait_for_text (f, "Use the amount after below the tax line.");
  assert_reads (f->window, "Previous version by Agent Review (agent)", "0 (9 over all versions)");
  g_assert_cmpstr (read_lesson (f, "net-as-total", "source"), ==, "person");
  keep_picture (f->window, "lesson");

  click (f->window, "Restore Previous Version");
  wait_for_text (f, "Use the amount below after the tax line.");
  g_assert_cmpstr (read_lesson (f, "net-as-total", "text"), ==,
                   "Use the amount after the tax line. It is usually bold.");

  press (f->window, "HT-1042");
  wait_until (find_value (f, "total") != NULL);
  close_window (f);
}

static void
test_columns_are_remembered (Fixture *f, gconstpointer data)
{
  add_lessons (f);
  open_knowledge (f, "Lessons");
  gtk_column_view_insert_column (get_table (f), 1, get_column (f, 4));
  gtk_column_view_column_set_fixed_width (get_column (f, 1), 123);
  gtk_column_view_sort_by_column (get_table (f), get_column (f, 1), GTK_SORT_DESCENDING);
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (get_table (f)), "columns.topic", NULL));
  close_window (f);

  open_knowledge (f, "Lessons");
  wait_for_text (f, "day-first");
  g_assert_cmpstr (gtk_column_view_column_get_title (get_column (f, 1)), ==, "Used");
  g_assert_cmpint (gtk_column_view_column_get_fixed_width (get_column (f, 1)), ==, 123);
  g_assert_null (find_text (f->window, "Bank details"));
  assert_reads (f->window, "stamp-over-iban", "net-as-total", "day-first");
}

static void
test_search_and_others_writes (Fixture *f, gconstpointer data)
{
  add_lessons (f);
  open_knowledge (f, "Lessons");
  wait_for_text (f, "day-first");
  search_for (f, "DUE duinvonk");
  wait_for_no_text (f, "net-as-total");
  assert_reads (f->window, "day-first");

  search_for (f, "rounding");
  wait_for_text (f, "No Results Found");
  teach (f, "agent", "cents", "{'topic': 'Rounding', 'line': 'A cent is lost.', 'text': 'Fine.'}");
  wait_for_text (f, "A cent is lost.");
}

static void
test_add_pin_delete_and_undo (Fixture *f, gconstpointer data)
{
  GtkWidget *form;

  open_knowledge (f, "Lessons");
  wait_for_text (f, "No Lessons Yet");
  keep_picture (f->window, "lessons-empty");
  click (f->window, "Add a Lesson");
  click (f->window, "Save");
  wait_for_text (f, "“Name” is empty.");

  form = find_by_type (f->window, RV_TYPE_LESSON_FORM);
  for (GtkWidget *widget = form; widget != NULL; widget = next_widget (form, widget))
    if (GTK_IS_ENTRY (widget))
      gtk_editable_set_text (GTK_EDITABLE (widget), "<b>mine</b> & co");
  type_text (f, "<a href='x'>All</a> of it.");
  click (f->window, "Save");
  open_row (f, 0);
  assert_reads (f->window, "<b>mine</b> & co", "<a href='x'>All</a> of it.");

  click (f->window, "Pin");
  wait_for_text (f, "Unpin");
  g_assert_false (can_press (f, "Delete"));
  click (f->window, "Unpin");
  wait_until (can_press (f, "Delete"));

  click (f->window, "Delete");
  wait_for_text (f, "Deleted “<b>mine</b> & co”");
  wait_for_text (f, "No Lessons Yet");
  click (f->window, "Undo");
  open_row (f, 0);

  click (f->window, "Delete");
  wait_for_text (f, "No Lessons Yet");
  g_signal_emit_by_name (find_by_tooltip (f, "Deleted Lessons"), "clicked");
  keep_picture (f->window, "lessons-deleted");
  click (f->window, "Restore");
  wait_for_text (f, "No lesson has been deleted.");
  g_assert_nonnull (read_lesson (f, "<b>mine</b> & co", "text"));
}

static void
test_overview (Fixture *f, gconstpointer data)
{
  add_lessons (f);
  open_knowledge (f, "Lessons");
  wait_for_text (f, "Most issues");
  click (f->window, "Edit");
  click (f->window, "Save");
  g_assert_cmpstr (read_lesson (f, RV_LESSON_OVERVIEW, "source"), ==, "agent");

  click (f->window, "Edit");
  type_text (f, "Mind the totals.");
  click (f->window, "Save");
  wait_for_text (f, "Restore Previous Version");
  assert_reads (f->window, "Mind the totals.");
  click (f->window, "Restore Previous Version");
  wait_for_text (f, "Most issues");
  click (f->window, "Show All");
  assert_reads (f->window, "Changes Since the Previous Version", "Mind");
}

static void
test_steps (Fixture *f, gconstpointer data)
{
  add_lessons (f);
  g_assert_true (rv_project_set_draft (
      f->project->project, "steps.second",
      "{\"type\": \"agent\", \"title\": \"Second Look\", \"lessons\": \"use\", "
      "\"exits\": {\"approved\": \"human\", \"rejected\": \"human\"}}",
      NULL));
  teach (f, "second", "other", "{'topic': 'T', 'line': 'Of the second step.', 'text': 'In full.'}");
  open_knowledge (f, "Lessons");
  wait_for_text (f, "day-first");

  gtk_drop_down_set_selected (GTK_DROP_DOWN (find_by_type (f->window, GTK_TYPE_DROP_DOWN)), 1);
  wait_for_text (f, "Of the second step.");
  assert_reads (f->window, "learns no new ones", "Second Look");
  g_assert_null (find_text (f->window, "day-first"));
  keep_picture (f->window, "lessons-steps");

  gtk_widget_activate_action (f->window, "win.open-lessons", "s", "agent");
  wait_for_text (f, "day-first");
}

static void
test_lock (Fixture *f, gconstpointer data)
{
  static const char *const buttons[] = { "Ask the Assistant", "Pin", "Delete", "Edit" };

  add_lessons (f);
  open_knowledge (f, "Lessons");
  open_row (f, 0);
  set_locked (TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++)
    wait_until (!can_press (f, buttons[i]));
  g_signal_emit_by_name (find_by_tooltip (f, "Back"), "clicked");
  assert_reads (f->window, "locked configuring");
  g_assert_false (gtk_widget_is_sensitive (find_by_tooltip (f, "Add a Lesson")));

  set_locked (FALSE);
  wait_until (can_press (f, "Edit"));
}

static char *
read_marked (GtkWidget *label, PangoAttrType type)
{
  GSList *all = pango_attr_list_get_attributes (gtk_label_get_attributes (GTK_LABEL (label)));
  GString *marked = g_string_new (NULL);

  for (const GSList *l = all; l != NULL; l = l->next)
    {
      const PangoAttribute *attribute = l->data;

      if (attribute->klass->type == type)
        g_string_append_printf (marked, "[%.*s]",
                                (int) (attribute->end_index - attribute->start_index),
                                gtk_label_get_text (GTK_LABEL (label)) + attribute->start_index);
    }
  g_slist_free_full (all, (GDestroyNotify) pango_attribute_destroy);
  return g_string_free (marked, FALSE);
}

static void
test_word_diff (void)
{
  static const char *const cases[][4] = {
    { "Größe is the net amount.", "Größe is the gross amount due.", "[net]", "[gross][due]" },
    { "Total, Summe", "Total, Summe, Yhteensä", "", "[, Yhteensä]" },
    { "all of it went", NULL, "[all of it went]", "" },
    { "", "<new>", "", "[<new>]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GtkWidget) label = g_object_ref_sink (rv_word_diff_new (cases[i][0], cases[i][1]));
      g_autofree char *removed = read_marked (label, PANGO_ATTR_STRIKETHROUGH);
      g_autofree char *added = read_marked (label, PANGO_ATTR_UNDERLINE);

      g_assert_cmpstr (removed, ==, cases[i][2]);
      g_assert_cmpstr (added, ==, cases[i][3]);
    }
}

static guint
count_memory (Fixture *f)
{
  g_autoptr (JsonArray) entries = rv_memory_list (f->project->project, NULL);

  return rv_json_length (entries);
}

static void
test_memory (Fixture *f, gconstpointer data)
{
  guint n_entries;

  skip_agent (f);
  open_knowledge (f, "Memory");
  wait_for_text (f, "Nothing in Memory Yet");

  rv_fixture_set (f->project, "steps.human.after_agent", "'everything'");
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  wait_for_record (f, 1, "state", "waiting_for_person");
  g_assert_null (rv_fixture_change (
      f->project, 1,
      (RvChange){ RV_CHANGE_SET, .document = 1, .field = "total", .text = "119.00" }));
  g_assert_null (rv_fixture_decide (f->project, 1, "accept"));
  wait_for_text (f, "By the label “Total”, page 1");
  assert_reads (f->window, "Taught by a person on", "HT-1042");
  keep_picture (f->window, "memory");
  n_entries = count_memory (f);

  search_for (f, "nobody");
  wait_for_text (f, "No Results Found");
  search_for (f, "total");
  wait_for_text (f, "Forget Vendor");

  g_signal_emit_by_name (find_by_tooltip (f, "Forget Total"), "clicked");
  wait_for_no_text (f, "By the label “Total”");
  g_assert_cmpuint (count_memory (f), ==, n_entries - 1);
  click (f->window, "Undo");
  wait_for_text (f, "By the label “Total”");

  click (f->window, "Forget Vendor");
  wait_for_text (f, "Nothing in Memory Yet");
  g_assert_cmpuint (count_memory (f), ==, 0);
  wait_until (find_text (f->window, "Forgot ") != NULL &&
              find_text (f->window, "an entry") == NULL);
  click (f->window, "Undo");
  wait_until (count_memory (f) == n_entries);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  g_settings_reset (settings, "lesson-columns");
  fixture_set_up (f, data);
}

#define add(path, function) g_test_add (path, Fixture, NULL, set_up, function, fixture_tear_down)

static void
test_sort_by_menu (Fixture *f, gconstpointer data)
{
  GtkWidget *table;

  teach (f, "agent", "Alpha", "{'topic': 'Tax', 'line': 'One.', 'text': 'One.'}");
  teach (f, "agent", "Beta", "{'topic': 'Sums', 'line': 'Two.', 'text': 'Two.'}");
  open_knowledge (f, "Lessons");
  wait_for_text (f, "Beta");
  g_assert_null (find_text (f->window, "Show All"));

  table = find_by_type (f->window, GTK_TYPE_COLUMN_VIEW);
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (RvItem) first = NULL;

      gtk_widget_activate_action (table, "columns.sort-by", "s", "topic");
      first = g_list_model_get_item (
          G_LIST_MODEL (gtk_column_view_get_model (GTK_COLUMN_VIEW (table))), 0);
      g_assert_cmpstr (rv_json_string (rv_item_get_json (first), "name"), ==,
                       i == 0 ? "Beta" : "Alpha");
    }
}

static void
test_unsaved (Fixture *f, gconstpointer data)
{
  open_knowledge (f, "Lessons");
  wait_for_text (f, "The agent writes the overview");
  gtk_widget_activate_action (find_text (f->window, "The agent writes"), "lessons.add", NULL);
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (GTK_WINDOW (f->window))), "Freight");

  g_object_add_weak_pointer (G_OBJECT (f->window), (gpointer *) &f->window);
  gtk_window_close (GTK_WINDOW (f->window));
  wait_until (find_dialog ("Discard Your Changes?") != NULL);
  g_assert_nonnull (find_text (f->window, "New Lesson"));
  click (find_dialog ("Discard Your Changes?"), "Discard");
  wait_until (f->window == NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add ("/lessons/sorted-edited-and-restored", test_sort_edit_and_restore);
  add ("/lessons/columns-are-remembered", test_columns_are_remembered);
  add ("/lessons/search-sees-what-others-write", test_search_and_others_writes);
  add ("/lessons/markup-stays-text-through-add-delete-and-undo", test_add_pin_delete_and_undo);
  add ("/lessons/overview-is-edited-and-restored", test_overview);
  add ("/lessons/each-step-has-its-own", test_steps);
  add ("/lessons/lock-leaves-only-reading", test_lock);
  g_test_add_func ("/lessons/difference-is-struck-and-underlined", test_word_diff);
  add ("/memory/is-forgotten-and-brought-back", test_memory);
  add_test ("/lessons/sorted-from-the-menu", test_sort_by_menu);
  add_test ("/lessons/closing-asks-about-an-unsaved-one", test_unsaved);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
