/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-upgrade-private.h"

#include "core/rv-einvoice-xml.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-catalog-file-private.h"
#include "store/rv-catalog-writer.h"
#include "store/rv-field-history-private.h"
#include "store/rv-project-private.h"
#include "store/rv-settings-upgrade.h"

/* The draft is version 0. Of the published ones, those that no transaction follows are history. */
static gboolean
upgrade_configs (RvDb *db, void (*upgrade) (RvConfig **config), GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (db, error,
                   "SELECT version, settings FROM configs WHERE version IN "
                   "(SELECT config FROM transactions UNION SELECT max(version) FROM configs) "
                   "UNION ALL SELECT 0, value FROM properties WHERE key = 'draft' ORDER BY 1 DESC",
                   "");

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      gint64 version = rv_json_int (row, "version", 0);
      g_autoptr (RvConfig) config = rv_config_new (rv_json_string (row, "settings"), error);
      g_autofree char *json = NULL;

      if (config == NULL)
        return FALSE;

      upgrade (&config);
      json = rv_config_to_json (config);
      if (!rv_db_run (db, error,
                      version > 0
                          ? "UPDATE configs SET settings = ?1 WHERE version = ?2"
                          : "UPDATE properties SET value = ?1 WHERE key = 'draft' AND ?2 = 0",
                      "sx", json, version))
        return FALSE;
    }
  return rows != NULL;
}

typedef gboolean (*ClassUpgrade) (RvDb *db, const RvClass *klass, GError **error);

/* The classes are those of the newest settings. */
static gboolean
upgrade_classes (RvDb *db, ClassUpgrade upgrade, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (db, error, "SELECT settings FROM configs ORDER BY version DESC LIMIT 1", "");
  const char *json = rv_json_string (rv_json_object_at (rows, 0), "settings");
  g_autoptr (RvConfig) config = json != NULL ? rv_config_new (json, error) : NULL;

  if (json == NULL)
    return rows != NULL;

  for (guint i = 0; config != NULL && i < config->classes->len; i++)
    if (!upgrade (db, config->classes->pdata[i], error))
      return FALSE;
  return config != NULL;
}

/* Also in the content that running a step again goes back to. */
static gboolean
add_einvoice_terms (RvDb *db, gint64 id, gint64 document, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      db, error, "SELECT json FROM extractions WHERE transaction_id = ? AND document = ?", "xx", id,
      document);
  const char *xml = rv_json_string (rv_json_object_at (rows, 0), "json");
  g_autofree char *path = g_strdup_printf ("$.documents[%d].einvoice", (int) document - 1);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (JsonObject) object = NULL;
  g_autofree char *json = NULL;
  RvEinvoiceTerms terms;

  if (xml == NULL)
    return rows != NULL;

  bytes = g_bytes_new_static (xml, strlen (xml));
  terms = rv_einvoice_terms_parse (bytes);
  object = rv_einvoice_terms_write (&terms);
  json = rv_json_print_object (object, FALSE);
  rv_einvoice_terms_clear (&terms);

  return rv_db_run (db, error,
                    "UPDATE transactions SET content = json_set(content, ?, json(?)) "
                    "WHERE id = ? AND json_valid(content)",
                    "ssx", path, json, id) &&
         rv_db_run (db, error,
                    "UPDATE visits SET content = json_set(content, ?, json(?)) "
                    "WHERE transaction_id = ? AND json_valid(content)",
                    "ssx", path, json, id);
}

static gboolean
upgrade_einvoices (RvDb *db, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (db, error,
                   "SELECT transaction_id, document FROM extractions "
                   "WHERE ltrim(substr(json, 1, 100), char(65279, 9, 10, 13, 32)) LIKE '<%'",
                   "");

  for (guint i = 0; i < rv_json_length (rows); i++)
    if (!add_einvoice_terms (db, rv_json_int (rv_json_object_at (rows, i), "transaction_id", 0),
                             rv_json_int (rv_json_object_at (rows, i), "document", 0), error))
      return FALSE;
  return rows != NULL;
}

gboolean
rv_upgrade_to_3 (RvDb *db, GError **error)
{
  return upgrade_configs (db, rv_settings_upgrade_to_3, error) &&
         upgrade_classes (db, rv_field_history_upgrade, error) && upgrade_einvoices (db, error);
}

/* Whether the index has a word that is now folded in another way. A catalog that cannot be read is
 * reported when it is used. */
static gboolean
has_outdated_words (RvProject *project, const char *name)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, NULL);
  g_autoptr (sqlite3_stmt) statement = NULL;

  if (file == NULL ||
      sqlite3_prepare_v2 (file->handle, "SELECT word FROM words WHERE word GLOB '*[^ -~]*'", -1,
                          &statement, NULL) != SQLITE_OK)
    return FALSE;

  while (sqlite3_step (statement) == SQLITE_ROW)
    {
      const char *word = (const char *) sqlite3_column_text (statement, 0);
      g_autofree char *plain = g_utf8_validate (word, -1, NULL) ? rv_text_plain (word) : NULL;

      if (g_strcmp0 (plain, word) != 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
upgrade_catalogs (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error, "SELECT name FROM catalogs", "");

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      const char *name = rv_json_string (rv_json_object_at (rows, i), "name");

      if (has_outdated_words (project, name) && !rv_catalog_writer_renew (project, name, error))
        return FALSE;
    }
  return rows != NULL;
}

gboolean
rv_upgrade_to_5 (RvProject *project, GError **error)
{
  RvDb *db = rv_project_get_db (project);

  return upgrade_configs (db, rv_settings_upgrade_to_5, error) &&
         upgrade_classes (db, rv_field_history_renew_keys, error) &&
         upgrade_catalogs (project, error);
}

gboolean
rv_upgrade_to_6 (RvDb *db, GError **error)
{
  return upgrade_configs (db, rv_settings_upgrade_to_6, error);
}
