/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-message.h"

#include "core/rv-class.h"
#include "core/rv-json.h"

#include <glib/gi18n.h>

/* No name of a field or a setting has such a character. */
#define PARTS_SUFFIX "#parts"

/* Marks both forms for xgettext. */
#define NP_(singular, plural) singular, plural
#define WORDING(code, ...) { #code, __VA_ARGS__ },

typedef struct
{
  const char *code;
  const char *format;
  const char *plural;
  const char *context;
} Wording;

static const Wording wordings[] = { { "JOINED" }, RV_MESSAGES (WORDING) };

struct _RvMessage
{
  RvMessageCode code;
  char *text; /* made on first use */
  guint n_arguments;
  RvArgument arguments[];
};

static gboolean
is_plain_text (const RvMessage *self)
{
  return self->code == RV_MESSAGE_JOINED && self->n_arguments == 1 &&
         self->arguments[0].kind == RV_ARGUMENT_VALUE && self->arguments[0].type == RV_TYPE_TEXT;
}

static gboolean
takes (RvMessageCode code, guint n_arguments)
{
  const char *format =
      wordings[code].plural != NULL ? wordings[code].plural : wordings[code].format;
  guint n = 0;

  if (code == RV_MESSAGE_JOINED)
    return TRUE;
  for (const char *p = strchr (format, '%'); p != NULL; p = strchr (p + 2, '%'))
    n += p[1] != '%';
  return n == n_arguments;
}

RvMessage *
rv_message_new_from_array (RvMessageCode code, const RvArgument *arguments, guint n_arguments)
{
  RvMessage *self;

  g_return_val_if_fail (code < G_N_ELEMENTS (wordings), NULL);
  g_return_val_if_fail (takes (code, n_arguments), NULL);

  self = g_atomic_rc_box_alloc0 (sizeof (RvMessage) + n_arguments * sizeof (RvArgument));
  self->code = code;
  self->n_arguments = n_arguments;
  for (guint i = 0; i < n_arguments; i++)
    {
      RvArgument *argument = &self->arguments[i];

      *argument = arguments[i];
      if (argument->kind == RV_ARGUMENT_MESSAGE && is_plain_text (argument->message))
        *argument = argument->message->arguments[0];

      if (argument->kind == RV_ARGUMENT_VALUE)
        argument->text = g_strdup (argument->text != NULL ? argument->text : "");
      else if (argument->kind == RV_ARGUMENT_MESSAGE)
        rv_message_ref (argument->message);
    }
  return self;
}

RvMessage *
rv_message_new_text (const char *text)
{
  return rv_message_new (RV_MESSAGE_JOINED, RV_ARG_TEXT (text));
}

RvMessage *
rv_message_new_misfit (RvType type, RvArgument title, const char *text)
{
  static const RvMessageCode codes[] = {
    [RV_TYPE_TEXT] = RV_MESSAGE_NOT_A_TEXT,         [RV_TYPE_AMOUNT] = RV_MESSAGE_NOT_AN_AMOUNT,
    [RV_TYPE_NUMBER] = RV_MESSAGE_NOT_A_NUMBER,     [RV_TYPE_DATE] = RV_MESSAGE_NOT_A_DATE,
    [RV_TYPE_CURRENCY] = RV_MESSAGE_NOT_A_CURRENCY, [RV_TYPE_IBAN] = RV_MESSAGE_NOT_AN_IBAN,
    [RV_TYPE_VAT_ID] = RV_MESSAGE_NOT_A_VAT_ID,     [RV_TYPE_CHOICE] = RV_MESSAGE_NOT_A_CHOICE,
    [RV_TYPE_KIND] = RV_MESSAGE_NOT_A_KIND,
  };

  return rv_message_new (codes[type], title, RV_ARG_TEXT (text));
}

RvMessage *
rv_message_new_list (const char *separator, GPtrArray *parts)
{
  g_autofree RvArgument *arguments = g_new (RvArgument, 2 * (gsize) parts->len);
  guint n = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      if (i > 0)
        arguments[n++] = RV_ARG_TEXT (separator);
      arguments[n++] = RV_ARG_MESSAGE (parts->pdata[i]);
    }
  return rv_message_new_from_array (RV_MESSAGE_JOINED, arguments, n);
}

RvMessage *
rv_message_ref (RvMessage *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
message_clear (gpointer data)
{
  RvMessage *self = data;

  for (guint i = 0; i < self->n_arguments; i++)
    {
      g_free ((char *) self->arguments[i].text);
      g_clear_pointer (&self->arguments[i].message, rv_message_unref);
    }
  g_free (self->text);
}

void
rv_message_unref (RvMessage *self)
{
  g_atomic_rc_box_release_full (self, message_clear);
}

RvMessageCode
rv_message_get_code (const RvMessage *self)
{
  return self->code;
}

gboolean
rv_message_has_code (const RvMessage *self, RvMessageCode code)
{
  for (guint i = 0; i < self->n_arguments; i++)
    if (self->arguments[i].message != NULL &&
        rv_message_has_code (self->arguments[i].message, code))
      return TRUE;
  return self->code == code;
}

typedef struct
{
  const RvTranslation *translation; /* NULL for the locale's */
  RvSpellFunc spell;
} Style;

static const char *
translate (const Wording *wording, const Style *style)
{
  if (style->translation != NULL)
    return rv_translation_look_up (style->translation, wording->context, wording->format);
  return wording->context != NULL ? g_dpgettext2 (NULL, wording->context, wording->format)
                                  : _ (wording->format);
}

static const char *
find_format (const RvMessage *self, const Style *style)
{
  const Wording *wording = &wordings[self->code];

  for (guint i = 0; wording->plural != NULL && i < self->n_arguments; i++)
    if (self->arguments[i].kind == RV_ARGUMENT_INTEGER)
      {
        guint64 n = ABS (self->arguments[i].integer);

        return style->translation != NULL
                   ? rv_translation_look_up_plural (style->translation, wording->format,
                                                    wording->plural, n)
                   : ngettext (wording->format, wording->plural, n);
      }
  return translate (wording, style);
}

static void append_message (GString *result, const RvMessage *self, const Style *style);

static void
append_value (GString *result, const RvArgument *argument, const Style *style)
{
  g_autofree char *text = NULL;

  if (argument->type == RV_TYPE_KIND)
    {
      Wording title = { .format =
                            rv_kind_get_english_title (rv_kind_from_string (argument->text)) };

      text = title.format != NULL ? g_strdup (translate (&title, style)) : NULL;
    }
  else if (style->spell != NULL)
    text = style->spell (argument->type, argument->text);
  g_string_append (result, text != NULL ? text : argument->text);
}

static void
append_argument (GString *result, const RvArgument *argument, const Style *style)
{
  if (argument->kind == RV_ARGUMENT_INTEGER)
    g_string_append_printf (result, "%" G_GINT64_FORMAT, argument->integer);
  else if (argument->kind == RV_ARGUMENT_MESSAGE)
    append_message (result, argument->message, style);
  else
    append_value (result, argument, style);
}

/* printf() cannot take its arguments from an array. A translation may reorder them, as in %2$s. */
static void
append_message (GString *result, const RvMessage *self, const Style *style)
{
  guint next = 0;

  if (self->code == RV_MESSAGE_JOINED)
    {
      for (guint i = 0; i < self->n_arguments; i++)
        append_argument (result, &self->arguments[i], style);
      return;
    }

  for (const char *p = find_format (self, style); *p != '\0'; p++)
    {
      guint index;

      if (*p != '%' || p[1] == '\0' || *++p == '%')
        {
          g_string_append_c (result, *p);
          continue;
        }

      index = next++;
      if (g_ascii_isdigit (p[0]) && p[1] == '$' && p[2] != '\0')
        {
          index = p[0] - '1';
          p += 2;
        }
      if (index < self->n_arguments)
        append_argument (result, &self->arguments[index], style);
    }
}

static char *
put_into_words (const RvMessage *self, Style style)
{
  GString *result = g_string_new (NULL);

  append_message (result, self, &style);
  return g_string_free (result, FALSE);
}

char *
rv_message_format (const RvMessage *self, RvSpellFunc spell)
{
  g_return_val_if_fail (self != NULL, NULL);

  return put_into_words (self, (Style){ .spell = spell });
}

char *
rv_message_translate (const RvMessage *self, const RvTranslation *translation)
{
  g_return_val_if_fail (self != NULL && translation != NULL, NULL);

  return put_into_words (self, (Style){ translation });
}

const char *
rv_message_get_text (RvMessage *self)
{
  if (self == NULL)
    return NULL;

  if (g_once_init_enter (&self->text))
    g_once_init_leave (&self->text, rv_message_format (self, NULL));
  return self->text;
}

/* The code, then each argument: a text as a string, an integer as a number, another value as
 * {"amount": "5.00"}, and a message as an array like this one. */
static JsonArray *
write_parts (const RvMessage *self)
{
  JsonArray *parts = json_array_sized_new (self->n_arguments + 1);
  g_autofree char *code = g_ascii_strdown (wordings[self->code].code, -1);

  json_array_add_string_element (parts, code);
  for (guint i = 0; i < self->n_arguments; i++)
    {
      const RvArgument *argument = &self->arguments[i];

      if (argument->kind == RV_ARGUMENT_INTEGER)
        json_array_add_int_element (parts, argument->integer);
      else if (argument->kind == RV_ARGUMENT_MESSAGE)
        json_array_add_array_element (parts, write_parts (argument->message));
      else if (argument->type == RV_TYPE_TEXT)
        json_array_add_string_element (parts, argument->text);
      else
        json_object_set_string_member (rv_json_append_object (parts),
                                       rv_type_to_string (argument->type), argument->text);
    }
  return parts;
}

void
rv_message_write (RvMessage *self, JsonObject *object, const char *name)
{
  g_autofree char *parts_name = g_strconcat (name, PARTS_SUFFIX, NULL);

  g_return_if_fail (self != NULL);

  json_object_set_string_member (object, name, rv_message_get_text (self));
  if (!is_plain_text (self))
    json_object_set_array_member (object, parts_name, write_parts (self));
}

static RvMessage *read_parts (JsonArray *parts);

/* The caller owns the message that it may give @argument. */
static gboolean
read_argument (JsonNode *node, RvArgument *argument)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    {
      *argument = RV_ARG_MESSAGE (read_parts (json_node_get_array (node)));
      return argument->message != NULL;
    }
  if (rv_json_node_is_number (node))
    {
      *argument = RV_ARG_INTEGER (json_node_get_int (node));
      return TRUE;
    }

  *argument = RV_ARG_TEXT (rv_json_node_string (node));
  for (RvType type = RV_TYPE_TEXT; argument->text == NULL && type <= RV_TYPE_KIND; type++)
    *argument =
        RV_ARG_VALUE (type, rv_json_string (rv_json_node_object (node), rv_type_to_string (type)));
  return argument->text != NULL;
}

static RvMessage *
read_parts (JsonArray *parts)
{
  guint length = rv_json_length (parts);
  const char *name = length > 0 ? rv_json_node_string (json_array_get_element (parts, 0)) : NULL;
  g_autofree RvArgument *arguments = g_new0 (RvArgument, length);
  gboolean is_whole = name != NULL;
  RvMessage *self = NULL;

  for (guint i = 1; is_whole && i < length; i++)
    is_whole = read_argument (json_array_get_element (parts, i), &arguments[i]);

  for (guint code = 0; is_whole && self == NULL && code < G_N_ELEMENTS (wordings); code++)
    if (g_ascii_strcasecmp (wordings[code].code, name) == 0 && takes (code, length - 1))
      self = rv_message_new_from_array (code, arguments + 1, length - 1);

  for (guint i = 1; i < length; i++)
    g_clear_pointer (&arguments[i].message, rv_message_unref);
  return self;
}

RvMessage *
rv_message_read (JsonObject *object, const char *name)
{
  g_autofree char *parts_name = g_strconcat (name, PARTS_SUFFIX, NULL);
  RvMessage *self = read_parts (rv_json_array (object, parts_name));
  const char *text = rv_json_string (object, name);

  return self != NULL || text == NULL ? self : rv_message_new_text (text);
}

char *
rv_message_print_parts (const RvMessage *self)
{
  g_autoptr (JsonArray) parts = self != NULL && !is_plain_text (self) ? write_parts (self) : NULL;

  return parts != NULL ? rv_json_print_array (parts, FALSE) : NULL;
}

static void
finish_member (JsonObject *object, const char *member)
{
  g_autofree char *name = g_strndup (member, strlen (member) - strlen (PARTS_SUFFIX));
  g_autoptr (RvMessage) message = read_parts (rv_json_array (object, member));

  if (message != NULL)
    json_object_set_string_member (object, name, rv_message_get_text (message));
  json_object_remove_member (object, member);
}

static void
finish_node (JsonNode *node)
{
  if (JSON_NODE_HOLDS_OBJECT (node))
    rv_message_finish_object (json_node_get_object (node));
  else if (JSON_NODE_HOLDS_ARRAY (node))
    rv_message_finish_array (json_node_get_array (node));
}

void
rv_message_finish_object (JsonObject *object)
{
  g_autoptr (GList) members = json_object_get_members (object);

  for (GList *l = members; l != NULL; l = l->next)
    if (g_str_has_suffix (l->data, PARTS_SUFFIX))
      finish_member (object, l->data);
    else
      finish_node (json_object_get_member (object, l->data));
}

void
rv_message_finish_array (JsonArray *array)
{
  for (guint i = 0; i < json_array_get_length (array); i++)
    finish_node (json_array_get_element (array, i));
}
