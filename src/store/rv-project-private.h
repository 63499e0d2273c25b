/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-db-private.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* The parts of a project's connection that only store/ uses. */

RvDb *rv_project_get_db (RvProject *self);

/* The content of the transaction that was last read or written, so that it is not parsed again. */
typedef struct
{
  char *text;
  JsonObject *object;
} RvContentMemo;

RvContentMemo *rv_project_get_memo (RvProject *self);

G_END_DECLS
