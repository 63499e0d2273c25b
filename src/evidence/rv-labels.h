/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-class.h"
#include "core/rv-kind.h"
#include "core/rv-wording.h"
#include "document/rv-spans.h"

G_BEGIN_DECLS

/* Finds labels in phrases. Case, accents, spacing and punctuation do not matter.
 *
 * A label's pattern is a list of words. "total|sum net" matches "total net" and "sum net",
 * "amount?" is an optional word, and "*rechnung" is any word that ends in "rechnung". */
typedef struct _RvLabels RvLabels;

/* Which date of a period, such as "1 to 9 May", a label is about. */
typedef enum
{
  RV_PERIOD_NONE,
  RV_PERIOD_START,
  RV_PERIOD_END,
} RvPeriodPart;

typedef struct
{
  const RvField *field; /* NULL for something that is not a field */
  gboolean weak;
  gboolean subtotal;
  gboolean listed; /* among the field's labels in the settings */
  /* Learned from people. It wins over a meaning that has no field, but only with no word before it.
   */
  gboolean remembered;
  /* People have shown that it does not mean the field. That holds whatever else says so. */
  gboolean overturned;
  RvPeriodPart period;
  RvKind kind;             /* the kind of document that it is a title of */
  RvLanguageSet languages; /* the packs that have it, where that is asked */
} RvMeaning;

typedef enum
{
  RV_TOKEN_WORD,
  RV_TOKEN_FILLER, /* also rates and currencies */
  RV_TOKEN_FIGURE, /* anything else with a digit */
} RvTokenKind;

typedef struct
{
  RvTokenKind kind;
  int start; /* in the phrase's text */
  int end;
  gboolean after_break; /* a comma, a bar or the like comes before it */
  /* An offset into the letters of the caption. A figure adds no letters. */
  int first_letter;
  int end_letter;
  gboolean is_money;
} RvToken;

typedef struct
{
  guint first; /* indexes of tokens */
  guint last;
  int length;       /* in letters */
  GArray *meanings; /* of RvMeaning */
} RvLabel;

/* A phrase, split into tokens, with the labels that were found in it. */
typedef struct
{
  const RvPhrase *phrase;
  GArray *tokens; /* of RvToken */
  GArray *labels; /* of RvLabel, from left to right */
} RvCaption;

RvLabels *rv_labels_new (GStrv filler_words);
/* Of the lists of the class that are added to it, it takes what applies to the document. */
RvLabels *rv_labels_new_for (const RvWording *wording);
void rv_labels_free (RvLabels *self);
void rv_labels_add (RvLabels *self, GStrv patterns, RvMeaning meaning);
void rv_labels_add_fields (RvLabels *self, GPtrArray *fields);

/* Adds plain @text, in which no character has a special meaning. */
void rv_labels_add_text (RvLabels *self, const char *text, RvMeaning meaning);

/* Whether all of @text is a label of @field. */
gboolean rv_labels_have (const RvLabels *self, const char *text, const RvField *field);

/* @spans, which may be NULL, are those of the phrase's layout. */
RvCaption *rv_labels_read (const RvLabels *self, const RvPhrase *phrase, RvSpans *spans);

/* For a phrase that is in no layout. On a scan, a long word of a label may have one wrong letter.
 */
RvCaption *rv_labels_read_words (const RvLabels *self, const RvPhrase *phrase, gboolean is_scanned);
void rv_caption_free (RvCaption *self);
char *rv_caption_get_label_text (const RvCaption *self, const RvLabel *label);
gboolean rv_caption_leads_with (const RvCaption *self, const RvLabel *label);
int rv_caption_count_words (const RvCaption *self);
int rv_caption_count_letters (const RvCaption *self);
gboolean rv_caption_has_figure (const RvCaption *self, guint from);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvLabels, rv_labels_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCaption, rv_caption_free)

G_END_DECLS
