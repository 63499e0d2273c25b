/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-integration-keys.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-claims.h"
#include "store/rv-project-private.h"

#define SECRET_BYTES 32
#define MAX_NAME_LENGTH 60
#define USE_PRECISION 60 /* seconds; not every request is worth a write */

static char *
make_secret (GError **error)
{
  guint8 bytes[SECRET_BYTES];
  GString *secret;

  if (getentropy (bytes, sizeof bytes) != 0)
    {
      g_set_error (error, RV_ERROR, RV_ERROR_STORAGE, _ ("No key can be made: %s."),
                   g_strerror (errno));
      return NULL;
    }

  secret = g_string_new ("rvk_");
  for (gsize i = 0; i < sizeof bytes; i++)
    g_string_append_printf (secret, "%02x", bytes[i]);
  return g_string_free (secret, FALSE);
}

/* A secret is random and long, so it needs neither a salt nor a slow hash. */
static char *
hash_secret (const char *secret)
{
  g_autofree char *bare = g_strstrip (g_strdup (secret != NULL ? secret : ""));

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, bare, -1);
}

gint64
rv_integration_keys_find (RvProject *project, const char *name, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT id FROM integration_keys WHERE name = ? AND revoked_at IS NULL", "s", name);

  return rows != NULL ? rv_json_int (rv_json_object_at (rows, 0), "id", 0) : -1;
}

static gboolean
check_name (RvProject *project, const char *name, GError **error)
{
  gint64 id;

  if (*name == '\0' || g_utf8_strlen (name, -1) > MAX_NAME_LENGTH)
    return rv_fail (error, RV_ERROR_INVALID, _ ("A key needs a name of 1 to %d characters."),
                    MAX_NAME_LENGTH);

  id = rv_integration_keys_find (project, name, error);
  if (id > 0)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("There is a key named “%s” already."), name);
  return id == 0;
}

char *
rv_integration_keys_create (RvProject *project, const char *name, GError **error)
{
  g_autofree char *tidy = NULL;
  g_autoptr (RvBatch) batch = NULL;
  g_autofree char *secret = NULL;
  g_autofree char *hash = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  tidy = rv_text_tidy (name);
  batch = rv_db_begin (rv_project_get_db (project), error);
  secret = batch != NULL && check_name (project, tidy, error) ? make_secret (error) : NULL;
  hash = hash_secret (secret);
  return secret != NULL &&
                 rv_db_run (
                     rv_project_get_db (project), error,
                     "INSERT INTO integration_keys (name, hash, created_at) VALUES (?, ?, ?)",
                     "ssx", tidy, hash, rv_project_now (project)) &&
                 rv_batch_commit (batch, error)
             ? g_steal_pointer (&secret)
             : NULL;
}

JsonArray *
rv_integration_keys_list (RvProject *project, GError **error)
{
  return rv_db_query (rv_project_get_db (project), error,
                      "SELECT id, name, created_at AS \"created_at:time\", "
                      "used_at AS \"used_at:time\", revoked_at AS \"revoked_at:time\" "
                      "FROM integration_keys ORDER BY revoked_at IS NOT NULL, id",
                      "");
}

gboolean
rv_integration_keys_revoke (RvProject *project, const char *name, GError **error)
{
  g_autofree char *tidy = NULL;
  g_autoptr (RvBatch) batch = NULL;
  gint64 id;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (name != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  tidy = rv_text_tidy (name);
  batch = rv_db_begin (rv_project_get_db (project), error);
  id = batch != NULL ? rv_integration_keys_find (project, tidy, error) : -1;
  if (id == 0)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no key named “%s”."), tidy);

  return id > 0 && rv_claims_revoke (project, id, error) &&
         rv_db_run (rv_project_get_db (project), error,
                    "UPDATE integration_keys SET revoked_at = ? WHERE id = ?", "xx",
                    rv_project_now (project), id) &&
         rv_batch_commit (batch, error);
}

RvIntegrationKey *
rv_integration_keys_use (RvProject *project, const char *secret, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autofree char *hash = hash_secret (secret);
  g_autoptr (JsonArray) rows = rv_db_query (
      db, error,
      "SELECT id, name, used_at FROM integration_keys WHERE hash = ? AND revoked_at IS NULL", "s",
      hash);
  JsonObject *row = rv_json_object_at (rows, 0);
  RvIntegrationKey key = { rv_json_int (row, "id", 0) };
  gint64 now = rv_project_now (project);

  if (rows != NULL && row == NULL)
    g_set_error_literal (error, RV_ERROR, RV_ERROR_REFUSED,
                         _ ("An integration key of this project is needed."));
  if (row == NULL || (ABS (now - rv_json_int (row, "used_at", 0)) >= USE_PRECISION &&
                      !rv_db_run (db, error, "UPDATE integration_keys SET used_at = ? WHERE id = ?",
                                  "xx", now, key.id)))
    return NULL;

  key.name = g_strdup (rv_json_string (row, "name"));
  return g_memdup2 (&key, sizeof key);
}

void
rv_integration_key_free (RvIntegrationKey *self)
{
  g_free (self->name);
  g_free (self);
}
