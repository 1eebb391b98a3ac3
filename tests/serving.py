"""Runs `wherein serve`, and holds every answer of its API to the OpenAPI file."""

import http.client
import json
import os
import re
import signal
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import yaml
from jsonschema import Draft202012Validator

SPEC_FILE = Path(__file__).parent.parent / "src/server/openapi.yaml"
SPEC = yaml.safe_load(SPEC_FILE.read_text())


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return SPEC["components"][section][name]


def strict(node, whole=True):
    """The schema with its references followed, refusing any field that it does not describe."""
    if isinstance(node, list):
        return [strict(item, whole) for item in node]
    if not isinstance(node, dict):
        return node
    node = resolved(node)
    schema = {key: strict(value, key != "allOf") for key, value in node.items()}
    if whole and (node.get("type") == "object" or "allOf" in node):
        schema["unevaluatedProperties"] = False
    return schema


def operation_of(method, path):
    for pattern, operations in SPEC["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+}", "[^/]+", pattern), path):
            return operations.get(method.lower())
    return None


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def check(operation, parameters, sent, answer):
    documented = resolved(operation["responses"][str(answer.status) if answer.status < 400 else "default"])
    if "content" in documented:
        content = documented["content"][answer.headers.get_content_type()]
        if "schema" in content:
            Draft202012Validator(strict(content["schema"])).validate(answer.json)
    if answer.status < 400:
        assert set(parameters) <= {resolved(parameter)["name"] for parameter in operation.get("parameters", [])}
        if isinstance(sent, dict):
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            Draft202012Validator(strict(schema)).validate(sent)


@dataclass
class Served:
    url: str
    succeeded: set = field(default_factory=set)

    @property
    def port(self):
        return urlsplit(self.url).port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def request(self, method, path, body=None, headers=None, status=200, **parameters):
        with closing(self.connect()) as connection:
            target = f"{path}?{urlencode(parameters)}" if parameters else path
            connection.request(method, target, json.dumps(body) if isinstance(body, dict) else body, headers or {})
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        assert answer.status == status, answer.body[:500]
        if operation := operation_of(method, path):
            check(operation, parameters, body, answer)
            if status == 200:
                self.succeeded.add(operation["operationId"])
        return answer

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body, **options):
        return self.request("POST", path, body, **options)

    def hits(self, text, **options):
        return self.get("/api/search", q=text, **options).json["hits"]

    def download(self, photos, kind):
        prepared = self.post("/api/downloads", {"photos": photos, "format": kind}).json
        return prepared, self.get(prepared["url"]).body


@contextmanager
def serve(wherein, *arguments, **environment):
    command = wherein.command("serve", "--port", "0", "--json", *arguments)
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        try:
            yield Served(json.loads(process.stdout.readline())["url"])
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
