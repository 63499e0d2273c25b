/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "store/rv-batch.h"

G_BEGIN_DECLS

/* A connection to a project: a folder with a database and the original files. Everything that
 * takes one blocks, and each thread opens its own. */
typedef struct _RvProject RvProject;

typedef enum
{
  RV_PROJECT_EXISTING,
  RV_PROJECT_CREATE, /* from the invoice template, if there is none */
} RvProjectMode;

/* The name and version of the database library, for a bug report. */
char *rv_project_describe_database (void);

char *rv_project_get_default_dir (void);
gboolean rv_project_exists (const char *dir);
RvProject *rv_project_open (const char *dir, RvProjectMode mode, GError **error);
/* From a template of rv_template_new(). It refuses a folder that is a project already. */
RvProject *rv_project_create (const char *dir, const char *template, GError **error);

/* Another connection, with the same clock. */
RvProject *rv_project_open_again (RvProject *self, GError **error);
void rv_project_close (RvProject *self);
const char *rv_project_get_dir (RvProject *self);

/* A batch in which to write, or one in which all reads see the same moment. */
RvBatch *rv_project_begin (RvProject *self, GError **error);
RvBatch *rv_project_begin_reading (RvProject *self, GError **error);

/* Whether this connection is in a batch, and so may keep others from writing. */
gboolean rv_project_is_in_batch (RvProject *self);

/* A number that changes whenever another connection has written. */
gint64 rv_project_get_stamp (RvProject *self);

/* Seconds since 1970, by a clock that tests can move. */
gint64 rv_project_now (RvProject *self);
void rv_project_advance_clock (RvProject *self, gint64 seconds);

char *rv_project_get_property (RvProject *self, const char *key);
gboolean rv_project_set_property (RvProject *self, const char *key, const char *value,
                                  GError **error);

char *rv_project_add_file (RvProject *self, GBytes *bytes, GError **error);
GBytes *rv_project_read_file (RvProject *self, const char *hash, GError **error);

/* Whoever works on a transaction holds its lease, which ends with the process at the latest. */
gboolean rv_project_take_lease (RvProject *self, gint64 id);
void rv_project_drop_lease (RvProject *self, gint64 id);

/* Whether another connection holds the lease. */
gboolean rv_project_is_leased (RvProject *self, gint64 id);

/* Version 0 is the newest. */
RvConfig *rv_project_get_config (RvProject *self, gint64 version, GError **error);
RvConfig *rv_project_get_draft (RvProject *self, GError **error);
gboolean rv_project_set_draft (RvProject *self, const char *key, const char *json, GError **error);
gboolean rv_project_replace_draft (RvProject *self, const RvConfig *base, const RvConfig *draft,
                                   GError **error);
gboolean rv_project_discard_draft (RvProject *self, GError **error);
gboolean rv_project_publish (RvProject *self, GError **error);

/* Changes one setting in the draft and publishes it, without the draft's other changes. */
gboolean rv_project_publish_setting (RvProject *self, const char *key, JsonNode *value,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvProject, rv_project_close)

G_END_DECLS
