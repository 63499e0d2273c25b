/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-project-chooser.h"

#include "store/rv-sandbox.h"

#include <glib/gi18n.h>

/* The state of an open dialog, which is attached to its owner. */
typedef struct
{
  RvFileChosen callback;
  GtkWidget *dialog;
} Question;

static Question *
begin_question (GtkWidget *owner, RvFileChosen callback)
{
  Question *question = g_new0 (Question, 1);

  question->callback = callback;
  g_object_set_data_full (G_OBJECT (owner), "project-question", question, g_free);
  return question;
}

static Question *
get_question (GtkWidget *owner)
{
  return g_object_get_data (G_OBJECT (owner), "project-question");
}

/* Returns the folder of the project @name among the app's data or, if @name is NULL, the folder
 * that contains all those projects. */
static GFile *
get_own_folder (const char *name)
{
  return g_file_new_build_filename (g_get_user_data_dir (), "reviewer", "projects", name, NULL);
}

static void
on_named (GtkWidget *owner, const char *text, const char *subject)
{
  g_autofree char *name = g_strstrip (g_strdup (text));
  g_autoptr (GFile) folder = get_own_folder (name);

  if (*name == '.' || strchr (name, '/') != NULL)
    rv_compat_alert (owner, _ ("Choose Another Name"),
                     _ ("A project’s name cannot start with a dot or hold a slash."));
  else
    get_question (owner)->callback (owner, folder);
}

void
rv_project_chooser_ask_new (GtkWidget *owner, const char *title, RvFileChosen callback)
{
  if (!rv_sandbox_is_on ())
    {
      rv_compat_choose_folder (owner, title, callback);
      return;
    }

  begin_question (owner, callback);
  rv_compat_ask_text (owner, _ ("Name the Project"), _ ("It is kept in Reviewer’s own folder."),
                      _ ("Name"), _ ("Create"), NULL, on_named);
}

static GtkWidget *
create_row (gpointer info, gpointer user_data)
{
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), g_file_info_get_display_name (info));
  g_object_set_data_full (G_OBJECT (row), "folder", get_own_folder (g_file_info_get_name (info)),
                          g_object_unref);
  return row;
}

static void
on_row_activated (GtkWidget *owner, GObject *row)
{
  g_autoptr (GFile) folder = g_object_ref (g_object_get_data (row, "folder"));
  Question *question = get_question (owner);

  rv_compat_close_dialog (question->dialog);
  question->callback (owner, folder);
}

static void
on_other_clicked (GtkWidget *owner)
{
  Question *question = get_question (owner);

  rv_compat_close_dialog (question->dialog);
  rv_compat_choose_folder (owner, _ ("Open Project"), question->callback);
}

static gboolean
is_folder (gpointer info, gpointer user_data)
{
  return g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return g_utf8_collate (g_file_info_get_display_name ((GFileInfo *) a),
                         g_file_info_get_display_name ((GFileInfo *) b));
}

static GtkSortListModel *
list_own_projects (void)
{
  g_autoptr (GFile) folder = get_own_folder (NULL);
  GtkDirectoryList *entries =
      gtk_directory_list_new ("standard::name,standard::display-name,standard::type", folder);
  GtkFilterListModel *folders = gtk_filter_list_model_new (
      G_LIST_MODEL (entries), GTK_FILTER (gtk_custom_filter_new (is_folder, NULL, NULL)));

  gtk_directory_list_set_monitored (entries, FALSE);
  return gtk_sort_list_model_new (G_LIST_MODEL (folders),
                                  GTK_SORTER (gtk_custom_sorter_new (compare_names, NULL, NULL)));
}

static GtkWidget *
build_page (GtkWidget *owner)
{
  g_autoptr (GtkSortListModel) projects = list_own_projects ();
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  GtkWidget *other = g_object_new (GTK_TYPE_BUTTON, "label", _ ("_Other Folder…"), "use-underline",
                                   TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("In Reviewer’s Folder"),
                    "header-suffix", other, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  gtk_list_box_set_placeholder (GTK_LIST_BOX (list),
                                g_object_new (GTK_TYPE_LABEL, "label", _ ("No projects yet"),
                                              "margin-top", 18, "margin-bottom", 18, NULL));
  gtk_list_box_bind_model (GTK_LIST_BOX (list), G_LIST_MODEL (projects), create_row, NULL, NULL);
  g_signal_connect_object (list, "row-activated", G_CALLBACK (on_row_activated), owner,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (other, "clicked", G_CALLBACK (on_other_clicked), owner,
                           G_CONNECT_SWAPPED);
  adw_preferences_group_add (group, list);
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
  return page;
}

void
rv_project_chooser_ask_existing (GtkWidget *owner, RvFileChosen callback)
{
  if (rv_sandbox_is_on ())
    begin_question (owner, callback)->dialog =
        rv_compat_show_sized_sheet (owner, _ ("Open Project"), build_page (owner), 480, 420);
  else
    rv_compat_choose_folder (owner, _ ("Open Project"), callback);
}
