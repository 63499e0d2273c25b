/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-activity-messages.h"
#include "core/rv-decision-messages.h"
#include "core/rv-issue-messages.h"
#include "core/rv-kind.h"
#include "core/rv-normalize.h"
#include "core/rv-translation.h"

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A sentence of the app, kept as a code with arguments. It is put into words when it is shown, in
 * the language and the number format of whoever reads it. It never changes, so threads may share
 * it. */
typedef struct _RvMessage RvMessage;

/* The lists of messages give each its code and its format, which may hold %s and %d. The code is
 * stored, so it stays when the wording changes. A second format is the plural, which goes by the
 * first integer among the arguments. */
#define RV_MESSAGES(X) RV_ISSUE_MESSAGES (X) RV_ACTIVITY_MESSAGES (X) RV_DECISION_MESSAGES (X)
#define RV_MESSAGE_ENUM_VALUE(code, ...) RV_MESSAGE_##code,

typedef enum
{
  RV_MESSAGE_JOINED, /* has no words of its own: its arguments, one after another */
  RV_MESSAGES (RV_MESSAGE_ENUM_VALUE)
} RvMessageCode;

typedef enum
{
  RV_ARGUMENT_VALUE,
  RV_ARGUMENT_INTEGER,
  RV_ARGUMENT_MESSAGE,
} RvArgumentKind;

/* A message copies its arguments. Make them with the macros below. */
typedef struct
{
  RvArgumentKind kind;
  RvType type;
  const char *text; /* canonical, if @type has such a form */
  gint64 integer;
  RvMessage *message;
} RvArgument;

#define RV_ARG_VALUE(t, s) ((RvArgument){ RV_ARGUMENT_VALUE, (t), (s) })
#define RV_ARG_TEXT(s) RV_ARG_VALUE (RV_TYPE_TEXT, (s))
#define RV_ARG_KIND(k) RV_ARG_VALUE (RV_TYPE_KIND, rv_kind_to_string (k))
#define RV_ARG_INTEGER(n) ((RvArgument){ RV_ARGUMENT_INTEGER, .integer = (n) })
#define RV_ARG_MESSAGE(m) ((RvArgument){ RV_ARGUMENT_MESSAGE, .message = (m) })

/* Writes a canonical value for a person. */
typedef char *(*RvSpellFunc) (RvType type, const char *canonical);

RvMessage *rv_message_new_from_array (RvMessageCode code, const RvArgument *arguments,
                                      guint n_arguments);

/* Takes any number of RvArgument. The first element only lets that number be 0. */
#define rv_message_new(code, ...)                                                                  \
  rv_message_new_from_array ((code), (RvArgument[]){ { 0 }, __VA_ARGS__ } + 1,                     \
                             sizeof ((RvArgument[]){ { 0 }, __VA_ARGS__ }) / sizeof (RvArgument) - \
                                 1)

/* For words that are not the app's own, such as a user's or a server's. */
RvMessage *rv_message_new_text (const char *text);

/* That @text, in the field with @title, is no value of @type. */
RvMessage *rv_message_new_misfit (RvType type, RvArgument title, const char *text);

/* Of the RvMessage in @parts. */
RvMessage *rv_message_new_list (const char *separator, GPtrArray *parts);

RvMessage *rv_message_ref (RvMessage *self);
void rv_message_unref (RvMessage *self);

RvMessageCode rv_message_get_code (const RvMessage *self);

/* Whether it has @code, or one of its arguments has. */
gboolean rv_message_has_code (const RvMessage *self, RvMessageCode code);

/* With canonical values, as programs and models read it. The first gives NULL for NULL. */
const char *rv_message_get_text (RvMessage *self);
char *rv_message_format (const RvMessage *self, RvSpellFunc spell);

/* The same in the language of @translation instead of the locale's. */
char *rv_message_translate (const RvMessage *self, const RvTranslation *translation);

/* Sets the member @name of @object to the text, and "@name#parts" to the code and arguments. */
void rv_message_write (RvMessage *self, JsonObject *object, const char *name);

/* From the parts, or from the text if there are none that this version knows. NULL if there is no
 * text either. */
RvMessage *rv_message_read (JsonObject *object, const char *name);

/* The parts alone as JSON, for a column. NULL if @self is NULL or only a text. */
char *rv_message_print_parts (const RvMessage *self);

/* These prepare JSON for a user's program: every message in it, at any depth, is put into words and
 * loses its parts. */
void rv_message_finish_object (JsonObject *object);
void rv_message_finish_array (JsonArray *array);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvMessage, rv_message_unref)

G_END_DECLS
