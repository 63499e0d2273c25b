/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-claims.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-project-private.h"
#include "store/rv-record.h"

#define PAGE_SIZE 100

/* A decision that comes back starts the wait for the next. ?1 is the time. */
#define SELECT_WORK                                                                                \
  "SELECT t.id, t.visit, t.config, t.step, c.key, "                                                \
  "?1 - coalesce(d.at, v.entered_at) AS waited, ?1 - called_at >= seconds AS \"lapsed:bool\", "    \
  "state = 'paused' OR standing IS 'pending' AS \"checking:bool\" "                                \
  "FROM transactions AS t JOIN visits AS v ON v.id = t.visit "                                     \
  "LEFT JOIN claims AS c ON c.visit = t.visit LEFT JOIN decisions AS d ON d.visit = t.visit "

static RvClaimState
read_state (JsonObject *row, const RvStep *step)
{
  if (step == NULL || step->type != RV_STEP_AGENT || !rv_step_is (step, "runner", "external"))
    return RV_CLAIM_STATE_ELSEWHERE;
  if (rv_json_boolean (row, "checking", FALSE))
    return RV_CLAIM_STATE_CHECKING;
  if (rv_json_double (row, "waited", 0) > 60 * rv_step_get_number (step, "decide_within"))
    return RV_CLAIM_STATE_OVERDUE;
  if (rv_json_int (row, "key", 0) == 0)
    return RV_CLAIM_STATE_OPEN;
  return rv_json_boolean (row, "lapsed", FALSE) ? RV_CLAIM_STATE_LAPSED : RV_CLAIM_STATE_ACTIVE;
}

/* Takes @rows, which may be NULL. */
static GArray *
read_rows (RvProject *project, JsonArray *rows, GError **error)
{
  g_autoptr (JsonArray) owned = rows;
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (RvClaim));

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      g_autoptr (RvConfig) config =
          rv_project_get_config (project, rv_json_int (row, "config", 0), error);
      RvClaim claim = { rv_json_int (row, "id", 0), rv_json_int (row, "visit", 0),
                        rv_json_int (row, "key", 0) };

      if (config == NULL)
        return NULL;
      claim.step = rv_config_find_step (config, rv_json_string (row, "step"));
      claim.state = read_state (row, claim.step);
      g_array_append_val (claims, claim);
    }
  return rows != NULL ? g_steal_pointer (&claims) : NULL;
}

static GArray *
read_waiting (RvProject *project, gint64 after, int limit, GError **error)
{
  return read_rows (project,
                    rv_db_query (rv_project_get_db (project), error,
                                 SELECT_WORK "WHERE state = 'waiting_for_agent' AND t.id > ?2 "
                                             "ORDER BY t.id LIMIT ?3",
                                 "xxi", rv_project_now (project), after, limit),
                    error);
}

static GArray *
read_held (RvProject *project, gint64 key, GError **error)
{
  return read_rows (project,
                    rv_db_query (rv_project_get_db (project), error,
                                 SELECT_WORK "WHERE t.id IN (SELECT transaction_id FROM claims "
                                             "JOIN visits ON visits.id = visit WHERE key = ?2) "
                                             "ORDER BY t.id",
                                 "xx", rv_project_now (project), key),
                    error);
}

gboolean
rv_claims_get (RvProject *project, gint64 id, RvClaim *claim, GError **error)
{
  g_autoptr (GArray) found = read_rows (
      project,
      rv_db_query (rv_project_get_db (project), error,
                   SELECT_WORK "WHERE t.id = ?2 AND state IN ('waiting_for_agent', 'paused')", "xx",
                   rv_project_now (project), id),
      error);

  *claim = found != NULL && found->len > 0 ? g_array_index (found, RvClaim, 0) : (RvClaim){ id };
  return found != NULL;
}

/* By what is published now: a key that is taken off the list must not keep what already waits. */
static GStrv
list_keys (const RvConfig *published, const RvStep *step)
{
  const RvStep *now = rv_config_find_step (published, step->id);

  return rv_json_strings ((now != NULL && now->type == RV_STEP_AGENT ? now : step)->settings,
                          "keys");
}

gboolean
rv_claims_check_keys (RvProject *project, const RvStep *step, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_auto (GStrv) names = published != NULL ? list_keys (published, step) : NULL;

  if (names == NULL || names[0] == NULL)
    return names != NULL;

  for (guint i = 0; names[i] != NULL; i++)
    {
      gint64 id = rv_integration_keys_find (project, names[i], error);

      if (id != 0)
        return id > 0;
    }
  return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no key named “%s”."), names[0]);
}

static gboolean
admits (const RvConfig *published, const RvStep *step, const RvIntegrationKey *key)
{
  g_auto (GStrv) names = list_keys (published, step);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_ascii_strcasecmp (names[i], key->name) == 0)
      return TRUE;
  return names[0] == NULL;
}

static gboolean
is_open_to (const RvConfig *published, const RvClaim *claim, const RvIntegrationKey *key)
{
  return (claim->state == RV_CLAIM_STATE_OPEN || claim->state == RV_CLAIM_STATE_LAPSED) &&
         admits (published, claim->step, key);
}

static gboolean
is_held_by (const RvConfig *published, const RvClaim *claim, const RvIntegrationKey *key)
{
  return (claim->state == RV_CLAIM_STATE_ACTIVE || claim->state == RV_CLAIM_STATE_CHECKING) &&
         claim->holder == key->id && admits (published, claim->step, key);
}

GArray *
rv_claims_list_open (RvProject *project, const RvIntegrationKey *key, guint limit, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (RvClaim));
  gint64 last = 0;

  while (published != NULL)
    {
      g_autoptr (GArray) page = read_waiting (project, last, PAGE_SIZE, error);

      if (page == NULL)
        break;

      for (guint i = 0; i < page->len && open->len < limit; i++)
        {
          const RvClaim *claim = &g_array_index (page, RvClaim, i);

          if (is_open_to (published, claim, key))
            g_array_append_vals (open, claim, 1);
          last = claim->id;
        }
      if (page->len < PAGE_SIZE || open->len == limit)
        return g_steal_pointer (&open);
    }
  return NULL;
}

GArray *
rv_claims_list_active (RvProject *project, const RvIntegrationKey *key, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  GArray *held = published != NULL ? read_held (project, key->id, error) : NULL;

  for (guint i = held != NULL ? held->len : 0; i-- > 0;)
    if (!is_held_by (published, &g_array_index (held, RvClaim, i), key))
      g_array_remove_index (held, i);
  return held;
}

GArray *
rv_claims_find_due (RvProject *project, GError **error)
{
  g_autoptr (GArray) waiting = read_waiting (project, 0, -1, error);
  GArray *ids = waiting != NULL ? g_array_new (FALSE, FALSE, sizeof (gint64)) : NULL;

  for (guint i = 0; waiting != NULL && i < waiting->len; i++)
    {
      const RvClaim *claim = &g_array_index (waiting, RvClaim, i);

      if (claim->state != RV_CLAIM_STATE_OPEN && claim->state != RV_CLAIM_STATE_ACTIVE)
        g_array_append_val (ids, claim->id);
    }
  return ids;
}

GArray *
rv_claims_find_stalled (RvProject *project, GError **error)
{
  g_autoptr (GArray) all =
      read_rows (project,
                 rv_db_query (rv_project_get_db (project), error,
                              SELECT_WORK "WHERE state IN ('waiting_for_agent', 'paused')", "x",
                              rv_project_now (project)),
                 error);
  GArray *ids = all != NULL ? g_array_new (FALSE, FALSE, sizeof (gint64)) : NULL;

  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      const RvClaim *claim = &g_array_index (all, RvClaim, i);

      if (claim->state == RV_CLAIM_STATE_OVERDUE ||
          (claim->state == RV_CLAIM_STATE_CHECKING && !rv_project_is_leased (project, claim->id)))
        g_array_append_val (ids, claim->id);
    }
  return ids;
}

/* @event is one of the messages about claims. It raises the transaction's revision, so that windows
 * show it. */
static gboolean
log_event (RvProject *project, const RvClaim *claim, RvMessageCode event, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (JsonArray) rows =
      rv_db_query (db, error, "SELECT name FROM integration_keys WHERE id = ?", "x", claim->holder);
  const char *name = rv_json_string (rv_json_object_at (rows, 0), "name");
  gboolean is_by_agent = event == RV_MESSAGE_CLAIMED || event == RV_MESSAGE_CLAIM_RELEASED;
  RvActor agent = { RV_SOURCE_AGENT, claim->step->title };

  return rows != NULL &&
         rv_record_activity (project, &(RvTransaction){ claim->id, .visit = claim->visit },
                             is_by_agent ? &agent : NULL, RV_ACTIVITY_CLAIM,
                             rv_message_new (event, RV_ARG_TEXT (name)), NULL, error) &&
         rv_db_run (db, error, "UPDATE transactions SET revision = revision + 1 WHERE id = ?", "x",
                    claim->id);
}

static gboolean
end (RvProject *project, const RvClaim *claim, RvMessageCode event, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error, "DELETE FROM claims WHERE visit = ?", "x",
                    claim->visit) &&
         log_event (project, claim, event, error);
}

static gboolean
find_oldest (RvProject *project, const RvIntegrationKey *key, RvClaim *claim, GError **error)
{
  g_autoptr (GArray) open = rv_claims_list_open (project, key, 1, error);

  if (open == NULL)
    return FALSE;
  if (open->len == 0)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("No transaction is waiting."));

  *claim = g_array_index (open, RvClaim, 0);
  return TRUE;
}

/* Several clients may share a key, so not even the holder gets a claim twice. */
static gboolean
find_open (RvProject *project, const RvIntegrationKey *key, gint64 id, RvClaim *claim,
           GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);

  if (published == NULL || !rv_claims_get (project, id, claim, error))
    return FALSE;
  if (is_held_by (published, claim, key))
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("This key has claimed it already."));
  return is_open_to (published, claim, key) ||
         rv_fail (error, RV_ERROR_NOT_FOUND, _ ("That transaction is not waiting for this key."));
}

/* The key may have been revoked since it was shown. */
static gboolean
check_in_force (RvProject *project, const RvIntegrationKey *key, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT id FROM integration_keys WHERE id = ? AND revoked_at IS NULL", "x", key->id);

  return rows != NULL && (rv_json_length (rows) > 0 ||
                          rv_fail (error, RV_ERROR_NOT_FOUND, _ ("No transaction is waiting.")));
}

gboolean
rv_claims_take (RvProject *project, const RvIntegrationKey *key, const gint64 *id, RvClaim *claim,
                GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);

  if (batch == NULL || !check_in_force (project, key, error) ||
      !(id != NULL ? find_open (project, key, *id, claim, error)
                   : find_oldest (project, key, claim, error)) ||
      (claim->state == RV_CLAIM_STATE_LAPSED &&
       !end (project, claim, RV_MESSAGE_CLAIM_LAPSED, error)))
    return FALSE;

  claim->holder = key->id;
  claim->state = RV_CLAIM_STATE_ACTIVE;
  return rv_db_run (db, error, "INSERT INTO claims VALUES (?, ?, ?, ?)", "xxxx", claim->visit,
                    key->id, 60 * (gint64) rv_step_get_number (claim->step, "claim_minutes"),
                    rv_project_now (project)) &&
         log_event (project, claim, RV_MESSAGE_CLAIMED, error) && rv_batch_commit (batch, error);
}

gboolean
rv_claims_check (RvProject *project, const RvIntegrationKey *key, gint64 id, RvClaim *claim,
                 GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);

  if (published == NULL || !rv_claims_get (project, id, claim, error))
    return FALSE;
  if (!is_held_by (published, claim, key))
    return rv_fail (
        error, RV_ERROR_NOT_FOUND,
        _ ("This key has no claim on that transaction. A claim ends when its decision is settled, when it lapses, or when a person takes over."));
  return claim->state == RV_CLAIM_STATE_ACTIVE ||
         rv_fail (
             error, RV_ERROR_REFUSED,
             _ ("Its decision is being checked. If it comes back, get_review has the feedback."));
}

gboolean
rv_claims_renew (RvProject *project, gint64 visit, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE claims SET called_at = ? WHERE visit = ?", "xx",
                    rv_project_now (project), visit);
}

gboolean
rv_claims_release (RvProject *project, const RvIntegrationKey *key, gint64 id, GError **error)
{
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  RvClaim claim;

  return batch != NULL && rv_claims_check (project, key, id, &claim, error) &&
         end (project, &claim, RV_MESSAGE_CLAIM_RELEASED, error) && rv_batch_commit (batch, error);
}

gboolean
rv_claims_revoke (RvProject *project, gint64 key, GError **error)
{
  g_autoptr (GArray) held = read_held (project, key, error);

  for (guint i = 0; held != NULL && i < held->len; i++)
    if (!end (project, &g_array_index (held, RvClaim, i), RV_MESSAGE_CLAIM_REVOKED, error))
      return FALSE;
  return held != NULL;
}

gboolean
rv_claims_expire (RvProject *project, RvTransaction *transaction, RvClaim *claim, GError **error)
{
  g_return_val_if_fail (project != NULL && transaction != NULL && claim != NULL, FALSE);

  if (!rv_claims_get (project, transaction->id, claim, error))
    return FALSE;
  if (claim->state != RV_CLAIM_STATE_LAPSED)
    return TRUE;
  if (!end (project, claim, RV_MESSAGE_CLAIM_LAPSED, error))
    return FALSE;

  transaction->revision++;
  return TRUE;
}
