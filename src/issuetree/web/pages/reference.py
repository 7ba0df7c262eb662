"""The API's reference page, made from its OpenAPI document."""

import json
import re
import shlex
from collections import defaultdict
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from issuetree.web.rendering import render

router = APIRouter()

Schema = dict[str, Any]


@router.get("/docs")
def reference(request: Request) -> Response:
    spec = request.app.openapi()
    schemas = spec["components"]["schemas"]
    sections = defaultdict(list)
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            contents: Schema = operation.get("requestBody", {}).get("content", {"": {}})
            media_type, content = next(iter(contents.items()))
            body = content.get("schema", {})
            body = schemas.get(_name(body), body)
            success = next(iter(operation["responses"].values())).get("content", {})
            sections[operation["tags"][0]].append(
                {
                    **operation,
                    "method": method.upper(),
                    "path": path,
                    "body": body,
                    "returns": success.get("application/json", {}).get("schema"),
                    "example": _example(request, method, path, operation, media_type, content.get("example"), body),
                }
            )
    replies = {name: schema for name, schema in schemas.items() if _is_returned(name, schema)}
    return render(request, "docs.html", spec=spec, sections=sections, replies=replies, type_of=_type_of, prose=_prose)


def _name(schema: Schema) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _is_returned(name: str, schema: Schema) -> bool:
    return not name.startswith("Body_") and schema.get("additionalProperties") is not False


def _type_of(schema: Schema) -> Markup:
    if name := _name(schema):
        return Markup('<a href="#{}">{}</a>').format(name, re.sub(r"_(\w+)_$", r" of \1", name))
    if choices := [*map(_type_of, schema.get("anyOf", ())), *map(json.dumps, schema.get("enum", ()))]:
        return Markup(" | ").join(choices)
    if "items" in schema:
        return Markup("[{}]").format(_type_of(schema["items"]))
    is_file = "contentMediaType" in schema or schema.get("format") == "binary"
    return escape("file" if is_file else schema.get("format") or schema.get("type", "any"))


def _prose(text: str) -> Markup:
    """Markdown's code spans, which is all of it that the descriptions use."""
    pieces = text.split("`")
    return Markup().join(Markup("<code>{}</code>").format(each) if at % 2 else each for at, each in enumerate(pieces))


def _example(
    request: Request, method: str, path: str, operation: Schema, media_type: str, example: Any, body: Schema
) -> str:
    needed = [each for each in operation.get("parameters", ()) if each["in"] == "query" and each["required"]]
    query = urlencode({each["name"]: each["schema"]["examples"][0] for each in needed})
    words = ["curl", f"{str(request.base_url).rstrip('/')}{path.replace('{id}', 'ID')}{'?' * bool(query)}{query}"]
    if media_type == "multipart/form-data":
        words += ["-F", "file=@FILE"]
    elif media_type:
        fields = body.get("properties", {}).items()
        example = example or {name: field["examples"][0] for name, field in fields if "examples" in field}
        words += ["--json", json.dumps(example, ensure_ascii=False)]
    elif method != "get":
        words += ["-X", method.upper()]
    return shlex.join(words)
