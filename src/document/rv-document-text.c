/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-document-text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"

/* Stored as a byte with the version, and then a little-endian GVariant in gzip. Version 2 has no
 * bends. Version 1 has no such byte, and only the pages. */
#define VERSION 3
#define GLYPH_TYPE "(uiiiiyy)"
#define PAGE_TYPE "(ddidba" GLYPH_TYPE ")"
#define CODE_TYPE "(idddday)"
#define TEXT_TYPE_2 "(a" PAGE_TYPE "a" CODE_TYPE ")"
#define TEXT_TYPE "(a" PAGE_TYPE "a" CODE_TYPE "aad)"
#define UNITS 1000.0 /* stored units in a point */
#define MAX_POINTS 1e6

/* A glyph's state shares its byte with the readers. */
#define STATE_BITS 2

typedef enum
{
  GLYPH_HIDDEN,
  GLYPH_VISIBLE,
  GLYPH_STRUCK,
  GLYPH_RAISED,
} GlyphState;

typedef struct
{
  guint32 c;
  gint32 left, top, right, bottom;
  guint8 state;
  guint8 ocr;
  guint8 padding[2];
} PackedGlyph;

struct _RvDocumentText
{
  GPtrArray *pages; /* of GVariant */
  GPtrArray *bends; /* of GVariant, for each page: the doubles of an RvBend, or none */
  GArray *codes;
  gboolean is_outdated;
};

static void
code_clear (gpointer data)
{
  g_free (((RvQrCode *) data)->content);
}

RvDocumentText *
rv_document_text_new (void)
{
  RvDocumentText *self = g_new0 (RvDocumentText, 1);

  self->pages = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  self->bends = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  self->codes = g_array_new (FALSE, FALSE, sizeof (RvQrCode));
  g_array_set_clear_func (self->codes, code_clear);
  return self;
}

void
rv_document_text_free (RvDocumentText *self)
{
  g_ptr_array_unref (self->pages);
  g_ptr_array_unref (self->bends);
  g_array_unref (self->codes);
  g_free (self);
}

static gint32
pack (double points)
{
  return (gint32) lround (fmin (fmax (points, -MAX_POINTS), MAX_POINTS) * UNITS);
}

static GlyphState
get_state (const RvGlyph *glyph)
{
  if (glyph->visible)
    return glyph->raised ? GLYPH_RAISED : GLYPH_VISIBLE;
  return glyph->struck ? GLYPH_STRUCK : GLYPH_HIDDEN;
}

static void
add_bend (RvDocumentText *self, const RvBend *bend)
{
  gsize length = rv_box_width (bend->area) > 0 ? sizeof *bend / sizeof (double) : 0;

  g_ptr_array_add (self->bends, g_variant_ref_sink (g_variant_new_fixed_array (
                                    G_VARIANT_TYPE_DOUBLE, bend, length, sizeof (double))));
}

static RvBend
get_bend (const RvDocumentText *self, int number)
{
  gsize length;
  const RvBend *bend =
      g_variant_get_fixed_array (self->bends->pdata[number - 1], &length, sizeof (double));

  return length * sizeof (double) == sizeof *bend ? *bend : (RvBend){ 0 };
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
          (PackedGlyph){ glyph->c,          pack (box.left),
                         pack (box.top),    pack (box.right),
                         pack (box.bottom), get_state (glyph) | glyph->readers << STATE_BITS,
                         glyph->ocr };
    }

  glyphs = g_variant_new_fixed_array (G_VARIANT_TYPE (GLYPH_TYPE), packed, length, sizeof *packed);
  g_ptr_array_add (self->pages, g_variant_ref_sink (g_variant_new (
                                    "(ddidb@*)", page->width, page->height, page->turns,
                                    page->warp.skew, page->is_scan, glyphs)));
  add_bend (self, &page->warp.bend);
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
                 &page.turns, &page.warp.skew, &page.is_scan, &glyphs);
  page.warp.middle = (RvPoint){ page.width / 2, page.height / 2 };
  page.warp.bend = get_bend (self, number);
  packed = g_variant_get_fixed_array (glyphs, &length, sizeof *packed);
  page.glyphs = g_array_sized_new (FALSE, FALSE, sizeof (RvGlyph), length);

  for (gsize i = 0; i < length; i++, packed++)
    {
      GlyphState state = packed->state & ((1 << STATE_BITS) - 1);
      RvReaders readers = packed->state >> STATE_BITS;
      RvGlyph glyph = { g_unichar_validate (packed->c) ? packed->c : 0xfffd,
                        { packed->left / UNITS, packed->top / UNITS, packed->right / UNITS,
                          packed->bottom / UNITS },
                        state == GLYPH_VISIBLE || state == GLYPH_RAISED,
                        packed->ocr,
                        state == GLYPH_STRUCK,
                        state == GLYPH_RAISED,
                        readers };

      /* Earlier versions had one engine, and do not name it. */
      if (glyph.ocr > 0 && readers == 0)
        glyph.readers = RV_READER_TESSERACT;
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

void
rv_document_text_add_code (RvDocumentText *self, RvPlace place, const char *content)
{
  g_array_append_vals (self->codes, &(RvQrCode){ place, g_strdup (content) }, 1);
}

const GArray *
rv_document_text_get_codes (const RvDocumentText *self)
{
  return self->codes;
}

gboolean
rv_document_text_is_outdated (const RvDocumentText *self)
{
  return self->is_outdated;
}

/* Takes @converter, and returns what it makes of @data after the bytes of @prefix. */
static GBytes *
convert (const char *prefix, gconstpointer data, gsize size, gpointer converter)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, converter);

  g_object_unref (converter);
  return g_output_stream_write_all (memory, prefix, strlen (prefix), NULL, NULL, NULL) &&
                 g_output_stream_write_all (stream, data, size, NULL, NULL, NULL) &&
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
  GVariant *pages = g_variant_new_array (G_VARIANT_TYPE (PAGE_TYPE),
                                         (GVariant **) self->pages->pdata, self->pages->len);
  GVariant *bends = g_variant_new_array (G_VARIANT_TYPE ("ad"), (GVariant **) self->bends->pdata,
                                         self->bends->len);
  g_autoptr (GVariant) text = NULL;
  GVariantBuilder codes;

  g_variant_builder_init (&codes, G_VARIANT_TYPE ("a" CODE_TYPE));
  for (guint i = 0; i < self->codes->len; i++)
    {
      const RvQrCode *code = &g_array_index (self->codes, RvQrCode, i);
      RvBox box = code->place.box;

      g_variant_builder_add (&codes, "(idddd^ay)", code->place.page, box.left, box.top, box.right,
                             box.bottom, code->content);
    }

  text = reorder (g_variant_new ("(@*a" CODE_TYPE "@*)", pages, &codes, bends));
  return convert ((const char[]){ VERSION, '\0' }, g_variant_get_data (text),
                  g_variant_get_size (text),
                  g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1));
}

/* @bends is nullable. */
static void
load_pages (RvDocumentText *self, GVariant *pages, GVariant *bends)
{
  for (gsize i = 0; i < g_variant_n_children (pages); i++)
    {
      g_ptr_array_add (self->pages, g_variant_get_child_value (pages, i));
      if (bends != NULL && i < g_variant_n_children (bends))
        g_ptr_array_add (self->bends, g_variant_get_child_value (bends, i));
      else
        add_bend (self, &(RvBend){ 0 });
    }
}

static void
load_text (RvDocumentText *self, GVariant *text)
{
  g_autoptr (GVariant) pages = g_variant_get_child_value (text, 0);
  g_autoptr (GVariant) bends = self->is_outdated ? NULL : g_variant_get_child_value (text, 2);
  g_autoptr (GVariantIter) codes = NULL;
  const char *content;
  RvPlace place;

  g_variant_get_child (text, 1, "a" CODE_TYPE, &codes);
  load_pages (self, pages, bends);
  while (g_variant_iter_next (codes, "(idddd^&ay)", &place.page, &place.box.left, &place.box.top,
                              &place.box.right, &place.box.bottom, &content))
    if (place.page >= 1 && place.page <= rv_document_text_get_n_pages (self))
      rv_document_text_add_code (self, place, content);
}

RvDocumentText *
rv_document_text_load (GBytes *bytes, GError **error)
{
  g_autoptr (RvDocumentText) self = NULL;
  g_autoptr (GBytes) plain = NULL;
  const guchar *data;
  int version = 1;
  gsize size;

  g_return_val_if_fail (bytes != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  self = rv_document_text_new ();
  data = g_bytes_get_data (bytes, &size);
  if (size > 1)
    {
      gsize start = *data >= 2 && *data <= VERSION ? 1 : 0;

      version = start > 0 ? *data : 1;
      self->is_outdated = version != VERSION;
      plain = convert ("", data + start, size - start,
                       g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    }

  if (plain != NULL)
    {
      const char *type = version == 1 ? "a" PAGE_TYPE : version == 2 ? TEXT_TYPE_2 : TEXT_TYPE;
      g_autoptr (GVariant) stored =
          reorder (g_variant_new_from_bytes (G_VARIANT_TYPE (type), plain, FALSE));

      if (version == 1)
        load_pages (self, stored, NULL);
      else
        load_text (self, stored);
    }

  if (self->pages->len == 0)
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_STORAGE,
                           _ ("What was read from its pages is damaged. Import the file again."));
      return NULL;
    }
  return g_steal_pointer (&self);
}

void
rv_page_text_clear (RvPageText *self)
{
  g_clear_pointer (&self->glyphs, g_array_unref);
}
