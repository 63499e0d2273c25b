/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-document-text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"

/* Stored as a little-endian GVariant of pages, in gzip. */
#define GLYPH_TYPE "(uiiiiby)"
#define PAGE_TYPE "(ddidba" GLYPH_TYPE ")"
#define UNITS 1000.0 /* stored units in a point */
#define MAX_POINTS 1e6

typedef struct
{
  guint32 c;
  gint32 left, top, right, bottom;
  guint8 visible;
  guint8 ocr;
  guint8 padding[2];
} PackedGlyph;

struct _RvDocumentText
{
  GPtrArray *pages; /* of GVariant */
};

RvDocumentText *
rv_document_text_new (void)
{
  RvDocumentText *self = g_new0 (RvDocumentText, 1);

  self->pages = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  return self;
}

void
rv_document_text_free (RvDocumentText *self)
{
  g_ptr_array_unref (self->pages);
  g_free (self);
}

static gint32
pack (double points)
{
  return (gint32) lround (fmin (fmax (points, -MAX_POINTS), MAX_POINTS) * UNITS);
}

void
rv_document_text_add_page (RvDocumentText *self, const RvPageText *page)
{
  guint length = page->glyphs->len;
  g_autofree PackedGlyph *packed = g_new0 (PackedGlyph, length + 1);
  GVariant *glyphs;

  for (guint i = 0; i < length; i++)
    {
      const RvGlyph *glyph = &g_array_index (page->glyphs, RvGlyph, i);
      RvBox box = glyph->box;

      packed[i] =
          (PackedGlyph){ glyph->c,          pack (box.left),  pack (box.top), pack (box.right),
                         pack (box.bottom), !!glyph->visible, glyph->ocr };
    }

  glyphs = g_variant_new_fixed_array (G_VARIANT_TYPE (GLYPH_TYPE), packed, length, sizeof *packed);
  g_ptr_array_add (self->pages, g_variant_ref_sink (g_variant_new (
                                    "(ddidb@*)", page->width, page->height, page->turns, page->skew,
                                    page->is_scan, glyphs)));
}

int
rv_document_text_get_n_pages (const RvDocumentText *self)
{
  return (int) self->pages->len;
}

RvPageText
rv_document_text_get_page (const RvDocumentText *self, int number)
{
  g_autoptr (GVariant) glyphs = NULL;
  const PackedGlyph *packed;
  RvPageText page;
  gsize length;

  g_variant_get (self->pages->pdata[number - 1], "(ddidb@*)", &page.width, &page.height,
                 &page.turns, &page.skew, &page.is_scan, &glyphs);
  packed = g_variant_get_fixed_array (glyphs, &length, sizeof *packed);
  page.glyphs = g_array_sized_new (FALSE, FALSE, sizeof (RvGlyph), length);

  for (gsize i = 0; i < length; i++, packed++)
    {
      RvGlyph glyph = { g_unichar_validate (packed->c) ? packed->c : 0xfffd,
                        { packed->left / UNITS, packed->top / UNITS, packed->right / UNITS,
                          packed->bottom / UNITS },
                        packed->visible,
                        packed->ocr };

      g_array_append_val (page.glyphs, glyph);
    }
  return page;
}

int
rv_document_text_get_turns (const RvDocumentText *self, int number)
{
  int turns;

  g_return_val_if_fail (self != NULL, 0);
  g_return_val_if_fail (number >= 1 && number <= rv_document_text_get_n_pages (self), 0);

  g_variant_get_child (self->pages->pdata[number - 1], 2, "i", &turns);
  return turns;
}

/* Takes @converter. */
static GBytes *
convert (GBytes *bytes, gpointer converter)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, converter);
  gsize size;
  gconstpointer data = g_bytes_get_data (bytes, &size);

  g_object_unref (converter);
  return g_output_stream_write_all (stream, data, size, NULL, NULL, NULL) &&
                 g_output_stream_close (stream, NULL, NULL)
             ? g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory))
             : NULL;
}

/* Converts to or from the stored byte order. */
static GVariant *
reorder (GVariant *floating)
{
  g_autoptr (GVariant) variant = g_variant_ref_sink (floating);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer (&variant)
                                         : g_variant_byteswap (variant);
}

GBytes *
rv_document_text_save (const RvDocumentText *self)
{
  g_autoptr (GVariant) pages = reorder (g_variant_new_array (
      G_VARIANT_TYPE (PAGE_TYPE), (GVariant **) self->pages->pdata, self->pages->len));
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (pages);

  return convert (bytes, g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1));
}

RvDocumentText *
rv_document_text_load (GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) plain = NULL;
  g_autoptr (GVariant) pages = NULL;
  RvDocumentText *self;

  g_return_val_if_fail (bytes != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  plain = convert (bytes, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  pages = plain != NULL
              ? reorder (g_variant_new_from_bytes (G_VARIANT_TYPE ("a" PAGE_TYPE), plain, FALSE))
              : NULL;
  if (pages == NULL || g_variant_n_children (pages) == 0)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_STORAGE,
                           _ ("What was read from its pages is damaged. Import the file again."));
      return NULL;
    }

  self = rv_document_text_new ();
  for (gsize i = 0; i < g_variant_n_children (pages); i++)
    g_ptr_array_add (self->pages, g_variant_get_child_value (pages, i));
  return self;
}

void
rv_page_text_clear (RvPageText *self)
{
  g_clear_pointer (&self->glyphs, g_array_unref);
}
