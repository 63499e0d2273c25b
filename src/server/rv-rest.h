/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "server/rv-service.h"

G_BEGIN_DECLS

/* The review API. Each tool is /v1/TOOL, or /v1/transactions/ID/TOOL if it takes a transaction. One
 * that only reads is a GET with its arguments in the query, any other a POST with them as JSON. */

#define RV_REST_ROOT "/v1/"
#define RV_REST_TRANSACTIONS RV_REST_ROOT "transactions/"
#define RV_REST_DESCRIPTION RV_REST_ROOT "openapi.json"

#define RV_HTTP_TOO_MANY_REQUESTS 429

typedef struct
{
  guint status;
  JsonObject *body;  /* nullable */
  const char *allow; /* the method, when another was used */
} RvHttpReply;

/* A way in which a request can fail. */
typedef struct
{
  guint status;
  const char *code;
  const char *meaning;
} RvHttpFault;

const RvHttpFault *rv_rest_list_faults (gsize *n_faults);
RvHttpReply rv_rest_fail (guint status, const char *message);
RvHttpReply rv_rest_allow_only (const char *method);

const char *rv_rest_get_method (const RvTool *tool);
RvHttpReply rv_rest_answer (RvCaller *caller, const char *method, GUri *uri, GBytes *body);

G_END_DECLS
