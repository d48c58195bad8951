"""Writes made-up plans, in Terraform's binary form and as `show -json` prints them."""

import io
import json
import struct
import zipfile
from dataclasses import dataclass

UNKNOWN = object()
CODES = {"no-op": 0, "create": 1, "read": 2, "update": 3, "delete": 5, "replace": 6, "forget": 8}


@dataclass
class Change:
    address: str
    before: dict | None
    after: dict | None
    action: str | int = ""

    def __post_init__(self):
        usual = "create" if self.before is None else "delete" if self.after is None else "update"
        self.action = self.action or usual


def msgpack(value):
    if value is UNKNOWN:
        return b"\xd4\0\0"
    if value is None or isinstance(value, bool):
        return {None: b"\xc0", False: b"\xc2", True: b"\xc3"}[value]
    if isinstance(value, int):
        return struct.pack(">Bq", 0xD3, value)
    if isinstance(value, str):
        return struct.pack(">BI", 0xDB, len(value.encode())) + value.encode()
    if isinstance(value, list):
        return struct.pack(">BI", 0xDD, len(value)) + b"".join(map(msgpack, value))
    pairs = (msgpack(key) + msgpack(item) for key, item in value.items())
    return struct.pack(">BI", 0xDF, len(value)) + b"".join(pairs)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def message(changes, backend=("local", {}), workspace="default", version=3):
    store = field(1, backend[0]) + field(2, field(1, msgpack(backend[1]))) + field(3, workspace)
    parts = [field(1, version), field(14, "1.15.5"), field(25, 1), field(13, store)]
    for change in changes:
        values = [item for item in (change.before, change.after) if item is not None]
        body = field(1, CODES.get(change.action, change.action))
        body += b"".join(field(2, field(1, msgpack(item))) for item in values)
        parts.append(field(3, field(13, change.address) + field(9, body)))
    return b"".join(parts)


def archive(members, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as file:
        for name, data in members:
            file.writestr(name, data)
    return out.getvalue()


def binary_plan(changes, files=None, **settings):
    configuration = [(f"tfconfig/{name}", text) for name, text in (files or {}).items()]
    return archive([("tfplan", message(changes, **settings)), *configuration])


def known_part(value):
    if isinstance(value, dict):
        return {key: known_part(item) for key, item in value.items() if item is not UNKNOWN}
    if isinstance(value, list):
        return [known_part(item) for item in value]
    return None if value is UNKNOWN else value


def unknown_part(value):
    if isinstance(value, dict):
        return {key: unknown_part(item) for key, item in value.items()}
    return [unknown_part(item) for item in value] if isinstance(value, list) else value is UNKNOWN


def json_plan(changes):
    entries = [
        {
            "address": change.address,
            "change": {
                "actions": ["delete", "create"] if change.action == "replace" else [change.action],
                "before": change.before,
                "after": known_part(change.after),
                "after_unknown": unknown_part(change.after),
            },
        }
        for change in changes
    ]
    return json.dumps({"format_version": "1.2", "resource_changes": entries})
