/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-knowledge-fixture.h"

#include "ui/rv-compat.h"

#define MAX_TAB_STOPS 600
#define LARGE_TEXT_DPI (120 * 1024)

/* The members of these are reached with the arrow keys. */
static GtkWidget *
get_tab_stop (GtkWidget *widget)
{
  GtkWidget *list = gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX);
  GType groups[] = { GTK_TYPE_COLUMN_VIEW, GTK_TYPE_LIST_BASE, GTK_TYPE_STACK_SWITCHER,
                     ADW_TYPE_VIEW_SWITCHER };

  if (list != NULL && gtk_list_box_get_selection_mode (GTK_LIST_BOX (list)) != GTK_SELECTION_NONE)
    return list;
  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (gtk_widget_get_ancestor (widget, groups[i]) != NULL)
      return gtk_widget_get_ancestor (widget, groups[i]);
  return get_control (widget);
}

/* Confirm is on screen only while its value has the keyboard, where Enter does the same. */
static gboolean
needs_tab_stop (GtkWidget *widget)
{
  return takes_keyboard (widget) && gtk_widget_is_sensitive (widget) && !GTK_IS_LABEL (widget) &&
         !GTK_IS_LIST_BOX_ROW (widget) && !GTK_IS_LIST_BASE (widget) &&
         !(GTK_IS_BUTTON (widget) && find_text (widget, "Confirm ") != NULL);
}

/* Fails unless the keyboard comes round again. */
static void
go_round (GtkRoot *root, GtkDirectionType direction, GHashTable *reached)
{
  g_autoptr (GHashTable) focused = g_hash_table_new (NULL, NULL);

  for (guint n = 0, n_repeats = 0; n_repeats < 8; n++)
    {
      GtkWidget *focus;

      g_assert_cmpuint (n, <, MAX_TAB_STOPS);
      g_signal_emit_by_name (root, "move-focus", direction);
      focus = gtk_root_get_focus (root);
      n_repeats = g_hash_table_add (focused, focus) ? 0 : n_repeats + 1;
      if (focus != NULL)
        g_hash_table_add (reached, get_tab_stop (focus));
    }
}

/* Moving the keyboard makes new controls, such as a value's fixes, which do not count. */
static void
check_reach (GtkWidget *top, const char *screen)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);

  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    g_object_set_data (G_OBJECT (widget), "was-there", GINT_TO_POINTER (takes_keyboard (widget)));

  go_round (gtk_widget_get_root (top), GTK_DIR_TAB_FORWARD, reached);
  go_round (gtk_widget_get_root (top), GTK_DIR_TAB_BACKWARD, reached);
  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    if (g_object_get_data (G_OBJECT (widget), "was-there") != NULL && needs_tab_stop (widget) &&
        g_hash_table_add (reached, get_tab_stop (widget)))
      {
        g_autofree char *place = describe_place (widget);

        g_test_message ("Tab does not reach on “%s”: %s", screen, place);
        g_test_fail ();
      }
}

static void
check_screen (GtkWidget *top, const char *prefix, const char *screen)
{
  g_autofree char *name = g_strconcat (prefix, screen, NULL);
  int width;

  wait_for_frames (top);
  keep_picture (top, name);
  if (IS_STRICT_GTK)
    check_reach (top, name);

  gtk_widget_measure (GTK_WIDGET (gtk_widget_get_root (top)), GTK_ORIENTATION_HORIZONTAL, -1,
                      &width, NULL, NULL, NULL);
  g_assert_cmpint (width, <=, g_str_equal (prefix, "large-") ? 1280 : 1024);
}

static void
tour (Fixture *f, const char *prefix, int width, int height)
{
  static const char *const stops[][3] = {
    { "Activity", "Imported", "activity" },
    { "Knowledge", "Overview", "lessons" },
    { "Memory", "Memory", "memory" },
    { "Catalogs", "Catalogs", "catalogs" },
    { "Workflow", "Human Review", "workflow" },
    { "Classes", "Invoice", "classes" },
    { "Rules", "Rules", "rules" },
    { "Assistant", "Assistant", "assistant" },
    { "Reports", "Agent Review", "reporting" },
    { "Evaluation", "Evaluation", "evaluation" },
  };
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  g_settings_set (settings, "window-size", "(ii)", width, height);
  skip_agent (f);
  teach (f, "agent", "Freight", "{'topic': 'Sums', 'line': 'Freight is a charge.', 'text': 'So.'}");
  rv_fixture_add_catalog (f->project, "vendors", "name\nHollowmere Tools Ltd\n");
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_for_text (f, "Set Total to 119.00");
  g_assert_cmpuint (check_names (f->window, "desk"), >, 25);
  check_screen (f->window, prefix, "desk");

  for (gsize i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      click (f->window, stops[i][0]);
      wait_for_frames (f->window);
      wait_for_text (f, stops[i][1]);
      check_screen (f->window, prefix, stops[i][2]);
    }
}

static void
test_tour (Fixture *f, gconstpointer data)
{
  tour (f, "tour-", 1280, 860);
}

static void
test_large_text (Fixture *f, gconstpointer data)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", LARGE_TEXT_DPI, NULL);
  tour (f, "large-", 1024, 720);
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-xft-dpi");
}

static void
test_unnamed_is_found (Fixture *f, gconstpointer data)
{
  g_autoptr (GtkWidget) button = g_object_ref_sink (gtk_button_new_from_icon_name ("list-add"));

  g_assert_false (IS_STRICT_GTK && has_name (button));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, "Add",
                                  -1);
  g_assert_true (has_name (button));
}

static void
open_and_close (Fixture *f, const char *action, const char *text)
{
  GtkWidget *shown;

  gtk_widget_activate_action (f->window, action, NULL);
  wait_until ((shown = find_text_anywhere (text)) != NULL);
  keep_picture (shown, action);

  if (gtk_widget_get_root (shown) != GTK_ROOT (f->window))
    close_and_finalize (GTK_WIDGET (gtk_widget_get_root (shown)));
  else
    {
      rv_compat_close_dialog (find_dialog (text));
      wait_for_no_text (f, text);
    }
}

static void
test_first_run (Fixture *f, gconstpointer data)
{
  Fixture demo = { 0 };
  g_autofree char *dir = rv_project_get_default_dir ();
  g_autoptr (RvProject) project = NULL;
  RvProject *own = f->project->project;

  g_application_activate (g_application_get_default ());
  f->window = find_other_window (f);
  wait_for_text (f, "Welcome to Reviewer");
  assert_reads (f->window, "Try the Demo", "Import Your Invoices", "Set Up a Model");
  check_screen (f->window, "tour-", "welcome");
  open_and_close (f, "win.about", "The Reviewer contributors");
  open_and_close (f, "win.shortcuts", "Keyboard Shortcuts");

  gtk_widget_activate (find_holder (f->window, ADW_TYPE_ACTION_ROW, "Try the Demo"));
  wait_until ((demo.window = find_other_window (f)) != NULL);
  wait_for_text (&demo, "Demo with invented documents");
  g_assert_null (find_text (demo.window, "Welcome"));
  close_window (&demo);

  project = rv_project_open (dir, RV_PROJECT_EXISTING, NULL);
  f->project->project = project;
  rv_sample_import (f->project, NULL, NULL);
  f->project->project = own;
  wait_for_text (f, "All Done");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/accessibility/an-unnamed-control-is-found", test_unnamed_is_found);
  add_test ("/accessibility/every-view-is-named-and-reached-by-tab", test_tour);
  add_test ("/accessibility/large-text-fits-a-small-screen", test_large_text);
  add_test ("/accessibility/first-run-offers-the-demo-until-there-is-work", test_first_run);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
