/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <json-glib/json-glib.h>

#include "cli/rv-progress.h"
#include "llm/rv-models.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* A command as it was typed. Each flag is NULL or FALSE unless the command takes it. */
typedef struct
{
  char **operands;
  RvProject *project; /* NULL for a command that needs none */

  char *project_dir;
  gboolean json;
  char *url;
  char *model;
  char *api;
  char *key_env;
  char *input_price;
  char *output_price;
  char *cached_price;
  char *max_runs;
  char *style;
  char *file;
  char *download;
  char *column;
  char *columns;
  char *offset;
  char *limit;
  char *extraction;
  gboolean together;
  gboolean skip_known;
  char *split;
  char *password_file;
  char *wait;
  char *comment;
  char *reason;
  char *document;
  char *from;
  char *to;
  char *format;
  char *output;
  char *rows;
  char *separator;
  char *decimal_mark;
  gboolean all;
  char *step;
  char *state;
  char *search;
  char *sort;
  gboolean not_passed;
  gboolean deleted;
  char *topic;
  char *line;
  char *text;
  char *applies_to;
  char *outcome;
  char *recommended_change;
  gboolean apply;
  gboolean watch;
  gboolean quiet;
  char *port;
  char *template;
  char *runner;
  char *auditor;
  char *sample;
  char *seed;
  char *passes;
  gboolean plant;
  gboolean extract;
  gboolean published;
} RvInvocation;

/* An error in the domain G_OPTION_ERROR means wrong usage. */
typedef gboolean RvCommandFunc (RvInvocation *invocation, GError **error);

typedef enum
{
  RV_NEEDS_PROJECT = 1 << 0,
  RV_NEEDS_UNLOCKED = 1 << 1, /* it changes settings, which can be forbidden */
  RV_NEEDS_EXISTING = 1 << 2, /* it does not create the default project */
} RvNeeds;

/* A command. Its usage text also defines what it takes: a flag or an operand in brackets is
 * optional. */
typedef struct
{
  const char *name;
  const char *operands;
  const char *flags;
  const char *summary;
  RvCommandFunc *run;
  RvNeeds needs;
} RvCommand;

/* The table ends with a command that has no name. */
extern const RvCommand rv_commands[];

void rv_command_print_findings (const RvInvocation *invocation, const RvModel *model);

/* Sends pending exports to their folders and webhooks, and reports those that did not arrive.
 * @progress is nullable. */
gboolean rv_command_deliver (RvProject *project, RvProgress *progress, GError **error);

RvCommandFunc rv_command_model_add;
RvCommandFunc rv_command_model_set;
RvCommandFunc rv_command_model_enable;
RvCommandFunc rv_command_model_disable;
RvCommandFunc rv_command_model_default;
RvCommandFunc rv_command_model_list;
RvCommandFunc rv_command_model_test;
RvCommandFunc rv_command_model_remove;
RvCommandFunc rv_command_model_available;
RvCommandFunc rv_command_model_download;
RvCommandFunc rv_command_model_local;

RvCommandFunc rv_command_ocr_status;
RvCommandFunc rv_command_ocr_download;

RvCommandFunc rv_command_catalog_import;
RvCommandFunc rv_command_catalog_use;
RvCommandFunc rv_command_catalog_list;
RvCommandFunc rv_command_catalog_show;
RvCommandFunc rv_command_catalog_search;
RvCommandFunc rv_command_catalog_look_up;
RvCommandFunc rv_command_catalog_remove;

RvCommandFunc rv_command_init;
RvCommandFunc rv_command_config_get;
RvCommandFunc rv_command_config_set;
RvCommandFunc rv_command_config_publish;
RvCommandFunc rv_command_workstation_get;
RvCommandFunc rv_command_workstation_set;
RvCommandFunc rv_command_run;
RvCommandFunc rv_command_list;
RvCommandFunc rv_command_demo;
RvCommandFunc rv_command_try;

RvCommandFunc rv_command_import;
RvCommandFunc rv_command_split;
RvCommandFunc rv_command_watch_folder;
RvCommandFunc rv_command_watch_off;
RvCommandFunc rv_command_watch_status;

RvCommandFunc rv_command_export;
RvCommandFunc rv_command_deliveries_list;
RvCommandFunc rv_command_deliveries_retry;
RvCommandFunc rv_command_deliveries_withdraw;

RvCommandFunc rv_command_eval;
RvCommandFunc rv_command_evaluations_list;
RvCommandFunc rv_command_evaluations_show;
RvCommandFunc rv_command_evaluations_remove;
RvCommandFunc rv_command_evaluations_collect;
RvCommandFunc rv_command_evaluations_demo;
RvCommandFunc rv_command_report;

RvCommandFunc rv_command_show;
RvCommandFunc rv_command_set;
RvCommandFunc rv_command_confirm;
RvCommandFunc rv_command_clear;
RvCommandFunc rv_command_settle;
RvCommandFunc rv_command_comment;
RvCommandFunc rv_command_decide;
RvCommandFunc rv_command_hold;
RvCommandFunc rv_command_release;
RvCommandFunc rv_command_take_over;
RvCommandFunc rv_command_rerun;

RvCommandFunc rv_command_backup;
RvCommandFunc rv_command_restore;
RvCommandFunc rv_command_delete;

RvCommandFunc rv_command_lessons_list;
RvCommandFunc rv_command_lessons_show;
RvCommandFunc rv_command_lessons_add;
RvCommandFunc rv_command_lessons_edit;
RvCommandFunc rv_command_lessons_overview;
RvCommandFunc rv_command_lessons_pin;
RvCommandFunc rv_command_lessons_unpin;
RvCommandFunc rv_command_lessons_delete;
RvCommandFunc rv_command_lessons_restore;
RvCommandFunc rv_command_lessons_restore_previous;
RvCommandFunc rv_command_memory_list;
RvCommandFunc rv_command_memory_forget;
RvCommandFunc rv_command_ask;

RvCommandFunc rv_command_key_create;
RvCommandFunc rv_command_key_list;
RvCommandFunc rv_command_key_revoke;
RvCommandFunc rv_command_mcp;
RvCommandFunc rv_command_serve;
RvCommandFunc rv_command_client_config;
RvCommandFunc rv_command_openapi;

G_END_DECLS
