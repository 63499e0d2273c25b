/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-pending-edits.h"

#include "core/rv-json.h"
#include "core/rv-vocabulary.h"
#include "store/rv-project-private.h"

#define PROPERTY "held_edits"

gboolean
rv_pending_edits_store (RvProject *project, const RvConfig *base, const RvConfig *edited,
                        GError **error)
{
  g_autofree char *base_json = NULL;
  g_autofree char *edited_json = NULL;
  g_autofree char *json = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (base != NULL, FALSE);
  g_return_val_if_fail (edited != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  base_json = rv_config_to_json (base);
  edited_json = rv_config_to_json (edited);
  json = g_strdup_printf ("{\"base\":%s,\"edited\":%s}", base_json, edited_json);
  return rv_project_set_property (project, PROPERTY, json, error);
}

gboolean
rv_pending_edits_clear (RvProject *project, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error, "DELETE FROM properties WHERE key = ?", "s",
                    PROPERTY);
}

void
rv_pending_edits_follow_draft (JsonObject *edited, JsonObject *base, JsonObject *draft)
{
  g_autoptr (GList) old_names = json_object_get_members (base);
  g_autoptr (GList) names = json_object_get_members (draft);

  for (GList *l = old_names; l != NULL; l = l->next)
    if (!json_object_has_member (draft, l->data) && json_object_has_member (edited, l->data))
      json_object_remove_member (edited, l->data);

  for (GList *l = names; l != NULL; l = l->next)
    {
      JsonNode *before = rv_json_member (base, l->data);
      JsonNode *now = json_object_get_member (draft, l->data);
      JsonObject *section = rv_json_object (edited, l->data);

      if (before != NULL && json_node_equal (before, now))
        continue;
      if (section != NULL && rv_json_node_object (before) != NULL && JSON_NODE_HOLDS_OBJECT (now))
        rv_pending_edits_follow_draft (section, json_node_get_object (before),
                                       json_node_get_object (now));
      else
        json_object_set_member (edited, l->data, json_node_copy (now));
    }
}

JsonObject *
rv_pending_edits_load (RvProject *project, const RvConfig *draft)
{
  g_autofree char *json = rv_project_get_property (project, PROPERTY);
  g_autoptr (JsonObject) held = json != NULL ? rv_json_parse_object (json, -1, NULL) : NULL;
  JsonObject *base = rv_json_object (held, "base");
  JsonObject *edited = rv_json_object (held, "edited");

  if (base == NULL || edited == NULL)
    return NULL;

  rv_vocabulary_expand (base);
  rv_vocabulary_expand (edited);
  rv_pending_edits_follow_draft (edited, base, draft->settings);
  return rv_json_copy_object (edited);
}
