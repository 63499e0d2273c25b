/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <libxml/xpath.h>

G_BEGIN_DECLS

/* Parses untrusted XML. A document type declaration is refused, so no entity is ever defined and
 * nothing is fetched. The tree has only local names, and text only in its leaves. */
xmlDoc *rv_xml_parse (GBytes *bytes, char **root_namespace, GError **error);

/* The same, but it reads no further than the start of the root element. */
xmlDoc *rv_xml_parse_root (GBytes *bytes, char **root_namespace);

/* Whether @bytes start as XML does, in any Unicode encoding. */
gboolean rv_xml_recognize (GBytes *bytes);

/* These return the nodes at an XPath, their number, and the text of one, which is empty if there is
 * none. */
xmlXPathObject *rv_xml_select (xmlXPathContext *context, xmlNode *from, const char *path);
int rv_xml_count (const xmlXPathObject *nodes);
const char *rv_xml_get_text (const xmlXPathObject *nodes, int index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlXPathContext, xmlXPathFreeContext)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlXPathCompExpr, xmlXPathFreeCompExpr)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlXPathObject, xmlXPathFreeObject)

G_END_DECLS
