/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-value.h"

#include "core/rv-json.h"
#include "core/rv-text.h"

static const char *const source_names[] = { "extraction", "agent", "person", NULL };
static const char *const stance_names[] = { "for", "against", NULL };
static const char *const leeway_names[] = { "none", "sum", "sign", NULL };

const char *
rv_source_to_string (RvSource source)
{
  return source_names[source];
}

RvSource
rv_source_read (JsonObject *object)
{
  return rv_json_choice (object, "source", source_names);
}

void
rv_proof_clear (RvProof *self)
{
  g_free (self->words);
  g_free (self->label);
  *self = (RvProof){ 0 };
}

JsonObject *
rv_proof_to_json (const RvProof *self)
{
  JsonObject *object = json_object_new ();

  rv_place_write (self->place, object);
  rv_json_put_string (object, "words", self->words);
  rv_json_put_string (object, "label", self->label);
  json_object_set_boolean_member (object, "anchored", self->anchored);
  return object;
}

static GArray *
read_witnesses (JsonArray *array)
{
  GArray *witnesses = g_array_new (FALSE, FALSE, sizeof (RvWitnessRecord));

  for (guint i = 0; i < rv_json_length (array); i++)
    {
      JsonObject *object = rv_json_object_at (array, i);
      RvWitnessRecord record = { g_intern_string (rv_json_string (object, "kind")),
                                 rv_json_choice (object, "stance", stance_names),
                                 rv_place_read (object) };

      g_array_append_val (witnesses, record);
    }
  return witnesses;
}

static void
write_witnesses (const RvWitnessRecord *witnesses, guint length, JsonObject *value)
{
  JsonArray *array = rv_json_add_array (value, "witnesses");

  for (guint i = 0; i < length; i++)
    {
      JsonObject *object = rv_json_append_object (array);

      json_object_set_string_member (object, "kind", witnesses[i].kind);
      json_object_set_string_member (object, "stance", stance_names[witnesses[i].is_against]);
      if (witnesses[i].place.page != 0)
        rv_place_write (witnesses[i].place, object);
    }
}

RvValue *
rv_value_from_json (JsonObject *object)
{
  RvValue *self = g_new0 (RvValue, 1);
  JsonObject *evidence = rv_json_object (object, "evidence");

  self->text = g_strdup (rv_json_string (object, "text"));
  self->value = g_strdup (rv_json_string (object, "value"));
  self->confidence = rv_json_double (object, "confidence", 1);
  self->given = rv_place_read (rv_json_object (object, "given"));
  self->leeway = rv_json_choice (object, "leeway", leeway_names);
  self->proof.place = rv_place_read (evidence);
  self->proof.words = g_strdup (rv_json_string (evidence, "words"));
  self->proof.label = g_strdup (rv_json_string (evidence, "label"));
  self->proof.anchored = rv_json_boolean (evidence, "anchored", FALSE);
  if (rv_json_array (object, "witnesses") != NULL)
    self->witnesses = read_witnesses (rv_json_array (object, "witnesses"));
  self->source = rv_source_read (object);
  self->author = g_strdup (rv_json_string (object, "author"));
  self->reason = g_strdup (rv_json_string (object, "reason"));
  self->confirmed = rv_json_boolean (object, "confirmed", FALSE);
  self->contested = rv_json_boolean (object, "contested", FALSE);
  self->original = g_strdup (rv_json_string (object, "original"));
  self->unprovoked = rv_json_boolean (object, "unprovoked", FALSE);
  self->looked_up = rv_json_boolean (object, "looked_up", FALSE);
  self->unproven = rv_json_boolean (object, "unproven", FALSE);
  return self;
}

JsonObject *
rv_value_to_json (const RvValue *self)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "value", self->value);
  json_object_set_string_member (object, "source", rv_source_to_string (self->source));
  rv_json_put_string (object, "text", self->text);
  json_object_set_double_member (object, "confidence", self->confidence);
  rv_json_put_string (object, "author", self->author);
  rv_json_put_string (object, "reason", self->reason);
  rv_json_put_flag (object, "confirmed", self->confirmed);
  rv_json_put_flag (object, "contested", self->contested);
  rv_json_put_string (object, "original", self->original);
  rv_json_put_flag (object, "unprovoked", self->unprovoked);
  rv_json_put_flag (object, "unproven", self->unproven);
  rv_json_put_flag (object, "looked_up", self->looked_up);
  if (self->leeway != RV_LEEWAY_NONE)
    json_object_set_string_member (object, "leeway", leeway_names[self->leeway]);
  if (self->given.page != 0)
    rv_place_write (self->given, rv_json_add_object (object, "given"));
  if (self->proof.place.page != 0)
    json_object_set_object_member (object, "evidence", rv_proof_to_json (&self->proof));
  if (self->witnesses != NULL)
    write_witnesses ((RvWitnessRecord *) (gpointer) self->witnesses->data, self->witnesses->len,
                     object);
  return object;
}

JsonObject *
rv_value_to_public_json (const RvValue *self)
{
  JsonObject *object = rv_value_to_json (self);

  if (self->witnesses == NULL)
    write_witnesses (&(RvWitnessRecord){ "label", FALSE, self->proof.place },
                     self->proof.anchored ? 1 : 0, object);
  return object;
}

RvValue *
rv_value_copy (const RvValue *self)
{
  RvValue *copy = g_memdup2 (self, sizeof *self);

  copy->text = g_strdup (self->text);
  copy->value = g_strdup (self->value);
  copy->proof.words = g_strdup (self->proof.words);
  copy->proof.label = g_strdup (self->proof.label);
  copy->witnesses = self->witnesses != NULL ? g_array_ref (self->witnesses) : NULL;
  copy->author = g_strdup (self->author);
  copy->reason = g_strdup (self->reason);
  copy->original = g_strdup (self->original);
  return copy;
}

void
rv_value_free (RvValue *self)
{
  g_free (self->text);
  g_free (self->value);
  rv_proof_clear (&self->proof);
  g_clear_pointer (&self->witnesses, g_array_unref);
  g_free (self->author);
  g_free (self->reason);
  g_free (self->original);
  g_free (self);
}

void
rv_value_set_extracted (RvValue *self, const char *text)
{
  g_autofree char *kept =
      rv_text_is_blank (text) ? NULL : rv_text_shorten (text, RV_VALUE_MAX_LENGTH - 1);

  rv_text_replace (&self->text, kept);
  rv_text_replace (&self->value, kept);
  self->confidence = 1;
}

/* Empty, and not because someone cleared it. */
gboolean
rv_value_is_unused (const RvValue *self)
{
  return self->text == NULL && self->source == RV_SOURCE_EXTRACTION;
}

gboolean
rv_value_was_cleared_by_agent (const RvValue *self)
{
  return self->source == RV_SOURCE_AGENT && self->text == NULL && self->original != NULL;
}

/* The canonical form, or else the text; NULL when empty. */
const char *
rv_value_display (const RvValue *self)
{
  return self->value != NULL ? self->value : self->text;
}

/* Where the pages show it, or else where the extraction said it is. The extraction's place also
 * wins over a place that nothing ties the value to, as when OCR has missed a quantity of 1. */
RvPlace
rv_value_get_place (const RvValue *self)
{
  gboolean is_stray = self->source == RV_SOURCE_EXTRACTION && !self->proof.anchored &&
                      self->given.page != 0 && !rv_place_overlaps (self->given, self->proof.place);

  return self->proof.place.page != 0 && !is_stray ? self->proof.place : self->given;
}
