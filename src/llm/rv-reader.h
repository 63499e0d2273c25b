/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-llm.h"

G_BEGIN_DECLS

/* Reads a server's answer into an RvReply. This is the part that all APIs share. */

typedef enum
{
  RV_ENDING_NONE, /* the server has not said yet */
  RV_ENDING_WHOLE,
  RV_ENDING_CUT_OFF,
  RV_ENDING_BROKEN_CALL,
  RV_ENDING_CONTEXT_FULL,
  RV_ENDING_FILTERED,
  RV_ENDING_FAILED,
} RvEnding;

/* Puts a reply together from the events of a stream, or from one whole body. Each API's reader has
 * this struct as its first member. */
typedef struct _RvReader RvReader;

typedef struct
{
  gsize size;
  void (*add) (RvReader *self, JsonObject *event);

  /* Adds the calls and the message to send back. Returns FALSE if a call is broken. */
  gboolean (*finish) (RvReader *self, RvReply *reply);
  void (*clear) (RvReader *self);
} RvReaderClass;

struct _RvReader
{
  const RvReaderClass *class;
  GString *content;
  GString *reasoning;
  gboolean has_begun;
  gboolean is_closed; /* the last event has come */
  RvEnding ending;

  /* As in RvReply. */
  gint64 input_tokens;
  gint64 output_tokens;
  gint64 cached_tokens;
  gint64 cache_write_tokens;
  gint64 thinking_tokens;
};

gpointer rv_reader_new (const RvReaderClass *class);
void rv_reader_free (RvReader *self);

/* The words and counts so far, without the calls. */
RvReply *rv_reader_peek (RvReader *self);
RvReply *rv_reader_finish (RvReader *self);

/* Servers write "nothing" as a missing member, as null and as "". */
const char *rv_reader_get_text (JsonObject *object, const char *name);

/* The member may be a string, or a list of parts that have a "text". */
void rv_reader_append_text (GString *string, JsonObject *object, const char *name);
void rv_reader_start_paragraph (GString *string);

/* Returns a call's arguments as JSON text, whether they came as text or as an object. */
char *rv_reader_dup_arguments (JsonObject *object, const char *name);

/* Leaves @count alone unless the member is a plausible count. */
void rv_reader_read_count (gint64 *count, JsonObject *object, const char *name);

/* OpenAI's two APIs differ only in the names of the @input and @output counts. */
void rv_reader_read_usage (RvReader *self, JsonObject *usage, const char *input,
                           const char *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReader, rv_reader_free)

G_END_DECLS
