/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "server/rv-service.h"

G_BEGIN_DECLS

/* The Model Context Protocol, apart from how messages travel. It has two eras: one opens with
 * "initialize", and in the other every request names its version. Neither needs a session. */

typedef enum
{
  RV_MCP_PARSE_ERROR = -32700,
  RV_MCP_INVALID_REQUEST = -32600,
  RV_MCP_METHOD_NOT_FOUND = -32601,
  RV_MCP_INVALID_PARAMS = -32602,
  RV_MCP_INTERNAL_ERROR = -32603,
  RV_MCP_HEADER_MISMATCH = -32020,
  RV_MCP_UNSUPPORTED_VERSION = -32022,
} RvMcpError;

/* What is known beside the message. */
typedef struct
{
  RvCaller *caller;      /* NULL if the key was not admitted */
  const GError *refusal; /* why it was not */

  gboolean over_http;
  const char *version; /* these three are headers, and nullable */
  const char *method;
  const char *name;

  const char **agreed; /* without HTTP: the version of the handshake, which sets it */
} RvMcpContext;

/* An object, or an array for a batch. NULL for a message that gets no reply. @message is NULL for
 * what is not JSON. */
JsonNode *rv_mcp_answer (const RvMcpContext *context, JsonNode *message, guint *http_status);

/* A reply to a message whose id is not known. */
JsonNode *rv_mcp_error_new (RvMcpError code, const char *message);

G_END_DECLS
