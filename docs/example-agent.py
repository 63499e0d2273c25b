#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""An outside agent on the review API. Your own judgement would go where mend() is.

Usage: REVIEWER_KEY=... example-agent.py [http://127.0.0.1:7384]
"""

import json
import os
import sys
import time
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]


def call(server: HTTPConnection, path: str, arguments: Json | None = None) -> Json:
    """A GET without arguments, or else a POST. A refusal is an answer with an "error"."""
    headers = {"Authorization": f"Bearer {os.environ['REVIEWER_KEY']}"}
    body = None if arguments is None else json.dumps(arguments)
    while True:
        server.request("GET" if body is None else "POST", f"/v1/{path}", body, headers)
        response = server.getresponse()
        answer: Json = json.load(response)
        if response.status in (200, 404, 422):
            return answer
        if response.status != 429:
            sys.exit(answer["message"])
        time.sleep(int(response.headers["Retry-After"]))


def mend(review: Json) -> list[Json]:
    """Takes a value that the page has in a field's own place, if that mends a rule."""
    return [
        {key: candidate[key] for key in ("document", "field", "value")}
        for candidate in review.get("candidates", [])
        if candidate["anchored"] and candidate["mends"] and not candidate["breaks"]
    ]


def review(server: HTTPConnection, path: str) -> str:
    for change in mend(call(server, f"{path}/get_review")):
        call(server, f"{path}/set_field", change | {"reason": "The page shows it in this place."})

    answer = call(server, f"{path}/decide", {"action": "accept", "comment": "It matches the page."})
    if "error" not in answer and answer["outcome"] != "returned":
        return f"accept, {answer['outcome']}"

    # The gate or a check has objected, so a person gets it.
    comment = "I could not settle this from the page."
    answer = call(server, f"{path}/decide", {"action": "reject", "comment": comment})
    return f"reject, {answer.get('outcome') or answer['message']}"


def main() -> None:
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:7384"
    server = HTTPConnection(urlsplit(url).netloc)
    while number := call(server, "claim", {}).get("transaction"):
        print(f"{number}: {review(server, f'transactions/{number}')}")


if __name__ == "__main__":
    main()
