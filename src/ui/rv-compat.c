/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-compat.h"

#include "core/rv-text.h"
#include "ui/rv-debug-info.h"

#include <glib/gi18n.h>

#define HAVE_DIALOGS ADW_CHECK_VERSION (1, 5, 0)

#if HAVE_DIALOGS
#define ALERT(function, alert, ...)                                                                \
  adw_alert_dialog_##function (ADW_ALERT_DIALOG (alert), __VA_ARGS__)
#else
#define ALERT(function, alert, ...)                                                                \
  adw_message_dialog_##function (ADW_MESSAGE_DIALOG (alert), __VA_ARGS__)
#endif

/* A question that the user has yet to answer. */
typedef struct
{
  GWeakRef owner;
  RvFilesChosen files_chosen;
  RvFileChosen file_chosen;
  RvTextEntered text_entered;
  RvConfirmed confirmed;
  GtkEditable *entry;
  char *subject;
} Question;

static Question *
question_new (GtkWidget *owner)
{
  Question *question = g_new0 (Question, 1);

  g_weak_ref_init (&question->owner, owner);
  return question;
}

static void
question_free (gpointer data)
{
  Question *question = data;

  g_weak_ref_clear (&question->owner);
  g_free (question->subject);
  g_free (question);
}

static GtkWindow *
find_window (GtkWidget *owner)
{
  return GTK_WINDOW (gtk_widget_get_root (owner));
}

/* @files and @file may each be NULL. */
static void
answer_with_files (Question *question, GListModel *files, GFile *file)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&question->owner);

  if (owner != NULL && files != NULL)
    question->files_chosen (owner, files);
  else if (owner != NULL && file != NULL)
    question->file_chosen (owner, file);
  question_free (question);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
on_files_chosen (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GListModel) files =
      gtk_file_dialog_open_multiple_finish (GTK_FILE_DIALOG (object), result, NULL);

  answer_with_files (user_data, files, NULL);
}

static void
on_file_chosen (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GFile) file = gtk_file_dialog_save_finish (GTK_FILE_DIALOG (object), result, NULL);

  answer_with_files (user_data, NULL, file);
}

static void
choose (GtkWidget *owner, const char *title, GtkFileFilter *filter, const char *name,
        Question *question)
{
  g_autoptr (GtkFileDialog) dialog =
      g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, "default-filter", filter, NULL);

  if (name == NULL)
    {
      gtk_file_dialog_open_multiple (dialog, find_window (owner), NULL, on_files_chosen, question);
      return;
    }
  gtk_file_dialog_set_initial_name (dialog, name);
  gtk_file_dialog_save (dialog, find_window (owner), NULL, on_file_chosen, question);
}

static void
on_folder_chosen (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GFile) folder =
      gtk_file_dialog_select_folder_finish (GTK_FILE_DIALOG (object), result, NULL);

  answer_with_files (user_data, NULL, folder);
}

static void
choose_folder (GtkWidget *owner, const char *title, Question *question)
{
  g_autoptr (GtkFileDialog) dialog = g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, NULL);

  gtk_file_dialog_select_folder (dialog, find_window (owner), NULL, on_folder_chosen, question);
}

#else

static void
on_chooser_response (GtkFileChooser *chooser, int response, Question *question)
{
  g_autoptr (GListModel) files = NULL;
  g_autoptr (GFile) file = NULL;

  if (response == GTK_RESPONSE_ACCEPT && question->files_chosen != NULL)
    files = gtk_file_chooser_get_files (chooser);
  else if (response == GTK_RESPONSE_ACCEPT)
    file = gtk_file_chooser_get_file (chooser);
  answer_with_files (question, files, file);
  g_object_unref (chooser);
}

static void
choose (GtkWidget *owner, const char *title, GtkFileFilter *filter, const char *name,
        Question *question)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, find_window (owner),
      name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  if (filter != NULL)
    gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  g_object_set (chooser, "modal", TRUE, "select-multiple", name == NULL, NULL);
  g_signal_connect (chooser, "response", G_CALLBACK (on_chooser_response), question);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
choose_folder (GtkWidget *owner, const char *title, Question *question)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, find_window (owner), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL);

  g_object_set (chooser, "modal", TRUE, NULL);
  g_signal_connect (chooser, "response", G_CALLBACK (on_chooser_response), question);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

void
rv_compat_choose_folder (GtkWidget *owner, const char *title, RvFileChosen callback)
{
  Question *question = question_new (owner);

  question->file_chosen = callback;
  choose_folder (owner, title, question);
}

void
rv_compat_open_files (GtkWidget *owner, const char *title, GtkFileFilter *filter,
                      RvFilesChosen callback)
{
  Question *question = question_new (owner);

  question->files_chosen = callback;
  choose (owner, title, filter, NULL, question);
}

void
rv_compat_save_file (GtkWidget *owner, const char *title, const char *name, RvFileChosen callback)
{
  Question *question = question_new (owner);

  question->file_chosen = callback;
  choose (owner, title, NULL, name, question);
}

static void
present (GtkWidget *owner, GtkWidget *dialog)
{
#if HAVE_DIALOGS
  adw_dialog_present (ADW_DIALOG (dialog), owner);
#else
  g_object_set (dialog, "transient-for", find_window (owner), "modal", TRUE, "destroy-with-parent",
                TRUE, NULL);
  gtk_window_present (GTK_WINDOW (dialog));
#endif
}

void
rv_compat_close_dialog (GtkWidget *dialog)
{
#if HAVE_DIALOGS
  adw_dialog_close (ADW_DIALOG (dialog));
#else
  gtk_window_close (GTK_WINDOW (dialog));
#endif
}

gboolean
rv_compat_has_dialog (GtkWidget *owner)
{
#if HAVE_DIALOGS
  return adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (find_window (owner))) !=
         NULL;
#else
  return FALSE;
#endif
}

static GtkWidget *
alert_new (const char *heading, const char *body)
{
#if HAVE_DIALOGS
  return GTK_WIDGET (adw_alert_dialog_new (heading, body));
#else
  return adw_message_dialog_new (NULL, heading, body);
#endif
}

void
rv_compat_alert (GtkWidget *owner, const char *heading, const char *body)
{
  rv_compat_alert_with_details (owner, heading, body, NULL);
}

void
rv_compat_alert_with_details (GtkWidget *owner, const char *heading, const char *body,
                              GtkWidget *details)
{
  GtkWidget *alert = alert_new (heading, body);

  ALERT (set_extra_child, alert, details);
  ALERT (add_response, alert, "close", _ ("_Close"));
  ALERT (set_default_response, alert, "close");
  present (owner, alert);
}

static void
on_text_changed (GtkEditable *entry, GtkWidget *alert)
{
  ALERT (set_response_enabled, alert, "ok", !rv_text_is_blank (gtk_editable_get_text (entry)));
}

static void
on_text_response (GtkWidget *alert, const char *response, Question *question)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&question->owner);

  if (owner != NULL && g_str_equal (response, "ok"))
    question->text_entered (owner, gtk_editable_get_text (question->entry), question->subject);
}

static void
ask (GtkWidget *owner, GtkWidget *alert, GtkWidget *entry, const char *label, const char *verb,
     const char *subject, RvTextEntered callback)
{
  Question *question = question_new (owner);

  question->text_entered = callback;
  question->entry = GTK_EDITABLE (entry);
  question->subject = g_strdup (subject);
  g_object_set_data_full (G_OBJECT (alert), "question", question, question_free);

  g_object_set (entry, "placeholder-text", label, "activates-default", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  ALERT (set_extra_child, alert, entry);
  ALERT (add_responses, alert, "close", _ ("_Cancel"), "ok", verb, NULL);
  ALERT (set_response_appearance, alert, "ok", ADW_RESPONSE_SUGGESTED);
  ALERT (set_response_enabled, alert, "ok", FALSE);
  ALERT (set_default_response, alert, "ok");
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_text_changed), alert, 0);
  g_signal_connect (alert, "response", G_CALLBACK (on_text_response), question);
  present (owner, alert);
  gtk_widget_grab_focus (entry);
}

void
rv_compat_ask_text (GtkWidget *owner, const char *heading, const char *body, const char *label,
                    const char *verb, const char *subject, RvTextEntered callback)
{
  ask (owner, alert_new (heading, body), gtk_entry_new (), label, verb, subject, callback);
}

void
rv_compat_ask_password (GtkWidget *owner, const char *heading, const char *body, const char *verb,
                        const char *subject, RvTextEntered callback)
{
  ask (owner, alert_new (heading, body),
       g_object_new (GTK_TYPE_ENTRY, "visibility", FALSE, "input-purpose",
                     GTK_INPUT_PURPOSE_PASSWORD, NULL),
       _ ("Password"), verb, subject, callback);
}

static void
on_confirm_response (GtkWidget *alert, const char *response, Question *question)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&question->owner);

  if (owner != NULL && g_str_equal (response, "ok"))
    question->confirmed (owner, question->subject);
}

void
rv_compat_confirm (GtkWidget *owner, const char *heading, const char *body, const char *verb,
                   const char *subject, RvConfirmed callback)
{
  GtkWidget *alert = alert_new (heading, body);
  Question *question = question_new (owner);

  question->confirmed = callback;
  question->subject = g_strdup (subject);
  g_object_set_data_full (G_OBJECT (alert), "question", question, question_free);

  ALERT (add_responses, alert, "close", _ ("_Cancel"), "ok", verb, NULL);
  ALERT (set_response_appearance, alert, "ok", ADW_RESPONSE_DESTRUCTIVE);
  ALERT (set_default_response, alert, "close");
  g_signal_connect (alert, "response", G_CALLBACK (on_confirm_response), question);
  present (owner, alert);
}

void
rv_compat_show_about (GtkWidget *owner)
{
  g_autofree char *versions = rv_debug_info_write (owner);
#if HAVE_DIALOGS
  GtkWidget *about = GTK_WIDGET (adw_about_dialog_new ());
#else
  GtkWidget *about = adw_about_window_new ();
#endif

  g_object_set (about, "developer-name", _ ("The Reviewer contributors"), "debug-info", versions,
                "debug-info-filename", "reviewer.txt", "translator-credits",
                /* Translators: who or what made the translation, one a line */
                _ ("translator-credits"), NULL);
  g_object_set (about, "application-name", _ ("Reviewer"), "application-icon", APP_ID, "version",
                PACKAGE_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
                _ ("Check the data that AI extracted from invoices"), NULL);
  present (owner, about);
}

GtkWidget *
rv_compat_show_preferences (GtkWidget *owner, AdwPreferencesPage *page)
{
#if HAVE_DIALOGS
  GtkWidget *dialog = GTK_WIDGET (adw_preferences_dialog_new ());

  adw_preferences_dialog_add (ADW_PREFERENCES_DIALOG (dialog), page);
#else
  GtkWidget *dialog = adw_preferences_window_new ();

  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (dialog), page);
#endif

  g_object_set (dialog, "search-enabled", FALSE, NULL);
  present (owner, dialog);
  return dialog;
}

void
rv_compat_preferences_add_page (GtkWidget *dialog, AdwPreferencesPage *page)
{
#if HAVE_DIALOGS
  adw_preferences_dialog_add (ADW_PREFERENCES_DIALOG (dialog), page);
#else
  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (dialog), page);
#endif
}

void
rv_compat_preferences_add_toast (GtkWidget *dialog, AdwToast *toast)
{
#if HAVE_DIALOGS
  adw_preferences_dialog_add_toast (ADW_PREFERENCES_DIALOG (dialog), toast);
#else
  adw_preferences_window_add_toast (ADW_PREFERENCES_WINDOW (dialog), toast);
#endif
}

GtkWidget *
rv_compat_show_sheet (GtkWidget *owner, const char *title, GtkWidget *content)
{
  return rv_compat_show_sized_sheet (owner, title, content, 480, 560);
}

GtkWidget *
rv_compat_show_sized_sheet (GtkWidget *owner, const char *title, GtkWidget *content, int width,
                            int height)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *header = adw_header_bar_new ();
#if HAVE_DIALOGS
  GtkWidget *dialog = g_object_new (ADW_TYPE_DIALOG, "title", title, "child", box, "content-width",
                                    width, "content-height", height, NULL);
#else
  GtkWidget *dialog = g_object_new (ADW_TYPE_WINDOW, "title", title, "content", box,
                                    "default-width", width, "default-height", height, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (dialog, keys);
#endif

  gtk_widget_add_css_class (header, "flat");
  gtk_widget_set_vexpand (content, TRUE);
  gtk_box_append (GTK_BOX (box), header);
  gtk_box_append (GTK_BOX (box), content);
  present (owner, dialog);
  return dialog;
}

void
rv_compat_scroll_to (GtkListView *list, guint position)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_list_view_scroll_to (list, position, GTK_LIST_SCROLL_NONE, NULL);
#else
  gtk_widget_activate_action (GTK_WIDGET (list), "list.scroll-to-item", "u", position);
#endif
}

GdkRGBA
rv_compat_get_color (GtkWidget *widget)
{
  GdkRGBA color;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, &color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
#endif
  return color;
}
