/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-shortcuts.h"

#include "ui/rv-compat.h"

#include <glib/gi18n.h>

/* An entry without keys begins a group. */
/* clang-format off */
static const char *const entries[][2] = {
  { N_("Issues") },
  { N_("Confirm and go to the next issue"), "Return" },
  { N_("Next issue"), "F8" },
  { N_("Previous issue"), "<Shift>Return" },
  { N_("Take a fix, up to the ninth"), "<Alt>1" },
  { N_("Settle with a reason"), "<Alt>s" },
  { N_("Values") },
  { N_("Other values on the page"), "<Control>space" },
  { N_("Revert the agent’s change"), "<Alt>BackSpace" },
  { N_("Discard what was typed"), "Escape" },
  { N_("Undo"), "<Control>z" },
  { N_("Redo"), "<Control><Shift>z" },
  { N_("Tables") },
  { N_("Edit the cell’s text"), "F2" },
  { N_("Paste cells from a spreadsheet"), "<Control>v" },
  { N_("Split the row at the cursor"), "<Alt>Return" },
  { N_("Merge the row with the next"), "<Control>j" },
  { N_("Add a row below"), "<Alt>Insert" },
  { N_("Delete the row"), "<Alt>Delete" },
  { N_("Transactions") },
  { N_("Accept"), "<Control>Return" },
  { N_("Reject"), "<Control><Shift>Return" },
  { N_("Next transaction"), "<Alt>Down" },
  { N_("Previous transaction"), "<Alt>Up" },
  { N_("Put on hold"), "<Control>h" },
  { N_("Release"), "<Control><Shift>h" },
  { N_("Search the queue"), "<Control>k" },
  { N_("Pages") },
  { N_("Find"), "<Control>f" },
  { N_("Thumbnails"), "<Control>t" },
  { N_("Zoom in"), "<Control>plus" },
  { N_("Zoom out"), "<Control>minus" },
  { N_("Fit the width"), "<Control>0" },
  { N_("Rotate"), "<Control>r" },
  { N_("Next document"), "<Alt>Page_Down" },
  { N_("Previous document"), "<Alt>Page_Up" },
  { N_("Window") },
  { N_("Open a project"), "<Control><Shift>o" },
  { N_("Import"), "<Control>o" },
  { N_("Export transactions"), "<Control>e" },
  { N_("Switch the view"), "<Control>1...4" },
  { N_("Queue"), "F9" },
  { N_("Comments"), "<Alt>c" },
  { N_("Activity"), "<Alt>a" },
  { N_("Preferences"), "<Control>comma" },
  { N_("Keyboard shortcuts"), "<Control>question" },
  { N_("Close the window"), "<Control>w" },
  { N_("Quit"), "<Control>q" },
};
/* clang-format on */

static GtkWidget *
row_new (const char *title, const char *accelerator)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);
  g_autofree char *keys = NULL;
  GdkModifierType modifiers;
  GtkWidget *label;
  guint key;

  gtk_accelerator_parse (accelerator, &key, &modifiers);
  keys = gtk_accelerator_get_label (key, modifiers);
  label = g_object_new (GTK_TYPE_LABEL, "label", keys, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (label, "key");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), label);
  return row;
}

void
rv_shortcuts_present (GtkWidget *parent)
{
  GtkWidget *page = adw_preferences_page_new ();
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i][1] != NULL)
      {
        adw_preferences_group_add (group, row_new (_ (entries[i][0]), entries[i][1]));
      }
    else
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (entries[i][0]), NULL);
        adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
      }
  rv_compat_show_sheet (parent, _ ("Keyboard Shortcuts"), page);
}
