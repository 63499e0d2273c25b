/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-field-role.h"

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The catalog that a field may come from. With a key, the row must also match that field. */
typedef struct
{
  char *catalog; /* nullable */
  char *column;
  char *key_field; /* nullable */
  char *key_column;
} RvCatalogSource;

/* A field of a class, or a column of one of its tables. */
typedef struct
{
  char *name;
  char *title;
  char *description;
  char *guideline; /* how to tell it on a page */
  RvType type;
  RvFieldRole role; /* as declared, or else as inferred */
  guint index;      /* among the fields of its class, or the columns of its table */
  gboolean is_column;
  gboolean required;
  gboolean critical;
  gboolean derived;  /* need not be on the page */
  gboolean deducted; /* may be printed with either sign, like a discount */
  gboolean last_in_csv;
  double low_confidence;
  GStrv labels;
  GStrv weak_labels; /* count only when they stand alone and no label does better */
  GStrv cues;        /* words that announce a party's block */
  GStrv stand_ins;   /* fields whose place serves when the page has none for this one */
  GStrv differs_by;  /* if the page has one of these amounts, no stand-in serves */
  GStrv sum_of;      /* the two fields whose sum it is, as net and tax */
  GStrv choices;
  RvCatalogSource origin;
} RvField;

typedef struct
{
  char *name;
  char *title;
  GPtrArray *columns;    /* of RvField */
  const RvField *amount; /* nullable: the column with the role line_amount */
  const RvField
      *main_column; /* nullable: the amount or else the quantity, which makes a line a row */
  GStrv subtotal_labels;
  GStrv other_headings; /* of columns that it does not have */
} RvTable;

typedef enum
{
  RV_SUMMARY_TITLE,
  RV_SUMMARY_REFERENCE,
  RV_SUMMARY_AMOUNT,
  RV_SUMMARY_CURRENCY,
  RV_SUMMARY_DUE,
  RV_N_SUMMARY_PARTS,
} RvSummaryPart;

typedef struct RvClass
{
  char *name;
  char *title;
  char *guideline;
  char *vocabulary;    /* nullable: the part of the language packs that its lists come from */
  gboolean is_receipt; /* by its vocabulary; its documents are read as a till prints them */
  GPtrArray *fields;   /* of RvField */
  GPtrArray *tables;   /* of RvTable */
  GStrv other_labels;  /* of things that are not fields, but could be taken for one */
  GStrv filler_words;  /* say nothing about a value, as in "amount in EUR" */
  char *summary[RV_N_SUMMARY_PARTS]; /* nullable: the fields that name a document in a queue */
  const RvField *by_role[RV_N_FIELD_ROLES];
  /* Nullable: of receipts, the class of invoices, and the reverse. A document may come as either.
   */
  const struct RvClass *twin;
} RvClass;

RvClass *rv_class_new (const char *name, JsonObject *settings, double low_confidence);
void rv_class_free (RvClass *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvClass, rv_class_free)
const RvField *rv_class_find_field (const RvClass *self, const char *name);
/* The first. */
const RvField *rv_class_find_field_of_type (const RvClass *self, RvType type);
/* The first, or NULL. */
const RvField *rv_class_find_field_with_role (const RvClass *self, RvFieldRole role);
const RvTable *rv_class_find_table (const RvClass *self, const char *name);

/* Whether another of its fields is the sum of @field and one more. */
gboolean rv_class_sums (const RvClass *self, const RvField *field);
/* Whether @field is an optional number of a receipt, which is better left empty than in doubt. */
gboolean rv_class_can_spare (const RvClass *self, const RvField *field);
const RvField *rv_table_find_column (const RvTable *self, const char *name);
gboolean rv_field_has_labels (const RvField *self);

/* The fields with who issued a document, its own number and its main amount. Each is nullable. */
const RvField *rv_class_get_issuer (const RvClass *self);
const RvField *rv_class_get_number (const RvClass *self);
const RvField *rv_class_get_total (const RvClass *self);

/* Whether it names a firm or a person, whom pages give a block of their own rather than a label. */
gboolean rv_field_is_party_name (const RvField *self);

/* Whether it holds the name, the tax number or the account of a firm or a person. */
gboolean rv_field_is_of_party (const RvField *self);

/* Whether its role puts it in the block of the issuer or the recipient, which tells more than a
 * label does. */
gboolean rv_field_has_block (const RvField *self);

/* Whether its title calls it a number, as "Order no." does, so that its values have a digit. */
gboolean rv_field_is_titled_as_number (const RvField *self);

/* Whether it holds a code such as an invoice number, in which punctuation counts. */
gboolean rv_field_is_identifier (const RvField *self);

/* Of a field's settings. */
RvType rv_type_read (JsonObject *settings);
const char *rv_type_to_string (RvType type);

G_END_DECLS
