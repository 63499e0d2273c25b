/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-schema.h"

#include "core/rv-json.h"

static void
describe_bound (JsonObject *schema)
{
  const char *before = rv_json_string (schema, "description");
  g_autofree char *description = NULL;

  if (!json_object_has_member (schema, "maxLength"))
    return;

  description =
      g_strdup_printf ("%s%sAt most %d characters", before != NULL ? before : "",
                       before != NULL ? ". " : "", (int) rv_json_int (schema, "maxLength", 0));
  json_object_set_string_member (schema, "description", description);
  json_object_remove_member (schema, "maxLength");
}

static void
make_strict (JsonObject *schema, gboolean keeps_bounds)
{
  JsonObject *properties = rv_json_object (schema, "properties");
  g_autoptr (GList) names = properties != NULL ? json_object_get_members (properties) : NULL;

  if (schema == NULL)
    return;

  if (properties != NULL)
    json_object_set_boolean_member (schema, "additionalProperties", FALSE);
  if (!keeps_bounds)
    describe_bound (schema);

  for (const GList *l = names; l != NULL; l = l->next)
    make_strict (rv_json_object (properties, l->data), keeps_bounds);
  make_strict (rv_json_object (schema, "items"), keeps_bounds);
}

JsonObject *
rv_schema_make_strict (JsonObject *schema, gboolean keeps_bounds)
{
  JsonObject *copy = rv_json_copy_object (schema);

  make_strict (copy, keeps_bounds);
  return copy;
}
