/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <poppler.h>

G_BEGIN_DECLS

/* Poppler 22.12 has no g_autoptr() support and later versions have, so its objects get names of
 * our own. */
typedef PopplerDocument RvPopplerDocument;
typedef PopplerPage RvPopplerPage;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPopplerDocument, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPopplerPage, g_object_unref)

G_END_DECLS
