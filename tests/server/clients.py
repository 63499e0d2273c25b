# SPDX-License-Identifier: GPL-3.0-or-later
"""Clients that others wrote, and the example agent, against reviewer-cli. It prints TAP."""

import asyncio
import base64
import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import traceback
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import httpx2
import jsonschema
import openapi_spec_validator
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

SOURCE = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(sys.argv[1]).resolve())
REVISIONS = {"legacy": "2025-11-25", "auto": "2026-07-28", "2026-07-28": "2026-07-28"}

# The total of the first was misread. The second is wrong in itself.
MISREAD = SOURCE / "data/demo/03-brumeval.pdf"
WRONG = SOURCE / "data/demo/10-copperfen.pdf"
MEND = {"field": "total", "value": "1882.20", "reason": "As printed."}
ACCEPT = {"action": "accept", "comment": "Corrected the total."}


class Project:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.command = [PROGRAM, "--project", f"{folder}/books & bills"]
        self.env = os.environ | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        self.run("init")
        self.env["REVIEWER_KEY"] = self.run("key", "create", "Ada").strip()
        self.set("steps.agent.runner", "external")

    def run(self, *words):
        return subprocess.check_output([*self.command, *words], env=self.env, text=True)

    def set(self, key, value):
        self.run("config", "set", key, json.dumps(value))
        self.run("config", "publish")

    def add(self, *files):
        self.run("import", *files)
        self.run("run")

    def show(self, number):
        return json.loads(self.run("show", str(number), "--json"))

    def configure_client(self, *flags):
        return json.loads(self.run("client-config", *flags))["mcpServers"]["reviewer"]

    @contextlib.contextmanager
    def serve(self):
        command = [*self.command, "serve", "--port", "0", "--json"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE) as server:
            try:
                yield json.loads(server.stdout.readline())["port"]
            finally:
                server.terminate()
        assert server.returncode == 0


async def review(transport, mode):
    async with Client(transport, mode=mode) as client:
        assert client.protocol_version == REVISIONS[mode]
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["read_page"].annotations.read_only_hint
        assert tools["delete_row"].annotations.destructive_hint
        assert not any(tool.annotations.open_world_hint for tool in tools.values())
        for name, tool in tools.items():
            assert ("transaction" in tool.input_schema["properties"]) == (name != "list_work")

        # The client checks each structured result against the tool's schema.
        async def call(name, **arguments):
            return await client.call_tool(name, {"transaction": 1} | arguments)

        work = await client.call_tool("list_work")
        assert [one["id"] for one in work.structured_content["transactions"]] == [1]
        assert json.loads(work.content[0].text) == work.structured_content
        assert (await call("get_review")).is_error
        assert not (await call("claim")).is_error

        issues = (await call("get_review")).structured_content["issues"]
        assert issues[0]["id"] == "net_plus_tax"
        text, image = (await call("read_page", page=1)).content
        assert "1 882,20" in text.text
        assert base64.b64decode(image.data).startswith(b"\x89PNG")
        assert image.mime_type == "image/png"
        assert len((await call("read_page", page=1, image=False)).content) == 1

        assert (await call("set_field", **MEND | {"value": "1882.21"})).is_error
        assert (await call("set_field", **MEND)).structured_content["proven"]
        assert (await call("decide", **ACCEPT)).structured_content["outcome"] == "counted"


def assert_exported(project):
    shown = project.show(1)
    assert shown["state"] == "exported"
    assert shown["documents"][0]["fields"]["total"]["value"] == "1882.20"


def review_over_stdio(project, mode):
    project.add(MISREAD)
    asyncio.run(review(StdioServerParameters(**project.configure_client()), mode))
    assert_exported(project)


def review_over_http(project, mode):
    async def connect(config):
        async with httpx2.AsyncClient(
            headers=config["headers"], timeout=120, trust_env=False
        ) as web:
            await review(streamable_http_client(config["url"], http_client=web), mode)

    project.add(MISREAD)
    with project.serve() as port:
        asyncio.run(connect(project.configure_client("--port", str(port))))
    assert_exported(project)


def closed(schema):
    """The same schema, but a member that it does not name is an error."""
    if "items" in schema:
        return schema | {"items": closed(schema["items"])}
    if "properties" not in schema:
        return schema
    properties = {name: closed(part) for name, part in schema["properties"].items()}
    return schema | {"properties": properties, "additionalProperties": False}


class Api:
    """Makes each request as the description says, and holds the answer against it."""

    def __init__(self, port, key):
        self.description = json.loads((SOURCE / "docs/openapi.json").read_text())
        self.server = HTTPConnection("127.0.0.1", port)
        self.key = key
        self.operations = {
            operation["operationId"]: (method, path, operation)
            for path, methods in self.description["paths"].items()
            for method, operation in methods.items()
        }
        self.unused = set(self.operations)

    def call(self, name, status=200, /, transaction=1, **arguments):
        method, path, operation = self.operations[name]
        path = path.format(transaction=transaction)
        if method == "get":
            assert set(arguments) <= {one["name"] for one in operation.get("parameters", [])}
            path, body = f"{path}?{urlencode(arguments)}", None
        else:
            body = json.dumps(arguments)
            if status != 400 and "requestBody" in operation:
                self.check(arguments, operation["requestBody"])

        self.server.request(method.upper(), path, body, {"Authorization": f"Bearer {self.key}"})
        response = self.server.getresponse()
        answer = json.load(response)
        assert response.status == status, answer
        assert response.headers["Content-Type"] == "application/json"

        described = operation["responses"].get(str(status)) or operation["responses"]["4XX"]
        if "$ref" in described:
            described = self.description["components"]["responses"][
                described["$ref"].split("/")[-1]
            ]
        self.check(answer, described)
        if status == 200:
            self.unused.discard(name)
        return answer

    @staticmethod
    def check(value, described):
        jsonschema.validate(value, closed(described["content"]["application/json"]["schema"]))


def answers_fit_the_openapi_file(project):
    catalog = project.folder / "vendors.csv"
    catalog.write_text("name,town\nTorréfaction Brumeval SAS,Lyon\n")
    project.run("catalog", "import", "vendors", catalog)
    project.set("steps.agent.catalogs", ["vendors"])
    project.set("steps.agent.second_review.when", "always")
    project.set("steps.agent.auditor.mode", "fix_and_block")
    project.add(MISREAD)

    with socket.socket() as deaf, project.serve() as port:
        # The checks need a model, and break on one that does not answer.
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        project.run("model", "add", "away", "--url", url, "--model", "any")

        api = Api(port, project.env["REVIEWER_KEY"])
        openapi_spec_validator.validate(api.description)
        why = {"reason": "As printed."}

        api.call("get_review", 404)
        api.call("claim_oldest")
        api.call("release")
        api.call("claim")
        assert api.call("list_work")["claimed"]
        assert api.call("read_page", page=1)["image"]
        assert api.call("look_closely", field="total")["image"]
        assert api.call("search_text", query="Total TTC")["lines"]
        assert api.call("search_catalog", catalog="vendors", query="Brumeval")["rows"]
        api.call(
            "write_lesson", name="eights", topic="Totals", line="Look twice.", text="At eights."
        )
        api.call("read_lesson", name="eights")
        api.call("delete_lesson", name="eights")
        api.call("write_overview", text="Totals are misread.")

        row = api.call("get_review")["documents"][0]["tables"]["line_items"][4]
        assert api.call("delete_row", table="line_items", row=5, **why)["caused"]
        api.call("insert_row", table="line_items", values=row, **why)
        api.call("clear_field", field="po_number", **why)
        api.call("confirm_field", field="net_total", **why)
        api.call("record_finding", issue="net_plus_tax", outcome="noted", **why)
        api.call("set_field", 400, field="total")
        api.call("set_field", **MEND)
        assert not api.call("change_class", **{"class": "receipt"}, **why)["proven"]
        api.call("decide", 422, action="shred", comment="It is not needed.")

        # The wrong argument above is enough for the pre-checks to send it back.
        decision = {"action": "reject", "comment": "A person should look."}
        assert api.call("decide", **decision)["outcome"] == "returned"
        assert api.call("get_review")["feedback"]
        assert api.call("decide", **decision)["second_review"]["status"] == "not_reviewed"

        api.key = "rvk_0"
        api.call("list_work", 401)
        assert not api.unused


def example_agent_mends_one_and_hands_over_the_other(project):
    project.run("import", MISREAD, WRONG)
    project.run("run")
    with project.serve() as port:
        command = [sys.executable, SOURCE / "docs/example-agent.py", f"http://127.0.0.1:{port}"]
        output = subprocess.check_output(command, env=project.env, text=True)

    assert output == "1: accept, counted\n2: reject, counted\n"
    assert_exported(project)
    assert project.show(2)["state"] == "waiting_for_person"


def main():
    tests = [(test, mode) for test in (review_over_stdio, review_over_http) for mode in REVISIONS]
    tests += [(answers_fit_the_openapi_file,), (example_agent_mends_one_and_hands_over_the_other,)]

    print(f"1..{len(tests)}")
    for number, (test, *arguments) in enumerate(tests, 1):
        name = "/".join(["/clients", test.__name__.replace("_", "-"), *arguments])
        with tempfile.TemporaryDirectory() as folder:
            try:
                test(Project(folder), *arguments)
                print(f"ok {number} {name}", flush=True)
            except Exception:  # noqa: BLE001
                traceback.print_exc()
                print(f"not ok {number} {name}", flush=True)


if __name__ == "__main__":
    main()
