/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Dialogs and other calls that differ between the oldest and the newest GTK and libadwaita that we
 * build with.
 *
 * A callback gets the @owner that asked, and is not called if the user cancels or @owner is
 * gone. */

typedef void (*RvFilesChosen) (GtkWidget *owner, GListModel *files);
typedef void (*RvFileChosen) (GtkWidget *owner, GFile *file);
typedef void (*RvTextEntered) (GtkWidget *owner, const char *text, const char *subject);
typedef void (*RvConfirmed) (GtkWidget *owner, const char *subject);

void rv_compat_open_files (GtkWidget *owner, const char *title, GtkFileFilter *filter,
                           RvFilesChosen callback);
void rv_compat_save_file (GtkWidget *owner, const char *title, const char *name,
                          RvFileChosen callback);
void rv_compat_choose_folder (GtkWidget *owner, const char *title, RvFileChosen callback);

/* The texts of alerts are not parsed as markup. */
void rv_compat_alert (GtkWidget *owner, const char *heading, const char *body);
void rv_compat_alert_with_details (GtkWidget *owner, const char *heading, const char *body,
                                   GtkWidget *details);

/* An alert with an entry, which must not be left blank. @subject is handed to @callback. */
void rv_compat_ask_text (GtkWidget *owner, const char *heading, const char *body, const char *label,
                         const char *verb, const char *subject, RvTextEntered callback);

/* The same for a password. */
void rv_compat_ask_password (GtkWidget *owner, const char *heading, const char *body,
                             const char *verb, const char *subject, RvTextEntered callback);

/* Asks the user to confirm something that cannot be undone. */
void rv_compat_confirm (GtkWidget *owner, const char *heading, const char *body, const char *verb,
                        const char *subject, RvConfirmed callback);

void rv_compat_show_about (GtkWidget *owner);

/* Presents a preferences dialog that holds @page, and returns it. */
GtkWidget *rv_compat_show_preferences (GtkWidget *owner, AdwPreferencesPage *page);
void rv_compat_preferences_add_page (GtkWidget *dialog, AdwPreferencesPage *page);
void rv_compat_preferences_add_toast (GtkWidget *dialog, AdwToast *toast);

/* Presents @content under a header bar, and returns the dialog. */
GtkWidget *rv_compat_show_sheet (GtkWidget *owner, const char *title, GtkWidget *content);
GtkWidget *rv_compat_show_sized_sheet (GtkWidget *owner, const char *title, GtkWidget *content,
                                       int width, int height);

/* @dialog must be one that a function of this file returned. */
void rv_compat_close_dialog (GtkWidget *dialog);

/* Whether the window of @owner shows a dialog inside itself, rather than as a separate window. */
gboolean rv_compat_has_dialog (GtkWidget *owner);

void rv_compat_scroll_to (GtkListView *list, guint position);

/* Returns the colour of the widget's text. */
GdkRGBA rv_compat_get_color (GtkWidget *widget);

G_END_DECLS
