# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads images with RapidOCR's default settings, and prints the result as JSON."""

import json
import resource
import sys
import time

from rapidocr import RapidOCR

engine = RapidOCR(params={"Global.log_level": "error"})
start = time.monotonic()
texts = ["\n".join(engine(path).txts or ()) for path in sys.argv[1:]]
seconds = time.monotonic() - start
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
json.dump(
    {"texts": texts, "milliseconds": round(seconds * 1000), "megabytes": megabytes}, sys.stdout
)
