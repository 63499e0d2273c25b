/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-page-reader.h"

__attribute__ ((constructor)) static void
use_built_page_reader (void)
{
  rv_page_reader_set_program (PAGE_READER);
}
