/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/extractors/rv-field-names.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "evidence/rv-labels.h"
#include "exchange/extractors/rv-document-builder.h"

#define RANK_NAME 100
#define RANK_LABEL 101
#define RANK_WEAK_LABEL 102

struct _RvFieldNames
{
  GPtrArray *fields;
  const RvSynonym *synonyms;
  const RvClass *klass;
  RvLabels *labels;                /* made when first needed */
  GHashTable *known[RV_N_NAMINGS]; /* an RvFieldMatch by name */
};

RvFieldNames *
rv_field_names_new (const RvClass *klass, GPtrArray *fields, const RvSynonym *synonyms)
{
  RvFieldNames *self = g_new0 (RvFieldNames, 1);

  self->fields = fields;
  self->synonyms = synonyms;
  self->klass = klass;
  for (gsize i = 0; i < G_N_ELEMENTS (self->known); i++)
    self->known[i] = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  return self;
}

void
rv_field_names_free (RvFieldNames *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->known); i++)
    g_hash_table_unref (self->known[i]);
  g_clear_pointer (&self->labels, rv_labels_free);
  g_free (self);
}

static const RvLabels *
get_labels (RvFieldNames *self)
{
  if (self->labels == NULL)
    {
      self->labels = rv_labels_new (self->klass->filler_words);
      rv_labels_add_fields (self->labels, self->fields);
    }
  return self->labels;
}

/* The label must belong to only one field, and must be the whole of @name. A weak one counts only
 * for a required field, and only if it has several words, as "Receipt no" has. */
static RvFieldMatch
find_by_label (RvFieldNames *self, const char *name)
{
  g_autofree char *text = g_strdelimit (rv_text_plain (name), "_", ' ');
  RvPhrase phrase = { .text = text, .length = (int) strlen (text) };
  g_autoptr (RvCaption) caption = rv_labels_read (get_labels (self), &phrase, NULL);
  const RvLabel *label =
      caption->labels->len == 1 ? &g_array_index (caption->labels, RvLabel, 0) : NULL;
  const RvMeaning *meaning;

  if (label == NULL || label->first != 0 || label->last + 1 != caption->tokens->len ||
      label->meanings->len != 1)
    return (RvFieldMatch){ NULL };

  meaning = &g_array_index (label->meanings, RvMeaning, 0);
  if (!meaning->weak)
    return (RvFieldMatch){ meaning->field, RANK_LABEL };
  return (RvFieldMatch){ meaning->field->required && label->last > 0 ? meaning->field : NULL,
                         RANK_WEAK_LABEL };
}

static RvFieldMatch
find (RvFieldNames *self, const char *name, RvNaming naming)
{
  const RvField *field = NULL;

  if (naming == RV_NAMING_PRINTED)
    return find_by_label (self, name);

  for (int i = 0; self->synonyms != NULL && self->synonyms[i].theirs != NULL; i++)
    if (rv_json_names_match (self->synonyms[i].theirs, name) &&
        (field = rv_document_builder_find_named (self->fields, self->synonyms[i].ours)) != NULL)
      return (RvFieldMatch){ field, i };

  field = rv_document_builder_find_named (self->fields, name);
  for (guint i = 0; i < self->fields->len && field == NULL; i++)
    if (rv_json_names_match (((RvField *) self->fields->pdata[i])->title, name))
      field = self->fields->pdata[i];

  if (field == NULL && naming == RV_NAMING_FREE)
    return find_by_label (self, name);
  return (RvFieldMatch){ field, RANK_NAME };
}

RvFieldMatch
rv_field_names_look_up (RvFieldNames *self, const char *name, RvNaming naming)
{
  GHashTable *known = self->known[naming];
  RvFieldMatch *field_match = g_hash_table_lookup (known, name);

  if (field_match == NULL)
    {
      field_match = g_new (RvFieldMatch, 1);
      *field_match = find (self, name, naming);
      g_hash_table_insert (known, (gpointer) name, field_match);
    }
  return *field_match;
}
