/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-blind-reading.h"

#include "core/rv-json.h"

static void
answer_clear (gpointer data)
{
  RvBlindAnswer *answer = data;

  g_free (answer->field);
  g_free (answer->text);
}

RvBlindReading *
rv_blind_reading_new (const char *klass, const char *model, const char *model_id)
{
  RvBlindReading *self = g_new0 (RvBlindReading, 1);

  self->klass = g_strdup (klass);
  self->model = g_strdup (model);
  self->model_id = g_strdup (model_id);
  self->answers = g_array_new (FALSE, FALSE, sizeof (RvBlindAnswer));
  g_array_set_clear_func (self->answers, answer_clear);
  return self;
}

RvBlindReading *
rv_blind_reading_copy (const RvBlindReading *self)
{
  g_autoptr (JsonObject) object = rv_blind_reading_to_json (self);

  return rv_blind_reading_from_json (object);
}

void
rv_blind_reading_free (RvBlindReading *self)
{
  g_free (self->klass);
  g_free (self->model);
  g_free (self->model_id);
  g_free (self->other_agent);
  g_array_unref (self->answers);
  g_free (self);
}

void
rv_blind_reading_add (RvBlindReading *self, const char *field, const char *text)
{
  RvBlindAnswer answer = { g_strdup (field), g_strdup (text) };

  g_array_append_val (self->answers, answer);
}

const RvBlindAnswer *
rv_blind_reading_find (const RvBlindReading *self, const char *field)
{
  for (guint i = 0; i < self->answers->len; i++)
    if (g_strcmp0 (g_array_index (self->answers, RvBlindAnswer, i).field, field) == 0)
      return &g_array_index (self->answers, RvBlindAnswer, i);
  return NULL;
}

RvBlindReading *
rv_blind_reading_from_json (JsonObject *object)
{
  RvBlindReading *self =
      rv_blind_reading_new (rv_json_string (object, "class"), rv_json_string (object, "model"),
                            rv_json_string (object, "model_id"));
  JsonArray *answers = rv_json_array (object, "answers");

  self->from_pictures = rv_json_boolean (object, "from_pictures", FALSE);
  self->other_agent = g_strdup (rv_json_string (object, "other_agent"));
  for (guint i = 0; i < rv_json_length (answers); i++)
    {
      JsonObject *answer = rv_json_object_at (answers, i);

      rv_blind_reading_add (self, rv_json_string (answer, "field"),
                            rv_json_string (answer, "text"));
    }
  return self;
}

JsonObject *
rv_blind_reading_to_json (const RvBlindReading *self)
{
  JsonObject *object = json_object_new ();
  JsonArray *answers = rv_json_add_array (object, "answers");

  rv_json_put_string (object, "class", self->klass);
  rv_json_put_string (object, "model", self->model);
  rv_json_put_string (object, "model_id", self->model_id);
  rv_json_put_flag (object, "from_pictures", self->from_pictures);
  rv_json_put_string (object, "other_agent", self->other_agent);
  for (guint i = 0; i < self->answers->len; i++)
    {
      const RvBlindAnswer *answer = &g_array_index (self->answers, RvBlindAnswer, i);
      JsonObject *element = rv_json_append_object (answers);

      rv_json_put_string (element, "field", answer->field);
      rv_json_put_string (element, "text", answer->text);
    }
  return object;
}
