/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-extract-state.h"

#include "core/rv-json.h"

RvExtractState *
rv_extract_state_new (const char *damage)
{
  RvExtractState *self = g_new0 (RvExtractState, 1);

  self->damage = g_strdup (damage);
  return self;
}

RvExtractState *
rv_extract_state_copy (const RvExtractState *self)
{
  RvExtractState *copy = g_memdup2 (self, sizeof *self);

  copy->guessed_class = g_strdup (self->guessed_class);
  copy->chosen = g_strdupv (self->chosen);
  copy->model_id = g_strdup (self->model_id);
  copy->damage = g_strdup (self->damage);
  copy->unfound = g_strdupv (self->unfound);
  copy->unassigned = g_strdupv (self->unassigned);
  return copy;
}

void
rv_extract_state_free (RvExtractState *self)
{
  g_free (self->guessed_class);
  g_strfreev (self->chosen);
  g_free (self->model_id);
  g_free (self->damage);
  g_strfreev (self->unfound);
  g_strfreev (self->unassigned);
  g_free (self);
}

void
rv_extract_state_add_chosen (RvExtractState *self, const char *field)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (self->chosen != NULL)
    g_strv_builder_addv (builder, (const char **) self->chosen);
  g_strv_builder_add (builder, field);
  g_strfreev (self->chosen);
  self->chosen = g_strv_builder_end (builder);
}

static GStrv
read_list (JsonObject *object, const char *name)
{
  return rv_json_array (object, name) != NULL ? rv_json_strings (object, name) : NULL;
}

static void
write_list (JsonObject *object, const char *name, GStrv texts)
{
  JsonArray *array = texts != NULL ? rv_json_add_array (object, name) : NULL;

  for (guint i = 0; texts != NULL && texts[i] != NULL; i++)
    json_array_add_string_element (array, texts[i]);
}

RvExtractState *
rv_extract_state_from_json (JsonObject *object)
{
  RvExtractState *self = rv_extract_state_new (rv_json_string (object, "damage"));

  self->is_open = rv_json_boolean (object, "open", FALSE);
  self->by_model = rv_json_boolean (object, "by_model", FALSE);
  self->guessed_class = g_strdup (rv_json_string (object, "guessed_class"));
  self->chosen = read_list (object, "chosen");
  self->model_id = g_strdup (rv_json_string (object, "model_id"));
  self->unfound = read_list (object, "unfound");
  self->unassigned = read_list (object, "strays");
  return self;
}

JsonObject *
rv_extract_state_to_json (const RvExtractState *self)
{
  JsonObject *object = json_object_new ();

  rv_json_put_flag (object, "open", self->is_open);
  rv_json_put_flag (object, "by_model", self->by_model);
  rv_json_put_string (object, "guessed_class", self->guessed_class);
  rv_json_put_string (object, "damage", self->damage);
  write_list (object, "chosen", self->chosen);
  rv_json_put_string (object, "model_id", self->model_id);
  write_list (object, "unfound", self->unfound);
  write_list (object, "strays", self->unassigned);
  return object;
}
