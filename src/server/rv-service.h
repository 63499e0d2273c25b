/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "server/rv-outside-workspace.h"

G_BEGIN_DECLS

/* A project as outside agents meet it, whatever the protocol: it knows their keys, keeps each to
 * its limits, and carries out their calls. Any thread may use it, and every function may block. */
typedef struct _RvService RvService;

#define RV_SERVICE_MAX_MESSAGE ((gsize) 1024 * 1024)
#define RV_SERVICE_TOO_LONG "A message may have 1 MiB."

/* The limits for each key. */
#define RV_SERVICE_RATE 200 /* requests a second */
#define RV_SERVICE_BURST 2000
#define RV_SERVICE_MAX_AT_ONCE 32

/* All that a caller is told when the project itself fails. */
#define RV_SERVICE_FAILED "The project cannot be used. The log of the server has the cause."

/* One request of a key that was let in. */
typedef struct
{
  RvService *service;
  RvIntegrationKey *key;
  const char *secret; /* borrowed from the caller of rv_service_admit() */

  /* Nullable: as in RvOutsideCall. */
  void (*checking) (gint64 id, gpointer user_data);
  gpointer user_data;
} RvCaller;

RvService *rv_service_new (const char *project_dir);
void rv_service_free (RvService *self);

/* Ends every wait for the checks of a decision. Whoever runs the project next goes on with them. */
void rv_service_cancel (RvService *self);

/* RV_ERROR_REFUSED without a key in force, and RV_ERROR_BUDGET while it is past a limit. */
RvCaller *rv_service_admit (RvService *self, const char *secret, GError **error);
void rv_caller_free (RvCaller *self);

/* For a further request that came in the same message. It fails as the first could. */
RvCaller *rv_caller_admit_again (const RvCaller *self, GError **error);

/* The published configuration, or NULL if the project fails. */
RvConfig *rv_service_get_config (RvService *self);

/* A refusal is a result. NULL means that the project itself failed: the cause is for its owner, and
 * goes to the log. */
RvToolResult *rv_caller_call (RvCaller *self, const char *tool, JsonObject *arguments);

/* What an outside agent reads first: how to get work, and the procedure of every agent. */
char *rv_service_write_instructions (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvService, rv_service_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCaller, rv_caller_free)

G_END_DECLS
