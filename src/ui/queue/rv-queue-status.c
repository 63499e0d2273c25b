/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-status.h"

#include <glib/gi18n.h>

static void
say (AdwStatusPage *page, const char *icon, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  g_object_set (page, "icon-name", icon, "title", title, "description", markup, NULL);
}

static void
offer (AdwStatusPage *page, const char *label, const char *action, GVariant *target)
{
  GtkWidget *button = gtk_widget_get_first_child (adw_status_page_get_child (page));

  gtk_widget_set_visible (button, label != NULL);
  if (label == NULL)
    return;

  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), NULL);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
}

static GtkWidget *
get_second_button (AdwStatusPage *page)
{
  return gtk_widget_get_last_child (adw_status_page_get_child (page));
}

static void
show_progress (AdwStatusPage *page, const RvQueueQuery *query, gboolean exports)
{
  const RvQueueEntry *paused = query->first_paused;
  guint n_with_agent = query->sizes[RV_QUEUE_WITH_AGENT];
  guint n_failed = query->sizes[RV_QUEUE_FAILED];
  guint n_held = query->sizes[RV_QUEUE_ON_HOLD];
  g_autofree char *text = NULL;

  if (paused != NULL)
    {
      text = g_strdup_printf (_ ("%s\nIt goes on by itself once a model answers."),
                              rv_message_get_text (paused->reason));
      say (page, "media-playback-pause-symbolic", _ ("The Agent Is Paused"), text);
      offer (page, _ ("_Set Up a Model"), "win.preferences", NULL);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (get_second_button (page)), "x", paused->id);
      gtk_widget_set_visible (get_second_button (page), TRUE);
    }
  else if (n_with_agent > 0)
    {
      text = g_strdup_printf (
          ngettext ("%'u transaction is being checked. It opens here if it needs you.",
                    "%'u transactions are being checked. Those that need you open here.",
                    n_with_agent),
          n_with_agent);
      say (page, "system-run-symbolic", _ ("The Agent Is at Work"), text);
      offer (page, _ ("_Watch"), "win.show-group", g_variant_new_int32 (RV_QUEUE_WITH_AGENT));
    }
  else if (n_failed > 0)
    {
      text = g_strdup_printf (
          ngettext ("%'u transaction has failed. It can be run again or reviewed by hand.",
                    "%'u transactions have failed. They can be run again or reviewed by hand.",
                    n_failed),
          n_failed);
      say (page, "dialog-warning-symbolic", _ ("Not Everything Went Through"), text);
      offer (page, _ ("_Show Failed"), "win.show-group", g_variant_new_int32 (RV_QUEUE_FAILED));
    }
  else if (n_held > 0)
    {
      text = g_strdup_printf (
          ngettext ("%'u transaction is on hold.", "%'u transactions are on hold.", n_held),
          n_held);
      say (page, "media-playback-pause-symbolic", _ ("Nothing Else to Review"), text);
      offer (page, _ ("_Show Held"), "win.show-group", g_variant_new_int32 (RV_QUEUE_ON_HOLD));
    }
  else if (query->has_exported && exports)
    {
      say (page, "object-select-symbolic", _ ("All Done"), _ ("Nothing is waiting for you."));
      offer (page, _ ("_Export…"), "win.export", NULL);
    }
  else
    {
      say (page, "object-select-symbolic", _ ("All Done"), _ ("Nothing is waiting for you."));
      offer (page, _ ("_Import…"), "win.import", NULL);
    }
}

void
rv_queue_status_show (AdwStatusPage *page, RvWorkspace *workspace, const RvQueueQuery *query)
{
  guint n_waiting = query->sizes[RV_QUEUE_TO_REVIEW];
  g_autofree char *text = NULL;

  gtk_widget_set_visible (get_second_button (page), FALSE);
  if (rv_workspace_get_error (workspace) != NULL)
    {
      say (page, "dialog-error-symbolic", _ ("Could Not Open the Project"),
           rv_workspace_get_error (workspace));
      offer (page, _ ("_Try Again"), "win.reopen", NULL);
    }
  else if (query->config == NULL)
    {
      say (page, NULL, "", _ ("Opening the project…"));
      offer (page, NULL, NULL, NULL);
    }
  else if (!rv_workspace_has_transactions (workspace))
    {
      say (
          page, APP_ID "-symbolic", _ ("Import Invoices"),
          _ ("Drop PDFs, scans or a whole folder here. A JSON or XML file of the same name is used as a document’s extraction."));
      offer (page, _ ("_Import…"), "win.import", NULL);
    }
  else if (query->counts[query->group] == 0 && query->sizes[query->group] > 0)
    {
      say (page, "edit-find-symbolic", _ ("No Results"),
           _ ("Try another group, search or filter."));
      offer (page, NULL, NULL, NULL);
    }
  else if (n_waiting > 0)
    {
      text = g_strdup_printf (ngettext ("%'u transaction is waiting for you.",
                                        "%'u transactions are waiting for you.", n_waiting),
                              n_waiting);
      say (page, APP_ID "-symbolic", _ ("Nothing Here"), text);
      offer (page, _ ("_Review"), "win.show-group", g_variant_new_int32 (RV_QUEUE_TO_REVIEW));
    }
  else
    {
      show_progress (page, query, rv_workspace_get_trial (workspace) == NULL);
    }
}
