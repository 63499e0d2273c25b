/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-xml.h"

#include <glib/gi18n.h>
#include <libxml/parser.h>

#include "core/rv-error.h"

/* Limits on untrusted XML. libxml2 takes time that is quadratic in the number of distinct names, of
 * a tag's attributes and of namespaces in scope, and a tree takes thirty times the memory of its
 * text. */
#define MAX_DEPTH 100
#define MAX_NAMES 5000
#define MAX_NODES 500000
#define MAX_OPEN_ATTRIBUTES 200
#define MAX_TAG_KILOBYTES 128
#define CHUNK_SIZE 4096

typedef struct
{
  xmlParserCtxt *parser;
  xmlDoc *document;
  xmlNode *open;
  GString *text;
  GHashTable *names; /* by address, since the parser keeps each once */
  char *root_namespace;
  int depth;
  int n_nodes;
  int n_attributes[MAX_DEPTH + 1]; /* of all open elements down to each depth */
  gsize pending;                   /* bytes since the parser last made progress */
  gboolean root_only;
  GError *error;
} Builder;

G_GNUC_PRINTF (2, 3)
static void
refuse (Builder *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  if (self->error == NULL)
    self->error = g_error_new_valist (RV_ERROR, RV_ERROR_INVALID, format, args);
  va_end (args);
  xmlStopParser (self->parser);
}

static void
on_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  refuse (data, _ ("The XML has a document type declaration, which no e-invoice may have."));
}

/* @name is nullable. */
static void
count_name (Builder *self, const xmlChar *name)
{
  if (self->error == NULL && g_hash_table_add (self->names, (gpointer) name) &&
      g_hash_table_size (self->names) > MAX_NAMES)
    refuse (self, _ ("The XML has more than %d different names."), MAX_NAMES);
}

static gboolean
admit_element (Builder *self, int n_attributes)
{
  int n_open = self->n_attributes[self->depth] + n_attributes;

  self->n_nodes += 1 + n_attributes;
  if (self->depth == MAX_DEPTH)
    refuse (self, _ ("The XML is nested more than %d levels deep."), MAX_DEPTH);
  else if (self->n_nodes > MAX_NODES)
    refuse (self, _ ("The XML has more than %d elements and attributes."), MAX_NODES);
  else if (n_open > MAX_OPEN_ATTRIBUTES)
    refuse (self, _ ("An XML element and its parents have more than %d attributes."),
            MAX_OPEN_ATTRIBUTES);
  else
    self->n_attributes[++self->depth] = n_open;
  return self->error == NULL;
}

/* An attribute is five pointers: its name, prefix and namespace, and both ends of its value. */
static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
          int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
          const xmlChar **attributes)
{
  Builder *self = data;
  xmlNode *element;

  count_name (self, name);
  count_name (self, prefix);
  for (gssize i = 0; i < 2L * n_namespaces && self->error == NULL; i++)
    count_name (self, namespaces[i]);
  for (gssize i = 0; i < n_attributes && self->error == NULL; i++)
    {
      count_name (self, attributes[5 * i]);
      count_name (self, attributes[5 * i + 1]);
    }
  if (self->error != NULL || !admit_element (self, n_namespaces + n_attributes))
    return;

  element = xmlNewDocNode (self->document, NULL, name, NULL);
  for (int i = 0; i < n_attributes; i++, attributes += 5)
    {
      g_autofree char *value = g_strndup ((char *) attributes[3], attributes[4] - attributes[3]);

      xmlNewProp (element, attributes[0], (xmlChar *) value);
    }

  if (self->open != NULL)
    {
      xmlAddChild (self->open, element);
    }
  else
    {
      xmlDocSetRootElement (self->document, element);
      self->root_namespace = g_strdup (uri != NULL ? (char *) uri : "");
    }
  self->open = element;
  self->pending = 0;
  g_string_truncate (self->text, 0);
  if (self->root_only)
    xmlStopParser (self->parser);
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Builder *self = data;

  if (self->error != NULL)
    return;
  if (self->open->children == NULL && *g_strstrip (self->text->str) != '\0')
    xmlAddChild (self->open, xmlNewDocText (self->document, (xmlChar *) self->text->str));
  g_string_truncate (self->text, 0);
  self->open = self->open->parent;
  self->depth--;
  self->pending = 0;
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  Builder *self = data;

  g_string_append_len (self->text, (const char *) text, length);
  self->pending = 0;
}

static void
on_comment (void *data, const xmlChar *text)
{
  ((Builder *) data)->pending = 0;
}

static void
on_instruction (void *data, const xmlChar *target, const xmlChar *text)
{
  count_name (data, target);
}

static void
refuse_as_malformed (Builder *self)
{
  const xmlError *cause = xmlCtxtGetLastError (self->parser);
  g_autofree char *message =
      g_utf8_make_valid (cause != NULL && cause->message != NULL ? cause->message : "", -1);

  message[strcspn (message, "\n")] = '\0';
  refuse (self, _ ("It is not valid XML: line %d: %s"), cause != NULL ? cause->line : 1, message);
}

static void
feed (Builder *self, const char *text, gsize size)
{
  gsize length;

  do
    {
      length = MIN (size, CHUNK_SIZE);
      self->pending += length;
      if (xmlParseChunk (self->parser, text, (int) length, length == size) != 0)
        refuse_as_malformed (self);
      else if (self->pending > (gsize) MAX_TAG_KILOBYTES * 1024)
        refuse (self, _ ("The XML has a tag or comment of more than %d kB."), MAX_TAG_KILOBYTES);
      text += length;
      size -= length;
    }
  while (size > 0 && self->error == NULL);

  /* On bytes that are invalid in their encoding, the parser stops without reporting an error. */
  if (self->depth > 0 || self->open == NULL)
    refuse_as_malformed (self);
}

static xmlDoc *
parse (GBytes *bytes, gboolean root_only, char **root_namespace, GError **error)
{
  xmlSAXHandler handler = { .initialized = XML_SAX2_MAGIC,
                            .internalSubset = on_doctype,
                            .startElementNs = on_start,
                            .endElementNs = on_end,
                            .characters = on_text,
                            .ignorableWhitespace = on_text,
                            .cdataBlock = on_text,
                            .comment = on_comment,
                            .processingInstruction = on_instruction };
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) characters = g_string_new (NULL);
  g_autoptr (xmlDoc) document = NULL;
  Builder self = { .text = characters, .names = names, .root_only = root_only };
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  /* XML allows nothing before its declaration, but files made from templates often start with a
   * blank line. */
  for (; size > 0 && g_ascii_isspace (*text); size--)
    text++;

  xmlInitParser ();
  self.document = document = xmlNewDoc (NULL);
  self.parser = xmlCreatePushParserCtxt (&handler, &self, NULL, 0, NULL);
  xmlCtxtUseOptions (self.parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  feed (&self, size > 0 ? text : "", size);
  xmlFreeParserCtxt (self.parser);

  *root_namespace = self.root_namespace;
  if (root_only && self.open != NULL)
    g_clear_error (&self.error);
  if (self.error == NULL)
    return g_steal_pointer (&document);

  g_propagate_error (error, self.error);
  return NULL;
}

xmlDoc *
rv_xml_parse (GBytes *bytes, char **root_namespace, GError **error)
{
  g_return_val_if_fail (bytes != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return parse (bytes, FALSE, root_namespace, error);
}

xmlDoc *
rv_xml_parse_root (GBytes *bytes, char **root_namespace)
{
  return parse (bytes, TRUE, root_namespace, NULL);
}

gboolean
rv_xml_recognize (GBytes *bytes)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size; i++)
    if (g_ascii_isgraph (text[i]))
      return text[i] == '<' && (i < 4 || g_ascii_isspace (text[i - 1]));
  return FALSE;
}

xmlXPathObject *
rv_xml_select (xmlXPathContext *context, xmlNode *from, const char *path)
{
  return xmlXPathNodeEval (from, (const xmlChar *) path, context);
}

int
rv_xml_count (const xmlXPathObject *nodes)
{
  return nodes != NULL && nodes->nodesetval != NULL ? nodes->nodesetval->nodeNr : 0;
}

const char *
rv_xml_get_text (const xmlXPathObject *nodes, int index)
{
  const xmlNode *child =
      index < rv_xml_count (nodes) ? nodes->nodesetval->nodeTab[index]->children : NULL;

  return child != NULL && child->type == XML_TEXT_NODE ? (const char *) child->content : "";
}
