/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "generator/rv-page-layouts.h"

extern const RvPageLayout rv_bilingual_page_layout;
extern const RvPageLayout rv_boxed_page_layout;
extern const RvPageLayout rv_columns_page_layout;
extern const RvPageLayout rv_japanese_page_layout;
extern const RvPageLayout rv_letter_page_layout;
extern const RvPageLayout rv_logo_page_layout;
extern const RvPageLayout rv_nordic_page_layout;
extern const RvPageLayout rv_online_page_layout;
extern const RvPageLayout rv_plain_page_layout;
extern const RvPageLayout rv_remittance_page_layout;
extern const RvPageLayout rv_stacked_page_layout;
extern const RvPageLayout rv_strip_page_layout;
extern const RvPageLayout rv_till_page_layout;
extern const RvPageLayout rv_utility_page_layout;

static const RvPageLayout *const layouts[] = {
  &rv_bilingual_page_layout,  &rv_boxed_page_layout,   &rv_columns_page_layout,
  &rv_japanese_page_layout,   &rv_letter_page_layout,  &rv_logo_page_layout,
  &rv_nordic_page_layout,     &rv_online_page_layout,  &rv_plain_page_layout,
  &rv_remittance_page_layout, &rv_stacked_page_layout, &rv_strip_page_layout,
  &rv_till_page_layout,       &rv_utility_page_layout,
};

const RvPageLayout *
rv_page_layout_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    if (g_str_equal (layouts[i]->name, name))
      return layouts[i];
  g_error ("No layout is called %s", name);
}
