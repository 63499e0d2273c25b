/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The log domains of debug messages, which G_MESSAGES_DEBUG turns on. */
#define RV_LOG_AGENT "Reviewer-Agent"
#define RV_LOG_DOCUMENT "Reviewer-Document"
#define RV_LOG_EVIDENCE "Reviewer-Evidence"
#define RV_LOG_EXTRACT "Reviewer-Extract"
#define RV_LOG_MODEL "Reviewer-Model"
#define RV_LOG_REVIEW "Reviewer-Review"
#define RV_LOG_STORE "Reviewer-Store"
#define RV_LOG_WORKFLOW "Reviewer-Workflow"

#define rv_debug_is_on(domain) (!g_log_writer_default_would_drop (G_LOG_LEVEL_DEBUG, (domain)))

/* Unlike g_debug(), it evaluates no argument while the domain is off. */
#define rv_debug(domain, ...)                                                                      \
  (rv_debug_is_on (domain) ? g_log ((domain), G_LOG_LEVEL_DEBUG, __VA_ARGS__) : (void) 0)

G_END_DECLS
