"""The JSON Schema of a scenario file, made from the types that read one."""

from typing import Any

import msgspec

from engine.core.loading.countermix import Parts
from engine.core.loading.files import MAX_INCLUDES, MAX_PATH
from engine.core.rules.doubts import SET_BY_THE_LOADER
from engine.core.setup import Setup
from engine.table.registry import rulesets

Schema = dict[str, Any]

_AS_TEXT = {"boolean": "^([Yy]es|[Nn]o|[Oo]n|[Oo]ff)$", "integer": "^[-+−]?[0-9]+$", "number": "^[-+−]?[0-9./½¼¾]+$"}


def scenario_schema() -> Schema:
    """It checks each key and value. It cannot tell what a file's includes supply, so it requires almost nothing."""
    shapes = {"": Setup} | {
        name: rules.tables_type for name, rules in rulesets().items() if hasattr(rules, "tables_type")
    }
    definitions: Schema = {}
    for name, shape in [*shapes.items(), ("", Parts)]:
        prefix = f"{name}-" if name else ""
        _, found = msgspec.json.schema_components([shape], ref_template=f"#/$defs/{prefix}{{name}}")
        definitions |= {prefix + key: _loosened(each) for key, each in found.items()}
    root, parts = definitions.pop("Setup"), definitions.pop("Parts")
    for key in SET_BY_THE_LOADER:
        del root["properties"][key]
    root["properties"]["units"]["additionalProperties"] = _or_null({"$ref": "#/$defs/Counter"})
    root["properties"] |= {
        "include": {"type": "array", "items": {"type": "string", "maxLength": MAX_PATH}, "maxItems": MAX_INCLUDES},
        "corrects": {"type": "string", "maxLength": 80},
        **parts["properties"],
    }
    by_game = [
        {
            "if": {
                "anyOf": [{"properties": {key: {"const": name}}, "required": [key]} for key in ("game", "corrects")]
            },
            "then": {"properties": {"tables": {"$ref": f"#/$defs/{name}-{shape.__name__}"}}},
        }
        for name, shape in shapes.items()
        if name
    ]
    heading = {"title": "A hexumpire scenario, format 1", "description": "A scenario, a part of one, or corrections."}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **root,
        **heading,
        "allOf": by_game,
        "$defs": definitions,
    }


def _loosened(schema: Schema) -> Schema:
    """As files are really written: any key may come from an include, an editor takes 0715 for a number and `yes`
    for text, a mapping may change single items of a list, and a null takes anything away."""
    loose = {key: value for key, value in schema.items() if key not in ("required", "default")}
    if "properties" in loose:
        loose["properties"] = {key: _or_null(_loosened(each)) for key, each in loose["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(loose.get(key), dict):
            loose[key] = _loosened(loose[key])
    if isinstance(loose.get("additionalProperties"), dict):
        loose["additionalProperties"] = _or_null(loose["additionalProperties"])
    if "anyOf" in loose:
        loose["anyOf"] = [_loosened(each) for each in loose["anyOf"]]
    if loose.get("type") == "string":
        loose["type"] = ["string", "number"]
    elif loose.get("type") in _AS_TEXT:
        loose = {"pattern": _AS_TEXT[loose["type"]], **loose, "type": [loose["type"], "string"]}
    elif loose.get("type") == "array" and isinstance(loose.get("items"), dict):
        loose |= {"type": ["array", "object"], "additionalProperties": _or_null(loose["items"])}
        loose |= {"maxProperties": loose["maxItems"]} if "maxItems" in loose else {}
    return loose


def _or_null(schema: Schema) -> Schema:
    if "type" in schema:
        types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        return schema | {"type": [*types, "null"]}
    if "anyOf" in schema and {"type": "null"} in schema["anyOf"]:
        return schema
    return {"anyOf": [schema, {"type": "null"}]} if schema else schema
