/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-outside-page.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-app-settings.h"
#include "store/rv-integration-keys.h"
#include "ui/preferences/rv-client-rows.h"
#include "ui/preferences/rv-setting-row.h"
#include "ui/rv-compat.h"
#include "ui/rv-toasts.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define FIRST_PORT 1024

struct _RvOutsidePage
{
  AdwPreferencesPage parent_instance;

  GtkWidget *keys_group;
  GtkListBox *keys;
  GtkWidget *server_group;
  AdwActionRow *server_row;
  GtkSwitch *server_switch;
  AdwActionRow *port_row;
  GtkEditable *port_entry;
  AdwPreferencesGroup *client_group;
  GtkWidget *http_row;

  RvProjectTasks *tasks;
  RvServerSwitch *server; /* weak: it stops with its window */
  char *shown;            /* the keys on screen, as JSON text */
};

G_DEFINE_FINAL_TYPE (RvOutsidePage, rv_outside_page, ADW_TYPE_PREFERENCES_PAGE)

static const char *
get_dir (RvOutsidePage *self)
{
  return rv_workspace_get_dir (rv_project_tasks_get_workspace (self->tasks));
}

static char *
describe_use (JsonObject *key)
{
  const char *iso = rv_json_string (key, "used_at");
  g_autoptr (GDateTime) utc = iso != NULL ? g_date_time_new_from_iso8601 (iso, NULL) : NULL;
  g_autoptr (GDateTime) local = utc != NULL ? g_date_time_to_local (utc) : NULL;
  g_autofree char *time = local != NULL ? g_date_time_format (local, _ ("%-d %b %Y, %H:%M")) : NULL;

  return time != NULL ? g_strdup_printf (_ ("Last used %s"), time) : g_strdup (_ ("Never used"));
}

static GtkWidget *
key_row_new (JsonObject *key)
{
  const char *name = rv_json_string (key, "name");
  g_autofree char *use = describe_use (key);
  g_autofree char *verb = g_strdup_printf (_ ("Revoke “%s”"), name);
  GtkWidget *row = rv_plain_row_new (ADW_TYPE_ACTION_ROW, name);
  GtkWidget *button = gtk_button_new_with_label (_ ("Revoke…"));

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  rv_widget_set_label (button, verb);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "keys.revoke");
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), use);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return row;
}

static gboolean
read_keys (RvProject *project, JsonObject *data, GError **error)
{
  JsonArray *keys = rv_integration_keys_list (project, error);

  if (keys != NULL)
    json_object_set_array_member (data, "keys", keys);
  return keys != NULL;
}

/* A working agent writes to the project all the time. The rows are built again only if the keys
 * have changed, so that they stay under the pointer. */
static void
show_keys (gpointer owner, JsonObject *data, const GError *error)
{
  RvOutsidePage *self = owner;
  JsonArray *keys = rv_json_array (data, "keys");
  g_autofree char *json = rv_json_print_object (data, FALSE);
  GtkListBoxRow *row;

  if (g_strcmp0 (json, self->shown) == 0)
    return;

  rv_text_replace (&self->shown, json);
  if (error != NULL)
    rv_widget_show_toast (owner, error->message);
  while ((row = gtk_list_box_get_row_at_index (self->keys, 0)) != NULL)
    gtk_list_box_remove (self->keys, GTK_WIDGET (row));
  for (guint i = 0; i < rv_json_length (keys); i++)
    if (rv_json_string (rv_json_object_at (keys, i), "revoked_at") == NULL)
      gtk_list_box_append (self->keys, key_row_new (rv_json_object_at (keys, i)));
}

static void
reload (GtkWidget *widget)
{
  rv_project_tasks_read (RV_OUTSIDE_PAGE (widget)->tasks, widget, read_keys, NULL, show_keys);
}

static void
write_key (GtkWidget *widget, const char *name, RvProjectTaskFunc func, RvProjectTaskDone done)
{
  JsonObject *data = json_object_new ();

  json_object_set_string_member (data, "name", name);
  rv_project_tasks_write (RV_OUTSIDE_PAGE (widget)->tasks, widget, func, data, done);
}

static gboolean
create_key (RvProject *project, JsonObject *data, GError **error)
{
  g_autofree char *secret =
      rv_configuring_check (error)
          ? rv_integration_keys_create (project, rv_json_string (data, "name"), error)
          : NULL;

  rv_json_put_string (data, "secret", secret);
  return secret != NULL;
}

static void
on_created (gpointer owner, JsonObject *data, const GError *error)
{
  RvOutsidePage *self = owner;

  if (error != NULL)
    rv_widget_show_toast (owner, error->message);
  else if (self->server != NULL)
    rv_client_rows_present_key (owner, rv_json_string (data, "name"),
                                rv_json_string (data, "secret"), get_dir (self),
                                rv_server_switch_get_port (self->server));
}

static void
on_name_entered (GtkWidget *widget, const char *name, const char *subject)
{
  write_key (widget, name, create_key, on_created);
}

static void
ask_to_create (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_compat_ask_text (widget, _ ("New Integration Key"),
                      _ ("Name it after the agent that will use it. The name shows on its work."),
                      _ ("Name"), _ ("_Create"), NULL, on_name_entered);
}

static gboolean
revoke_key (RvProject *project, JsonObject *data, GError **error)
{
  return rv_configuring_check (error) &&
         rv_integration_keys_revoke (project, rv_json_string (data, "name"), error);
}

static void
on_revoke_confirmed (GtkWidget *widget, const char *name)
{
  write_key (widget, name, revoke_key, NULL);
}

static void
ask_to_revoke (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);
  g_autofree char *heading = g_strdup_printf (_ ("Revoke “%s”?"), name);

  rv_compat_confirm (widget, heading,
                     _ ("Its agent is shut out at once, and what it has claimed goes to the next."),
                     _ ("_Revoke"), name, on_revoke_confirmed);
}

static void
show_server (RvOutsidePage *self)
{
  guint16 port = rv_server_switch_get_port (self->server);
  const char *problem = rv_server_switch_get_problem (self->server);
  g_autofree char *number = g_strdup_printf ("%u", port);
  g_autofree char *address = g_strdup_printf (_ ("Listening at http://127.0.0.1:%u"), port);

  adw_action_row_set_subtitle (self->server_row, problem != NULL ? problem
                                                 : rv_server_switch_is_serving (self->server)
                                                     ? address
                                                     : C_ ("server", "Off"));
  rv_widget_set_class (GTK_WIDGET (self->server_row), "error", problem != NULL);
  gtk_editable_set_text (self->port_entry, number);

  if (self->http_row != NULL)
    adw_preferences_group_remove (self->client_group, self->http_row);
  self->http_row = rv_client_rows_new_http (port, NULL);
  adw_preferences_group_add (self->client_group, self->http_row);
}

/* The port is not applied at each keystroke, or the server would try every number that is typed on
 * the way. */
static void
on_port_entered (RvOutsidePage *self)
{
  g_autofree char *text = rv_text_tidy (gtk_editable_get_text (self->port_entry));
  g_autofree char *complaint =
      g_strdup_printf (_ ("Not saved: it must be a number from %d to %d"), FIRST_PORT, G_MAXUINT16);
  guint64 port;
  gboolean is_port = g_ascii_string_to_unsigned (text, 10, FIRST_PORT, G_MAXUINT16, &port, NULL);

  adw_action_row_set_subtitle (self->port_row, is_port ? "" : complaint);
  rv_widget_set_class (GTK_WIDGET (self->port_entry), "error", !is_port);
  if (is_port && self->server != NULL)
    g_object_set (self->server, "port", (guint) port, NULL);
}

static void
rv_outside_page_finalize (GObject *object)
{
  RvOutsidePage *self = RV_OUTSIDE_PAGE (object);

  g_clear_weak_pointer (&self->server);
  g_object_unref (self->tasks);
  g_free (self->shown);

  G_OBJECT_CLASS (rv_outside_page_parent_class)->finalize (object);
}

static void
rv_outside_page_class_init (RvOutsidePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_outside_page_finalize;

  gtk_widget_class_install_action (widget_class, "keys.create", NULL, ask_to_create);
  gtk_widget_class_install_action (widget_class, "keys.revoke", "s", ask_to_revoke);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/preferences/rv-outside-page.ui");
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, keys_group);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, keys);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, server_group);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, server_row);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, server_switch);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, port_row);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, port_entry);
  gtk_widget_class_bind_template_child (widget_class, RvOutsidePage, client_group);
  gtk_widget_class_bind_template_callback (widget_class, on_port_entered);
}

static void
rv_outside_page_init (RvOutsidePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rv_configuring_bind (self->keys_group, "sensitive");
  rv_configuring_bind (self->server_group, "sensitive");
}

AdwPreferencesPage *
rv_outside_page_new (RvProjectTasks *tasks, RvServerSwitch *server)
{
  RvOutsidePage *self = g_object_new (RV_TYPE_OUTSIDE_PAGE, NULL);

  self->tasks = g_object_ref (tasks);
  g_set_weak_pointer (&self->server, server);
  adw_preferences_group_add (self->client_group, rv_client_rows_new_stdio (get_dir (self), NULL));

  g_object_bind_property (server, "active", self->server_switch, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (server, "changed", G_CALLBACK (show_server), self, G_CONNECT_SWAPPED);
  show_server (self);
  rv_project_tasks_watch (tasks, GTK_WIDGET (self), reload);
  return ADW_PREFERENCES_PAGE (self);
}
