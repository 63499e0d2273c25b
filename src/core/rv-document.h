/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-blind-reading.h"
#include "core/rv-class.h"
#include "core/rv-decimal.h"
#include "core/rv-einvoice-terms.h"
#include "core/rv-extract-state.h"
#include "core/rv-message.h"
#include "core/rv-value.h"

G_BEGIN_DECLS

#define RV_DOCUMENT_MAX_ROWS 5000

typedef struct
{
  int id; /* stays the same when rows come and go */
  const RvTable *table;
  GPtrArray *cells; /* an RvValue for each column, in their order */
  RvSource source;  /* who added it */
  int number;       /* in its table, from 1; 0 while it is in none */
} RvRow;

typedef struct
{
  int number; /* in its transaction, from 1 */
  const RvClass *klass;
  char *file_name;
  char *hash;      /* of the file as it arrived */
  char *text_hash; /* nullable: the hash of what was read from its pages then */
  char *rendition; /* nullable: the hash of a PDF that is shown in its place */
  int first_page;  /* in the file, if it is only a part of it; otherwise 0 */
  int n_pages;
  GPtrArray *fields;  /* an RvValue for each field of the class, in their order */
  GPtrArray *rows;    /* of RvRow, of all tables */
  GPtrArray *removed; /* of RvRow: what agents deleted, kept to be judged again */
  int last_row_id;
  JsonObject
      *unmapped_values; /* nullable: values of its earlier classes that this one has no place for */

  char *class_before_agent; /* nullable: the name of the class that an agent took it out of */

  RvExtractState *extracted; /* NULL if it came with an extraction */
  RvEinvoiceTerms einvoice;
  RvBlindReading *blind_reading; /* nullable */
} RvDocument;

/* A field or cell, as found by its name. It is valid until a row is removed. */
typedef struct
{
  RvDocument *document;
  const RvField *field;
  RvRow *row; /* NULL for a field */
  RvValue *value;
} RvSlot;

/* The text of each of @values that has one, under the name of its field among @fields. */
JsonObject *rv_values_list_texts (GPtrArray *values, GPtrArray *fields);

RvRow *rv_row_new (const RvTable *table);
void rv_row_free (RvRow *self);
RvValue *rv_row_get (const RvRow *self, const RvField *column);
RvMessage *rv_row_to_message (const RvRow *self);
char *rv_row_describe (const RvRow *self);

/* A name that outlasts the insertion and deletion of other rows. */
char *rv_row_key (const RvRow *self);
JsonObject *rv_row_to_json (const RvRow *self);

/* The stored form. NULL if @klass lacks its table. */
RvRow *rv_row_load (const RvClass *klass, JsonObject *object);
JsonObject *rv_row_store (const RvRow *self);

RvDocument *rv_document_new (const RvClass *klass);
RvDocument *rv_document_from_json (const RvClass *klass, JsonObject *object);
JsonObject *rv_document_to_json (const RvDocument *self);
JsonObject *rv_document_to_public_json (const RvDocument *self);
RvDocument *rv_document_copy (const RvDocument *self);
void rv_document_free (RvDocument *self);

gboolean rv_document_is_being_extracted (const RvDocument *self);

/* The hash of the PDF that has exactly its pages. */
const char *rv_document_get_pdf_hash (const RvDocument *self);

/* Gives @self the content of @other, which it frees. */
void rv_document_become (RvDocument *self, RvDocument *other);

/* Moves the places that the extraction gave on @page, after that page was set upright by @turns
 * quarter turns clockwise. */
void rv_document_turn_places (RvDocument *self, int page, int turns);

/* Call this after changing @rows directly. */
void rv_document_number_rows (RvDocument *self);

RvValue *rv_document_get (const RvDocument *self, const RvField *field);

/* @field is of its class, and no column. */
RvSlot rv_document_slot_of (RvDocument *self, const RvField *field);
RvSlot rv_document_slot_at (RvDocument *self, guint index);

/* FALSE if the class has no field @name, which is nullable. */
gboolean rv_document_get_slot (RvDocument *self, const char *name, RvSlot *slot);

/* FALSE if it has no total that can be read. */
gboolean rv_document_get_total (const RvDocument *self, RvDecimal *total);

/* RV_KIND_UNKNOWN if its class has no kinds, or its pages have not been read. */
RvKind rv_document_get_kind (const RvDocument *self);
GPtrArray *rv_document_list_rows (const RvDocument *self, const RvTable *table);
int rv_document_row_number (const RvDocument *self, const RvRow *row);
RvRow *rv_document_find_row (const RvDocument *self, const RvTable *table, gint64 number);
void rv_document_insert_row (RvDocument *self, RvRow *row, const RvRow *before);
RvRow *rv_document_steal_row (RvDocument *self, RvRow *row);
GArray *rv_document_list_slots (RvDocument *self);
gboolean rv_document_find_slot (RvDocument *self, const char *name, RvSlot *slot, GError **error);

char *rv_slot_name (const RvSlot *self);
char *rv_slot_key (const RvSlot *self);
char *rv_slot_title (const RvSlot *self);
RvMessage *rv_slot_title_message (const RvSlot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvRow, rv_row_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvDocument, rv_document_free)

G_END_DECLS
