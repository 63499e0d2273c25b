/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The entry for libFuzzer. build-aux/fuzz builds it once for each TARGET. */

#include <stdint.h>

#include "fuzz/rv-fuzz.h"

#ifndef TARGET
#define TARGET rv_fuzz_values
#endif

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);

  TARGET (input);
  return 0;
}
