/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-server-switch.h"

#include "server/rv-server.h"

#include <glib/gi18n.h>

#define SERVED_KEY "served-projects"

struct _RvServerSwitch
{
  GObject parent_instance;

  RvWorkspace *workspace;
  GSettings *settings;
  char *uri; /* of the project */
  gboolean active;
  guint16 port;

  RvServer *server;
  GError *problem;
};

G_DEFINE_FINAL_TYPE (RvServerSwitch, rv_server_switch, G_TYPE_OBJECT)

enum
{
  PROP_ACTIVE = 1,
  PROP_PORT,
};

static guint changed_signal;
static guint failed_signal;

static void
stop (RvServerSwitch *self)
{
  if (self->server != NULL)
    rv_server_stop (self->server);
  g_clear_object (&self->server);
  g_clear_error (&self->problem);
}

static void
apply (RvServerSwitch *self)
{
  stop (self);
  if (self->active && rv_workspace_get_error (self->workspace) == NULL)
    self->server =
        rv_server_start (rv_workspace_get_dir (self->workspace), self->port, &self->problem);

  /* The server keeps the workspace alive, so that whoever waits for the workspace to be finalized
   * also waits for the server's threads. */
  if (self->server != NULL)
    g_object_set_data_full (G_OBJECT (self->server), "workspace", g_object_ref (self->workspace),
                            g_object_unref);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_opened (RvServerSwitch *self)
{
  g_autofree char *message = NULL;

  if (self->server != NULL || self->problem != NULL)
    return;

  apply (self);
  if (self->problem == NULL)
    return;

  message = g_strdup_printf (_ ("Outside agents cannot connect: %s"), self->problem->message);
  g_signal_emit (self, failed_signal, 0, message);
}

static void
remember (RvServerSwitch *self)
{
  g_autoptr (GVariant) before = g_settings_get_value (self->settings, SERVED_KEY);
  g_autoptr (GVariantDict) projects = g_variant_dict_new (before);

  g_variant_dict_insert (projects, self->uri, "(bq)", self->active, self->port);
  g_settings_set_value (self->settings, SERVED_KEY, g_variant_dict_end (projects));
}

static void
rv_server_switch_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ACTIVE)
    g_value_set_boolean (value, RV_SERVER_SWITCH (object)->active);
  else
    g_value_set_uint (value, RV_SERVER_SWITCH (object)->port);
}

static void
rv_server_switch_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  RvServerSwitch *self = RV_SERVER_SWITCH (object);
  gboolean active = id == PROP_ACTIVE ? g_value_get_boolean (value) : self->active;
  guint port = id == PROP_PORT ? g_value_get_uint (value) : self->port;

  if (active == self->active && port == self->port)
    return;

  self->active = active;
  self->port = port;
  remember (self);
  apply (self);
  g_object_notify_by_pspec (object, pspec);
}

static void
rv_server_switch_finalize (GObject *object)
{
  RvServerSwitch *self = RV_SERVER_SWITCH (object);

  stop (self);
  g_object_unref (self->workspace);
  g_object_unref (self->settings);
  g_free (self->uri);

  G_OBJECT_CLASS (rv_server_switch_parent_class)->finalize (object);
}

static void
rv_server_switch_class_init (RvServerSwitchClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->get_property = rv_server_switch_get_property;
  object_class->set_property = rv_server_switch_set_property;
  object_class->finalize = rv_server_switch_finalize;

  g_object_class_install_property (object_class, PROP_ACTIVE,
                                   g_param_spec_boolean ("active", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_PORT,
      g_param_spec_uint ("port", NULL, NULL, 1, G_MAXUINT16, RV_SERVER_DEFAULT_PORT, flags));

  changed_signal = g_signal_new ("changed", RV_TYPE_SERVER_SWITCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", RV_TYPE_SERVER_SWITCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rv_server_switch_init (RvServerSwitch *self)
{
  self->port = RV_SERVER_DEFAULT_PORT;
}

RvServerSwitch *
rv_server_switch_new (RvWorkspace *workspace, GSettings *settings)
{
  RvServerSwitch *self = g_object_new (RV_TYPE_SERVER_SWITCH, NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (rv_workspace_get_dir (workspace));
  g_autoptr (GVariant) projects = g_settings_get_value (settings, SERVED_KEY);

  self->workspace = g_object_ref (workspace);
  self->settings = g_object_ref (settings);
  self->uri = g_file_get_uri (folder);
  g_variant_lookup (projects, self->uri, "(bq)", &self->active, &self->port);
  g_signal_connect_object (workspace, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  return self;
}

guint16
rv_server_switch_get_port (RvServerSwitch *self)
{
  g_return_val_if_fail (RV_IS_SERVER_SWITCH (self), 0);

  return self->port;
}

gboolean
rv_server_switch_is_serving (RvServerSwitch *self)
{
  g_return_val_if_fail (RV_IS_SERVER_SWITCH (self), FALSE);

  return self->server != NULL;
}

const char *
rv_server_switch_get_problem (RvServerSwitch *self)
{
  g_return_val_if_fail (RV_IS_SERVER_SWITCH (self), NULL);

  return self->problem != NULL ? self->problem->message : NULL;
}
