/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-expr-private.h"
#include "core/rv-json.h"

#define MAX_LENGTH 4000
#define MAX_DEPTH 64
#define MAX_LOOPS 2 /* each multiplies the work by the number of rows */

typedef struct
{
  const char *source;
  const char *at;
  const RvScope *scope;
  int depth;
  GError **error;
} Parser;

/* The binary operators, loosest first. "not" binds between "and" and the comparisons. */
static const char *const levels[][7] = {
  { "or" }, { "and" }, { "==", "!=", "<=", ">=", "<", ">" }, { "+", "-" }, { "*", "/" }
};

#define COMPARISON_LEVEL 2

static RvExpr *parse_level (Parser *parser, guint level);

static RvExpr *
expr_new (RvDatumKind kind)
{
  RvExpr *self = g_new0 (RvExpr, 1);

  self->kind = kind;
  return self;
}

static GPtrArray *
arguments_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) rv_expr_free);
}

void
rv_expr_free (RvExpr *self)
{
  g_clear_pointer (&self->arguments, g_ptr_array_unref);
  g_free (self->text);
  g_free (self);
}

RvDatumKind
rv_expr_get_kind (const RvExpr *self)
{
  return self->kind;
}

G_GNUC_PRINTF (3, 4)
static RvExpr *
fail (Parser *parser, const char *at, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  /* Translators: a fault such as "a value is missing". Keep the number first. */
  g_set_error (parser->error, RV_ERROR, RV_ERROR_INVALID, _ ("at position %ld: %s."),
               g_utf8_pointer_to_offset (parser->source, at) + 1, message);
  return NULL;
}

static gboolean
is_name_char (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '.';
}

static const char *
skip_space (Parser *parser)
{
  while (g_ascii_isspace (*parser->at))
    parser->at++;
  return parser->at;
}

static gboolean
take (Parser *parser, const char *token)
{
  gsize length = strlen (token);

  if (g_ascii_strncasecmp (skip_space (parser), token, length) != 0 ||
      (is_name_char (*token) && is_name_char (parser->at[length])))
    return FALSE;
  parser->at += length;
  return TRUE;
}

static RvDatumKind
kind_of_letter (char letter)
{
  static const char letters[] = "?bndt";
  const char *found = strchr (letters, letter);

  return found != NULL ? (RvDatumKind) (found - letters) : RV_DATUM_EMPTY;
}

static gboolean
fits (const RvOperation *operation, GPtrArray *arguments)
{
  const char *letter = operation->arguments;

  for (guint i = 0; i < arguments->len; i++)
    {
      const RvExpr *argument = arguments->pdata[i];
      const RvExpr *first = arguments->pdata[0];

      if (*letter == '+')
        letter--;
      if (*letter == '\0')
        return FALSE;
      if (*letter == 'f'
              ? argument->field == NULL || argument->each_row != NULL
              : argument->kind != (*letter == 'x' ? first->kind : kind_of_letter (*letter)))
        return FALSE;
      letter++;
    }
  return *letter == '\0' || *letter == '+';
}

static RvExpr *
make_call (Parser *parser, const char *at, const RvOperation *operation, GPtrArray *arguments)
{
  const RvExpr *first = arguments->len > 0 ? arguments->pdata[0] : NULL;
  g_autoptr (RvExpr) call = expr_new (
      operation->result == 'x' && first != NULL ? first->kind : kind_of_letter (operation->result));

  call->operation = operation;
  call->arguments = g_ptr_array_ref (arguments);

  for (guint i = 0; i < arguments->len; i++)
    {
      const RvExpr *argument = arguments->pdata[i];

      call->n_loops = MAX (call->n_loops, argument->n_loops);
      if (operation->style == RV_OPERATION_AGGREGATE)
        {
          if (++call->n_loops > MAX_LOOPS)
            return fail (parser, at, _ ("this is nested too deeply"));
          if (argument->each_row == NULL && argument->each_document == NULL)
            return fail (parser, at, _ ("“%s” needs a column, or a field of several documents"),
                         operation->name);
          continue;
        }
      if (argument->each_row != NULL && call->each_row != NULL &&
          argument->each_row != call->each_row)
        return fail (parser, at, _ ("the rows of two tables cannot be combined"));
      if (call->each_row == NULL && (argument->each_row != NULL || call->each_document == NULL))
        {
          call->each_document = argument->each_document;
          call->each_row = argument->each_row;
        }
    }

  if (g_str_equal (operation->name, "date") && first != NULL && first->text != NULL &&
      rv_datum_read (RV_TYPE_DATE, first->text).kind == RV_DATUM_EMPTY)
    return fail (parser, at, _ ("a date is written as in date(\"2026-03-04\")"));
  return g_steal_pointer (&call);
}

static RvExpr *
resolve_call (Parser *parser, const char *at, const char *name, GPtrArray *arguments)
{
  gboolean known = FALSE;
  gsize n_operations;
  const RvOperation *operations = rv_operations_list (&n_operations);

  for (gsize i = 0; i < n_operations; i++)
    if (g_ascii_strcasecmp (operations[i].name, name) == 0)
      {
        if (fits (&operations[i], arguments))
          return make_call (parser, at, &operations[i], arguments);
        known = TRUE;
      }

  if (known)
    return fail (parser, at, _ ("“%s” does not work on these values"), name);
  return fail (parser, at, _ ("there is no function “%s”"), name);
}

static RvExpr *
make_constant (RvType type, const char *value)
{
  RvExpr *self = expr_new (type == RV_TYPE_TEXT ? RV_DATUM_TEXT : RV_DATUM_NUMBER);

  self->text = g_strdup (value);
  self->constant = rv_datum_read (type, self->text);
  return self;
}

static RvExpr *
make_truth (gboolean truth)
{
  RvExpr *self = expr_new (RV_DATUM_TRUTH);

  self->constant = (RvDatum){ RV_DATUM_TRUTH, { truth } };
  return self;
}

/* Resolves [class.][table.]field, or the bare name of a class or a table, which can be counted. */
static RvExpr *
resolve_path (const RvScope *scope, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);
  g_autoptr (RvExpr) self = make_truth (TRUE);
  const RvClass *klass = scope->klass;
  char **name = names;

  for (guint i = 0; scope->klass == NULL && i < scope->classes->len; i++)
    if (g_str_equal (((RvClass *) scope->classes->pdata[i])->name, *name))
      klass = self->each_document = scope->classes->pdata[i];
  if (klass == NULL)
    return NULL;

  name += self->each_document != NULL;
  self->each_row = rv_class_find_table (klass, *name);
  name += self->each_row != NULL;
  if (*name == NULL)
    return g_steal_pointer (&self);

  self->field = self->each_row != NULL ? rv_table_find_column (self->each_row, *name)
                                       : rv_class_find_field (klass, *name);
  if (self->field == NULL || name[1] != NULL)
    return NULL;

  if (rv_type_is_numeric (self->field->type))
    self->kind = RV_DATUM_NUMBER;
  else
    self->kind = self->field->type == RV_TYPE_DATE ? RV_DATUM_DATE : RV_DATUM_TEXT;
  return g_steal_pointer (&self);
}

static RvExpr *
parse_call (Parser *parser, const char *at, const char *name)
{
  g_autoptr (GPtrArray) arguments = arguments_new ();

  while (!take (parser, ")"))
    {
      RvExpr *argument;

      if (arguments->len > 0 && !take (parser, ","))
        return fail (parser, parser->at, _ ("a comma or “)” is missing"));
      argument = parse_level (parser, 0);
      if (argument == NULL)
        return NULL;
      g_ptr_array_add (arguments, argument);
    }
  return resolve_call (parser, at, name, arguments);
}

static RvExpr *
parse_word (Parser *parser)
{
  const char *start = parser->at;
  g_autofree char *word = NULL;
  JsonNode *constant;
  RvDecimal number;
  RvExpr *path;

  while (is_name_char (*parser->at))
    parser->at++;
  word = g_strndup (start, parser->at - start);

  if (rv_decimal_parse (word, &number))
    return make_constant (RV_TYPE_NUMBER, word);
  if (take (parser, "("))
    return parse_call (parser, start, word);

  path = resolve_path (parser->scope, word);
  if (path != NULL)
    return path;

  constant = rv_json_member (parser->scope->constants, word);
  if (constant != NULL)
    {
      g_autofree char *value = rv_json_node_text (constant);

      return make_constant (RV_TYPE_NUMBER, value);
    }
  if (parser->scope->klass == NULL)
    return fail (parser, start,
                 _ ("“%s” is not known; a rule without a class names a field as in invoice.total"),
                 word);
  return fail (parser, start, _ ("there is no field “%s”"), word);
}

static RvExpr *
parse_text (Parser *parser)
{
  const char *start = parser->at;
  const char *end = strchr (start + 1, *start);
  g_autofree char *text = NULL;

  if (end == NULL)
    return fail (parser, start, _ ("this quotation is never closed"));

  text = g_strndup (start + 1, end - start - 1);
  parser->at = end + 1;
  return make_constant (RV_TYPE_TEXT, text);
}

static RvExpr *
apply_prefix (Parser *parser, const char *at, const char *name, RvExpr *operand)
{
  g_autoptr (GPtrArray) arguments = arguments_new ();

  if (operand == NULL)
    return NULL;

  g_ptr_array_add (arguments, operand);
  return resolve_call (parser, at, name, arguments);
}

static RvExpr *
parse_operand (Parser *parser)
{
  const char *start = skip_space (parser);
  g_autoptr (RvExpr) inner = NULL;

  if (take (parser, "not"))
    return apply_prefix (parser, start, "not", parse_level (parser, COMPARISON_LEVEL));
  if (take (parser, "-"))
    return apply_prefix (parser, start, "-", parse_level (parser, G_N_ELEMENTS (levels)));
  if (take (parser, "true"))
    return make_truth (TRUE);
  if (take (parser, "false"))
    return make_truth (FALSE);
  if (*start == '"' || *start == '\'')
    return parse_text (parser);
  if (is_name_char (*start))
    return parse_word (parser);
  if (!take (parser, "("))
    return fail (parser, start, _ ("a value is missing"));

  inner = parse_level (parser, 0);
  if (inner != NULL && !take (parser, ")"))
    return fail (parser, parser->at, _ ("“)” is missing"));
  return g_steal_pointer (&inner);
}

static const char *
take_operator (Parser *parser, guint level)
{
  for (const char *const *name = levels[level]; *name != NULL; name++)
    if (take (parser, *name))
      return *name;
  return NULL;
}

static RvExpr *
parse_level (Parser *parser, guint level)
{
  RvExpr *left;

  if (level == G_N_ELEMENTS (levels))
    {
      if (++parser->depth > MAX_DEPTH)
        return fail (parser, parser->at, _ ("this is nested too deeply"));
      left = parse_operand (parser);
      parser->depth--;
      return left;
    }

  for (left = parse_level (parser, level + 1); left != NULL;)
    {
      const char *at = skip_space (parser);
      const char *name = take_operator (parser, level);
      g_autoptr (GPtrArray) arguments = NULL;
      RvExpr *right;

      if (name == NULL)
        break;

      arguments = arguments_new ();
      g_ptr_array_add (arguments, left);
      right = parse_level (parser, level + 1);
      if (right == NULL)
        return NULL;
      g_ptr_array_add (arguments, right);
      left = resolve_call (parser, at, name, arguments);
    }
  return left;
}

/* The result refers to the classes of @scope, which must outlive it. */
RvExpr *
rv_expr_parse (const char *source, const RvScope *scope, GError **error)
{
  Parser parser = { source, source, scope, 0, error };
  g_autoptr (RvExpr) self = NULL;

  if (g_utf8_strlen (source, -1) > MAX_LENGTH)
    return fail (&parser, source, _ ("this is longer than %d characters"), MAX_LENGTH);

  self = parse_level (&parser, 0);
  if (self == NULL || *skip_space (&parser) == '\0')
    return g_steal_pointer (&self);
  if (*parser.at == '=')
    return fail (&parser, parser.at, _ ("write “==” to compare"));
  return fail (&parser, parser.at, _ ("an operator is missing"));
}

/* Reads back the position that fail() wrote into the message. */
int
rv_expr_read_fault_position (const char *message)
{
  const char *format = _ ("at position %ld: %s.");
  gsize length = strcspn (format, "%");

  return message != NULL && g_ascii_strncasecmp (message, format, length) == 0
             ? (int) g_ascii_strtoll (message + length, NULL, 10)
             : 0;
}
