/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-print-match.h"

G_BEGIN_DECLS

/* What has been read from the pages after import: the print at single places, by OCR. That takes
 * time, so assessing only asks for it here, and the caller gathers it and assesses again. */
typedef struct _RvObservations RvObservations;

typedef enum
{
  RV_PRINT_WANTED, /* not read yet */
  RV_PRINT_AGREES, /* with the document's text */
  RV_PRINT_DIFFERS,
  RV_PRINT_FAILED,
} RvPrintState;

typedef struct
{
  RvPrintState state;
  const char *text; /* what it says instead, which may be empty, or why reading it failed */
} RvPrint;

typedef struct
{
  int document;
  const RvSpan *span;
  RvLikeness likeness;
} RvPrintRequest;

RvObservations *rv_observations_new (void);
void rv_observations_free (RvObservations *self);

/* A print that has not been read is wanted from then on. */
RvPrint rv_observations_get_print (RvObservations *self, RvPrintRequest request);

/* The next print that is wanted, or NULL. */
const RvPrintRequest *rv_observations_peek_wanted (const RvObservations *self);
void rv_observations_add_print (RvObservations *self, RvPrintRequest request, RvPrint print);

/* So that they are tried again. */
void rv_observations_forget_failures (RvObservations *self);

/* The prints that have been read, in the form to store and to restore. The key names a place, and
 * the value is what the print says instead of the text, or NULL. */
GHashTable *rv_observations_get_prints (RvObservations *self);

G_END_DECLS
