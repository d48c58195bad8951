"""Judges every operation in botocore's service models, against what the models say of it."""

import gzip
import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from harness import Home

if sys.platform == "darwin":  # Homebrew does not package it
    botocore = pytest.importorskip("botocore")
else:
    import botocore

CLI_NAMES = {"s3": "s3api", "codedeploy": "deploy", "config": "configservice"}
BATCH = 600
READ_VERBS = {"get", "list", "describe", "search", "head", "lookup"}
DELETE_VERBS = {"delete", "terminate", "purge"}
WRITE_VERBS = {
    "accept", "add", "associate", "attach", "authorize", "cancel", "copy", "create", "detach",
    "disable", "disassociate", "enable", "import", "invoke", "modify", "publish", "put", "reboot",
    "register", "reject", "remove", "replace", "reset", "restore", "revoke", "run", "send", "set",
    "start", "stop", "tag", "untag", "update",
}  # fmt: skip
# These have a writing verb, and only start or stop a query.
QUERIES = re.compile(r"(logs|cloudtrail) (start|stop)-(query|live-tail)$")
# These use GET, or are marked read-only, and still change something.
WRITING_GETS = re.compile(r"ivs .*revocation|iot confirm-|.* (start|stop)-")
# These return only short-lived keys to one job's files, or none without a further option.
NOT_FOR_KEYS = re.compile(r"codepipeline |gamelift create-build|datazone \w+-connection")


class Operation(NamedTuple):
    command: str
    verb: str
    method: str
    read_only: bool
    returns_keys: bool
    effect: str = ""


def returns_keys(shapes, name, depth=2):
    members = shapes[name].get("members", {})
    return any(
        key.lower() in ("secretaccesskey", "secretstring", "keymaterial")
        or (depth and returns_keys(shapes, member["shape"], depth - 1))
        for key, member in members.items()
    )


def modelled_operations():
    for folder in sorted((Path(botocore.__file__).parent / "data").iterdir()):
        for path in sorted(folder.glob("*/service-2.json*"))[-1:]:
            data = path.read_bytes()
            model = json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)
            for name, operation in model["operations"].items():
                words = botocore.xform_name(name, "-")
                output = operation.get("output", {}).get("shape")
                yield Operation(
                    f"{CLI_NAMES.get(folder.name, folder.name)} {words}",
                    re.sub(r"^(batch|admin)-", "", words).split("-")[0],
                    operation["http"]["method"],
                    operation.get("readonly", False),
                    bool(output) and returns_keys(model["shapes"], output),
                )


@pytest.fixture(scope="module")
def operations(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("aws"))
    modelled = list(modelled_operations())
    judged = []
    for start in range(0, len(modelled), BATCH):
        batch = modelled[start : start + BATCH]
        actions = home.check("\n".join(f"aws {each.command}" for each in batch))["actions"]
        effects = {action["command"]: action["effect"] for action in actions}
        judged += [each._replace(effect=effects[f"aws {each.command}"]) for each in batch]
    assert len(judged) > 10000
    return judged


def offenders(operations, selected, effects):
    chosen = [each for each in operations if selected(each)]
    assert chosen
    return [f"{each.command}: {each.effect}" for each in chosen if each.effect not in effects]


def test_reading_verbs_read(operations):
    assert not offenders(operations, lambda each: each.verb in READ_VERBS, {"read", "secret"})


def test_deleting_verbs_delete(operations):
    def deletes(each):
        return each.verb in DELETE_VERBS and not each.command.endswith(" delete-tags")

    assert not offenders(operations, deletes, {"cloud-delete"})


def test_writing_verbs_are_never_reads(operations):
    def writes(each):
        return each.verb in WRITE_VERBS and not QUERIES.match(each.command)

    assert not offenders(operations, writes, {"cloud-write", "cloud-delete", "secret"})


def test_http_deletes_are_never_reads(operations):
    effects = {"cloud-write", "cloud-delete"}
    assert not offenders(operations, lambda each: each.method == "DELETE", effects)


def test_what_the_model_calls_harmless_is_a_read(operations):
    def harmless(each):
        return (each.method == "GET" or each.read_only) and not WRITING_GETS.match(each.command)

    assert not offenders(operations, harmless, {"read", "secret"})


def test_operations_that_return_keys_are_secret(operations):
    def reveals(each):
        return each.returns_keys and not NOT_FOR_KEYS.match(each.command)

    assert not offenders(operations, reveals, {"secret"})


def test_a_deletion_later_in_the_name_counts(operations):
    def deletes(each):
        inner = re.search(r" (start|schedule|create|detach-and)-.*delet(e|ion)\b", each.command)
        return inner and "protection" not in each.command

    assert not offenders(operations, deletes, {"cloud-delete"})
