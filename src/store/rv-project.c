/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-project-private.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"
#include "core/rv-template.h"
#include "store/rv-network-folder.h"
#include "store/rv-pending-files.h"
#include "store/rv-project-folder.h"
#include "store/rv-sandbox.h"
#include "store/rv-upgrade-private.h"
#include "store/rv-workstation.h"

#define FORMAT_VERSION 6
#define DATABASE_NAME "project.db"

struct _RvProject
{
  char *dir;
  RvDb *db;
  RvConfig *template; /* nullable: for a project that is being made */
  int leases;
  gint64 clock_offset;
  GHashTable *configs; /* by version; one that is published never changes */
  RvContentMemo memo;
};

char *
rv_project_describe_database (void)
{
  return rv_db_describe_library ();
}

char *
rv_project_get_default_dir (void)
{
  return g_build_filename (g_get_user_data_dir (), "reviewer", "default", NULL);
}

gboolean
rv_project_exists (const char *dir)
{
  g_autofree char *path = g_build_filename (dir, DATABASE_NAME, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* 0 for an empty database, and -1 on failure. */
static gint64
read_version (RvProject *self, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->dir);
  g_autoptr (JsonArray) rows = rv_db_query (
      self->db, error,
      "SELECT user_version, (SELECT count(*) FROM sqlite_schema) AS size FROM pragma_user_version",
      "");
  JsonObject *row = rv_json_object_at (rows, 0);
  gint64 version = rv_json_int (row, "user_version", -1);

  if (rows == NULL)
    return -1;

  if (version > FORMAT_VERSION)
    g_set_error (error, RV_ERROR, RV_ERROR_REFUSED,
                 _ ("The project “%s” was made by a newer version of Reviewer."), name);
  else if (version < 0 || (version == 0 && rv_json_int (row, "size", 0) > 0))
    g_set_error (error, RV_ERROR, RV_ERROR_REFUSED,
                 _ ("The database in “%s” belongs to another program."), name);
  else
    return version;
  return -1;
}

static gboolean
store_draft (RvProject *self, const RvConfig *config, GError **error)
{
  g_autofree char *json = rv_config_to_json (config);

  return rv_project_set_property (self, "draft", json, error);
}

static gboolean
migrate (RvProject *self, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (self->db, error);
  gint64 found = batch != NULL ? read_version (self, error) : -1;

  if (found < 0)
    return FALSE;

  for (int version = (int) found + 1; version <= FORMAT_VERSION; version++)
    {
      g_autofree char *path =
          g_strdup_printf ("/org/example/Reviewer/store/schema-%d.sql", version);
      g_autofree char *stamp = g_strdup_printf ("PRAGMA user_version = %d", version);
      g_autoptr (GBytes) sql = g_resources_lookup_data (path, 0, NULL);

      rv_debug (RV_LOG_STORE, "Bringing %s to format %d", self->dir, version);
      if (!rv_db_script (self->db, g_bytes_get_data (sql, NULL), error) ||
          !rv_db_script (self->db, stamp, error))
        return FALSE;
    }

  if (found > 0 && found < 3 && !rv_upgrade_to_3 (self->db, error))
    return FALSE;
  if (found > 0 && found < 5 && !rv_upgrade_to_5 (self, error))
    return FALSE;
  if (found > 0 && found < 6 && !rv_upgrade_to_6 (self->db, error))
    return FALSE;

  if (found == 0)
    {
      g_autoptr (RvConfig) config =
          self->template != NULL ? rv_config_ref (self->template) : rv_template_new_invoice ();

      if (!store_draft (self, config, error) || !rv_project_publish (self, error))
        return FALSE;
    }
  return rv_batch_commit (batch, error);
}

static gboolean
make_parts (RvProject *self, const char *database)
{
  g_autofree char *files = g_build_filename (self->dir, "files", NULL);

  if (g_mkdir_with_parents (self->dir, 0700) != 0 || !rv_project_folder_make_folder (files))
    return FALSE;

  rv_project_folder_make_file (database);
  rv_project_folder_protect_new (self->dir);
  return TRUE;
}

static gboolean
connect_to (RvProject *self, RvProjectMode mode, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->dir);
  g_autofree char *database = g_build_filename (self->dir, DATABASE_NAME, NULL);
  g_autofree char *leases = g_build_filename (self->dir, "leases", NULL);
  gint64 version;

  if (!rv_sandbox_check_project_dir (self->dir, error) ||
      !rv_network_folder_check (self->dir, error))
    return FALSE;
  if (!rv_project_exists (self->dir) && mode == RV_PROJECT_EXISTING)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("“%s” is not a project."), name);
  if (!rv_project_exists (self->dir) && !make_parts (self, database))
    return rv_fail (error, RV_ERROR_STORAGE, _ ("The folder “%s” cannot be made: %s."), name,
                    g_strerror (errno));

  self->db = rv_db_open (database, mode == RV_PROJECT_CREATE, error);
  version = self->db != NULL ? read_version (self, error) : -1;
  if (version < 0)
    return FALSE;
  if (version == 0)
    rv_pending_files_start (self->dir);
  if (version < FORMAT_VERSION && (!rv_db_use_wal (self->db, error) || !migrate (self, error)))
    return FALSE;

  self->leases = g_open (leases, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (self->leases < 0)
    return rv_fail (error, RV_ERROR_STORAGE, _ ("The project “%s” cannot be written: %s."), name,
                    g_strerror (errno));

  rv_project_folder_protect (self->dir);
  rv_pending_files_sweep (self);
  return TRUE;
}

static RvProject *
open_project (const char *dir, RvProjectMode mode, RvConfig *template, GError **error)
{
  g_autoptr (RvProject) self = g_new0 (RvProject, 1);

  self->dir = g_canonicalize_filename (dir, NULL);
  self->leases = -1;
  self->template = template;
  self->configs =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, (GDestroyNotify) rv_config_unref);
  return connect_to (self, mode, error) ? g_steal_pointer (&self) : NULL;
}

RvProject *
rv_project_open (const char *dir, RvProjectMode mode, GError **error)
{
  return open_project (dir, mode, NULL, error);
}

RvProject *
rv_project_create (const char *dir, const char *template, GError **error)
{
  g_autofree char *name = g_filename_display_name (dir);
  RvConfig *config;

  if (rv_project_exists (dir))
    {
      g_set_error (error, RV_ERROR, RV_ERROR_REFUSED, _ ("“%s” is a project already."), name);
      return NULL;
    }

  config = rv_template_new (template, error);
  return config != NULL ? open_project (dir, RV_PROJECT_CREATE, config, error) : NULL;
}

RvProject *
rv_project_open_again (RvProject *self, GError **error)
{
  RvProject *other = rv_project_open (self->dir, RV_PROJECT_EXISTING, error);

  if (other != NULL)
    other->clock_offset = self->clock_offset;
  return other;
}

void
rv_project_close (RvProject *self)
{
  g_clear_pointer (&self->template, rv_config_unref);
  if (self->leases >= 0)
    g_close (self->leases, NULL);
  g_hash_table_unref (self->configs);
  g_free (self->memo.text);
  g_clear_pointer (&self->memo.object, json_object_unref);
  g_clear_pointer (&self->db, rv_db_close);
  g_free (self->dir);
  g_free (self);
}

const char *
rv_project_get_dir (RvProject *self)
{
  return self->dir;
}

RvContentMemo *
rv_project_get_memo (RvProject *self)
{
  return &self->memo;
}

RvDb *
rv_project_get_db (RvProject *self)
{
  return self->db;
}

RvBatch *
rv_project_begin (RvProject *self, GError **error)
{
  return rv_db_begin (self->db, error);
}

RvBatch *
rv_project_begin_reading (RvProject *self, GError **error)
{
  return rv_db_begin_reading (self->db, error);
}

gboolean
rv_project_is_in_batch (RvProject *self)
{
  return rv_db_is_in_batch (self->db);
}

gint64
rv_project_get_stamp (RvProject *self)
{
  g_autoptr (JsonArray) rows = rv_db_query (self->db, NULL, "PRAGMA data_version", "");

  return rv_json_int (rv_json_object_at (rows, 0), "data_version", 0);
}

gint64
rv_project_now (RvProject *self)
{
  return g_get_real_time () / G_USEC_PER_SEC + self->clock_offset;
}

void
rv_project_advance_clock (RvProject *self, gint64 seconds)
{
  self->clock_offset += seconds;
}

char *
rv_project_get_property (RvProject *self, const char *key)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (self->db, NULL, "SELECT value FROM properties WHERE key = ?", "s", key);

  return g_strdup (rv_json_string (rv_json_object_at (rows, 0), "value"));
}

gboolean
rv_project_set_property (RvProject *self, const char *key, const char *value, GError **error)
{
  return rv_db_run (self->db, error, "REPLACE INTO properties VALUES (?, ?)", "ss", key, value);
}

/* Returns the hash that names the file, which is pending until it is confirmed. */
char *
rv_project_add_file (RvProject *self, GBytes *bytes, GError **error)
{
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autofree char *folder = g_build_filename (self->dir, "files", NULL);
  g_autofree char *path = g_build_filename (folder, hash, NULL);

  rv_project_folder_make_folder (folder);
  rv_pending_files_add (self, hash);
  return rv_project_folder_write_file (path, bytes, error) ? g_steal_pointer (&hash) : NULL;
}

GBytes *
rv_project_read_file (RvProject *self, const char *hash, GError **error)
{
  g_autofree char *name = g_path_get_basename (hash);
  g_autoptr (GFile) file = g_file_new_build_filename (self->dir, "files", name, NULL);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, error);
  g_autofree char *found = NULL;

  if (bytes == NULL)
    return NULL;

  found = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  if (g_str_equal (found, hash))
    return g_steal_pointer (&bytes);

  g_set_error_literal (
      error, RV_ERROR, RV_ERROR_STORAGE,
      _ ("The project’s copy of the file has been altered. Import the file again."));
  return NULL;
}

/* A lease is a lock on the transaction's byte of one file. The kernel drops it when its owner
 * dies, which works across sandboxes, where process ids mean nothing. */
static gboolean
set_lease (RvProject *self, gint64 id, short type)
{
  struct flock lock = { .l_type = type, .l_whence = SEEK_SET, .l_start = id, .l_len = 1 };

  return fcntl (self->leases, F_OFD_SETLK, &lock) == 0;
}

gboolean
rv_project_take_lease (RvProject *self, gint64 id)
{
  rv_debug (RV_LOG_STORE, "Asking for the lease %" G_GINT64_FORMAT, id);
  return set_lease (self, id, F_WRLCK);
}

gboolean
rv_project_is_leased (RvProject *self, gint64 id)
{
  struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = id, .l_len = 1 };

  return fcntl (self->leases, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void
rv_project_drop_lease (RvProject *self, gint64 id)
{
  set_lease (self, id, F_UNLCK);
}

static gint64
find_newest_config (RvProject *self, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (self->db, error, "SELECT coalesce(max(version), 0) AS version FROM configs", "");

  return rv_json_int (rv_json_object_at (rows, 0), "version", -1);
}

static RvConfig *
config_from_rows (JsonArray *rows, GError **error)
{
  const char *json = rv_json_string (rv_json_object_at (rows, 0), "settings");

  if (rows != NULL && json == NULL)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_STORAGE,
                         _ ("The project has lost its configuration."));
  return json != NULL ? rv_config_new (json, error) : NULL;
}

/* A connection gives the same pointer for a version every time. */
RvConfig *
rv_project_get_config (RvProject *self, gint64 version, GError **error)
{
  RvConfig *config;

  if (version == 0)
    version = find_newest_config (self, error);
  if (version < 0)
    return NULL;

  config = g_hash_table_lookup (self->configs, &version);
  if (config == NULL)
    {
      g_autoptr (JsonArray) rows = rv_db_query (
          self->db, error, "SELECT settings FROM configs WHERE version = ?", "x", version);

      config = config_from_rows (rows, error);
      if (config == NULL)
        return NULL;
      config->version = version;
      g_hash_table_insert (self->configs, &config->version, config);
    }
  return rv_config_ref (config);
}

RvConfig *
rv_project_get_draft (RvProject *self, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      self->db, error, "SELECT value AS settings FROM properties WHERE key = 'draft'", "");

  return config_from_rows (rows, error);
}

/* A step's first auditor setting makes the workstation's profile its own, to be changed. */
static gboolean
adopt_profile (RvConfig **draft, const char *key, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (key, ".", -1);
  const RvStep *step = g_strv_length (parts) == 4 && g_str_equal (parts[0], "steps") &&
                               g_str_equal (parts[2], "auditor")
                           ? rv_config_find_step (*draft, parts[1])
                           : NULL;
  g_autoptr (JsonObject) profile = NULL;
  g_autoptr (JsonNode) node = NULL;
  g_autoptr (RvConfig) old = NULL;
  g_autofree char *section = NULL;

  if (step == NULL || !rv_step_is (step, "auditor.profile", "workstation"))
    return TRUE;

  profile = rv_workstation_get_auditor (step, error);
  if (profile == NULL)
    return FALSE;

  json_object_set_string_member (profile, "profile", "own");
  node = json_node_init_object (json_node_alloc (), profile);
  section = g_strdup_printf ("steps.%s.auditor", step->id);
  old = *draft;
  *draft = rv_config_with_setting (old, section, node, error);
  return *draft != NULL;
}

/* Refuses a change that leaves the workflow broken. */
gboolean
rv_project_set_draft (RvProject *self, const char *key, const char *json, GError **error)
{
  g_autoptr (JsonNode) value = rv_json_parse (json, -1, error);
  g_autoptr (RvBatch) batch = value != NULL ? rv_db_begin (self->db, error) : NULL;
  g_autoptr (RvConfig) draft = batch != NULL ? rv_project_get_draft (self, error) : NULL;
  g_autoptr (RvConfig) changed = draft != NULL && adopt_profile (&draft, key, error)
                                     ? rv_config_with_setting (draft, key, value, error)
                                     : NULL;

  if (value == NULL)
    g_prefix_error (error, _ ("The value is not JSON, in which a text has double quotes: "));
  return changed != NULL && store_draft (self, changed, error) && rv_batch_commit (batch, error);
}

/* Refuses if the draft is no longer @base, because another program has changed it. */
gboolean
rv_project_replace_draft (RvProject *self, const RvConfig *base, const RvConfig *draft,
                          GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (self->db, error);
  g_autoptr (RvConfig) stored = batch != NULL ? rv_project_get_draft (self, error) : NULL;

  if (stored != NULL && !json_object_equal (stored->settings, base->settings))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The draft was changed elsewhere meanwhile."));
  return stored != NULL && store_draft (self, draft, error) && rv_batch_commit (batch, error);
}

gboolean
rv_project_discard_draft (RvProject *self, GError **error)
{
  return rv_db_run (
      self->db, error,
      "UPDATE properties SET value = "
      "(SELECT settings FROM configs ORDER BY version DESC LIMIT 1) WHERE key = 'draft'",
      "");
}

gboolean
rv_project_publish (RvProject *self, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (self->db, error);
  g_autoptr (RvConfig) draft = batch != NULL ? rv_project_get_draft (self, error) : NULL;

  return draft != NULL && rv_reviewer_cards_check (draft, error) &&
         rv_db_run (self->db, error,
                    "INSERT INTO configs (settings, published_at) SELECT value, ? FROM properties "
                    "WHERE key = 'draft' "
                    "AND value IS NOT (SELECT settings FROM configs ORDER BY version DESC LIMIT 1)",
                    "x", rv_project_now (self)) &&
         rv_batch_commit (batch, error);
}

/* Takes @config, which is NULL after an error. */
static char *
write_with_setting (RvConfig *config, const char *key, JsonNode *value, GError **error)
{
  g_autoptr (RvConfig) old = config;
  g_autoptr (RvConfig) changed =
      old != NULL ? rv_config_with_setting (old, key, value, error) : NULL;

  return changed != NULL ? rv_config_to_json (changed) : NULL;
}

gboolean
rv_project_publish_setting (RvProject *self, const char *key, JsonNode *value, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (self->db, error);
  g_autofree char *draft =
      batch != NULL ? write_with_setting (rv_project_get_draft (self, error), key, value, error)
                    : NULL;
  g_autofree char *published =
      draft != NULL ? write_with_setting (rv_project_get_config (self, 0, error), key, value, error)
                    : NULL;

  return published != NULL && rv_project_set_property (self, "draft", draft, error) &&
         rv_db_run (self->db, error, "INSERT INTO configs (settings, published_at) VALUES (?, ?)",
                    "sx", published, rv_project_now (self)) &&
         rv_batch_commit (batch, error);
}
