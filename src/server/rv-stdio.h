/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <stdio.h>

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Speaks MCP, a message a line, until @input ends and every request is answered. Requests are
 * carried out in order, but those after a decision do not wait for its checks. */
void rv_stdio_serve (RvProject *project, const char *secret, FILE *input, FILE *output);

G_END_DECLS
