/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Helpers for json-glib: parsing within limits, and reading and building objects safely. */

JsonNode *rv_json_parse (const char *text, gssize length, GError **error);

/* Parses a user's file, which may be large. It also limits the number of values and of an object's
 * members, and refuses an object that has the same name twice. */
JsonNode *rv_json_parse_file (GBytes *bytes, GError **error);

JsonNode *rv_json_parse_stored (const char *text, GError **error);
JsonObject *rv_json_parse_object (const char *text, gssize length, GError **error);
char *rv_json_print (JsonNode *node, gboolean pretty);
char *rv_json_print_object (JsonObject *object, gboolean pretty);
char *rv_json_print_array (JsonArray *array, gboolean pretty);
JsonObject *rv_json_copy_object (JsonObject *object);

/* Readers for JSON from outside. The object may be NULL; a member that is missing or of another
 * type gives NULL or the fallback. */
const char *rv_json_node_string (JsonNode *node);
JsonObject *rv_json_node_object (JsonNode *node);
gboolean rv_json_node_is_number (JsonNode *node);
char *rv_json_node_text (JsonNode *node);
JsonNode *rv_json_member (JsonObject *object, const char *name);
const char *rv_json_string (JsonObject *object, const char *name);
gint64 rv_json_int (JsonObject *object, const char *name, gint64 fallback);
double rv_json_double (JsonObject *object, const char *name, double fallback);
gboolean rv_json_boolean (JsonObject *object, const char *name, gboolean fallback);
JsonObject *rv_json_object (JsonObject *object, const char *name);
JsonArray *rv_json_array (JsonObject *object, const char *name);
GStrv rv_json_strings (JsonObject *object, const char *name);
guint rv_json_length (JsonArray *array);
JsonObject *rv_json_object_at (JsonArray *array, guint index);

/* "Invoice Number", "invoiceNumber" and "invoice_number" are one name. */
gboolean rv_json_names_match (const char *a, const char *b);

/* Finds a member by rv_json_names_match(). Returns NULL if it is missing or null. */
JsonNode *rv_json_find (JsonObject *object, const char *name);

int rv_json_choice (JsonObject *object, const char *name, const char *const *choices);

/* These leave out a member that is NULL or FALSE. */
void rv_json_put_string (JsonObject *object, const char *name, const char *value);
void rv_json_put_flag (JsonObject *object, const char *name, gboolean value);

/* These find a member by a dotted path such as "limits.turns". */
JsonNode *rv_json_lookup (JsonObject *object, const char *path);
void rv_json_assign (JsonObject *object, const char *path, JsonNode *node);

/* These return the new child, which its parent owns. */
JsonObject *rv_json_add_object (JsonObject *object, const char *name);
JsonArray *rv_json_add_array (JsonObject *object, const char *name);
JsonObject *rv_json_append_object (JsonArray *array);

G_END_DECLS
