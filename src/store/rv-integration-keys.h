/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* An integration key identifies an outside agent, which proves it by sending the key's secret. */
typedef struct
{
  gint64 id;
  char *name;
} RvIntegrationKey;

/* Returns the secret, which cannot be had again. */
char *rv_integration_keys_create (RvProject *project, const char *name, GError **error);

/* Objects of id, name, created_at, and perhaps used_at and revoked_at; the revoked ones last. */
JsonArray *rv_integration_keys_list (RvProject *project, GError **error);

/* This also ends the claims made with the key. The name becomes free for a new key, which the steps
 * that list that name then admit. */
gboolean rv_integration_keys_revoke (RvProject *project, const char *name, GError **error);

/* Finds the key for @secret, and notes that it was used. A secret that is NULL, wrong or revoked
 * gives the same RV_ERROR_REFUSED. */
RvIntegrationKey *rv_integration_keys_use (RvProject *project, const char *secret, GError **error);
void rv_integration_key_free (RvIntegrationKey *self);

/* The id of the key in force that has @name, 0 if there is none, and -1 on failure. */
gint64 rv_integration_keys_find (RvProject *project, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvIntegrationKey, rv_integration_key_free)

G_END_DECLS
