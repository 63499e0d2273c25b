/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What a tool takes. A list of them ends with one that has no name. */
typedef struct _RvParameter RvParameter;

struct _RvParameter
{
  const char *name;
  const char *type; /* of JSON Schema */
  gboolean optional;
  const char *description;
  const char *choices;        /* nullable, separated by spaces */
  const char *item_key;       /* an array holds objects with this one text; without it, texts */
  gboolean takes_json;        /* a string that may come as the JSON that it spells */
  const RvParameter *members; /* nullable: of an object, or of each in an array; never checked */
  gboolean is_row;            /* an object whose members are the columns of a table */
};

/* As a JSON Schema. */
JsonObject *rv_parameters_describe (const RvParameter *parameters);

/* The same, with one more parameter in front of the list. Either may be NULL. */
JsonObject *rv_parameters_describe_with (const RvParameter *first, const RvParameter *parameters);

/* Copies the arguments into @checked, each in its declared type. */
gboolean rv_parameters_check (const RvParameter *parameters, JsonObject *given, JsonObject *checked,
                              GError **error);

G_END_DECLS
