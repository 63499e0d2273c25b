/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"
#include "core/rv-message.h"

G_BEGIN_DECLS

/* Comments and findings are stored as text and read by everyone in a project. So they are in the
 * language of its field titles, and not in that of whoever ran the step. */

/* For a prompt: in English, such as "German". If the titles do not tell, it is "the language of the
 * field titles". */
const char *rv_comment_language_get_name (const RvConfig *config);

/* As gettext(), ngettext() and rv_message_get_text(). They give English if the app has no
 * translation into that language. */
const char *rv_comment_gettext (const RvConfig *config, const char *english) G_GNUC_FORMAT (2);
const char *rv_comment_ngettext (const RvConfig *config, const char *singular, const char *plural,
                                 guint64 n) G_GNUC_FORMAT (2) G_GNUC_FORMAT (3);
char *rv_comment_format_message (const RvConfig *config, const RvMessage *message);

G_END_DECLS
