/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-ui-test.h"

#include "ui/rv-project-chooser.h"

/* As it is in a Flatpak. */

static char *chosen;

static void
on_chosen (GtkWidget *owner, GFile *folder)
{
  g_autoptr (GFile) data = g_file_new_for_path (g_get_user_data_dir ());

  g_assert_null (chosen);
  chosen = g_file_get_relative_path (data, folder);
}

static GtkWidget *
wait_for_window (const char *text)
{
  wait_until (find_text_anywhere (text) != NULL);
  return GTK_WIDGET (gtk_widget_get_root (find_text_anywhere (text)));
}

static void
enter_name (GtkWidget *owner, const char *name)
{
  GtkWidget *window;

  rv_project_chooser_ask_new (owner, "", on_chosen);
  window = wait_for_window ("Name the Project");
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (window, GTK_TYPE_TEXT)), name);
  keep_picture (window, "project-name");
  press (window, "Create");
  wait_until (find_text_anywhere ("Name the Project") == NULL);
}

static void
test_new_project_is_named (void)
{
  GtkWidget *owner = gtk_label_new (NULL);

  show_in_window (owner, 800, 600);
  enter_name (owner, " Books & Bills ");
  wait_until (chosen != NULL);
  g_assert_cmpstr (chosen, ==, "reviewer/projects/Books & Bills");
  g_clear_pointer (&chosen, g_free);

  enter_name (owner, "2026/27");
  wait_for_window ("cannot start with a dot or hold a slash");
  g_assert_null (chosen);
  close_and_finalize (owner);
}

static void
make_project_folder (const char *name)
{
  g_autofree char *path =
      g_build_filename (g_get_user_data_dir (), "reviewer/projects", name, NULL);

  g_assert_cmpint (g_mkdir_with_parents (path, 0700), ==, 0);
}

static void
test_own_projects_are_listed (void)
{
  GtkWidget *owner = gtk_label_new (NULL);
  GtkWidget *window;

  make_project_folder ("Orders");
  make_project_folder ("Books & <Bills>");
  show_in_window (owner, 800, 600);
  rv_project_chooser_ask_existing (owner, on_chosen);
  wait_for_window ("Orders");
  window = wait_for_window ("Books");
  assert_reads (window, "Other Folder", "Books & <Bills>", "Orders");
  keep_picture (window, "project-list");

  gtk_widget_activate (find_holder (window, ADW_TYPE_ACTION_ROW, "Orders"));
  wait_until (chosen != NULL && find_text_anywhere ("Orders") == NULL);
  g_assert_cmpstr (chosen, ==, "reviewer/projects/Orders");
  g_clear_pointer (&chosen, g_free);
  close_and_finalize (owner);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = isolate_configuration ();
  int status;

  g_setenv ("XDG_DATA_HOME", folder, TRUE);
  g_setenv ("FLATPAK_ID", APP_ID, TRUE);
  init_ui_test (&argc, &argv);
  g_test_add_func ("/project-chooser/new-project-is-named", test_new_project_is_named);
  g_test_add_func ("/project-chooser/own-projects-are-listed", test_own_projects_are_listed);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
