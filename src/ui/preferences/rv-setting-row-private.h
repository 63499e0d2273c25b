/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-built-in-labels.h"
#include "ui/preferences/rv-setting-row.h"

G_BEGIN_DECLS

/* What the source files of the setting rows share. */

/* The state that ties a row, of any stock widget type, to its setting. */
typedef struct _RvRowState RvRowState;

struct _RvRowState
{
  RvSettingValues *values;
  const RvSetting *setting;
  char *path;
  char *part;
  char *key; /* the setting's full path from the root */

  GtkWidget *widget;
  GtkWidget *input;
  GtkWidget *note;
  RvBuiltInLabels *built_in; /* of a list */
  void (*show) (RvRowState *row, JsonNode *value);

  JsonNode *shown;
  GStrv options;
  gboolean is_showing;
  gboolean is_unsent;
};

RvRowState *rv_row_state_get (gpointer widget);
void rv_row_state_submit (RvRowState *row, JsonNode *value);
JsonNode *rv_row_state_wrap_text (RvRowState *row, const char *text);
JsonNode *rv_row_state_new_list (void);

/* In rv-setting-row-text.c */
void rv_row_state_build_line (RvRowState *row);
void rv_row_state_mark_fault (RvRowState *row);
void rv_row_state_build_text (RvRowState *row);
void rv_row_state_build_list (RvRowState *row);

/* In rv-setting-row-folder.c */
void rv_row_state_build_folder (RvRowState *row);

G_END_DECLS
