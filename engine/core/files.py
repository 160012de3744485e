"""Scenario files: finding them, and reading them into a Setup."""

import re
from collections.abc import Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec
import yaml

from engine.core.errors import ScenarioError
from engine.core.setup import Setup
from engine.core.text import fold, listed

MAX_BYTES = 1_000_000
MAX_DEPTH = 12
DEFAULT, TUTORIAL = "tet-1968", "tutorial"


def built_in() -> dict[str, Traversable]:
    found = (file for file in files("scenarios").iterdir() if file.name.endswith(".yaml"))
    return {file.name.removesuffix(".yaml"): file for file in sorted(found, key=lambda file: file.name)}


def load(name: str) -> Setup:
    """Read a built-in scenario by its id, or any other by its path."""
    known = built_in()
    for id, file in known.items():
        if fold(id) == fold(name) and not Path(name).is_file():
            return _assemble(file, [files("scenarios")])
    path = Path(name)
    if not path.is_file():
        raise ScenarioError(f"{name!r} is neither a scenario file nor a built-in scenario ({listed(known, 'or')}).")
    return _assemble(path, [path.parent, files("scenarios")])


def with_options(setup: Setup, names: Iterable[str]) -> Setup:
    """Switch variant rules on."""
    options = dict(setup.options)
    ids = {fold(id): id for id in options}
    for name in names:
        if fold(name) not in ids:
            raise ScenarioError(f"{setup.title} has no option {name!r}. It has: {listed(options) or 'none'}.")
        id = ids[fold(name)]
        options[id] = msgspec.structs.replace(options[id], on=True)
    return msgspec.structs.replace(setup, options=options)


def _assemble(file: Traversable, folders: list[Traversable]) -> Setup:
    own = _read(file)
    includes = own.pop("include", [])
    if not isinstance(includes, list):
        raise ScenarioError(f"{file.name}: `include` must be a list of file names.")
    merged: dict[str, Any] = {}
    for name in map(str, includes):
        part = next((folder / name for folder in folders if (folder / name).is_file()), None)
        if part is None:
            raise ScenarioError(f"{file.name} includes {name!r}, which is neither beside it nor built in.")
        merged = _overlaid(merged, _read(part))
    try:
        return msgspec.convert(_deployed(file.name, _overlaid(merged, own)), Setup, strict=False)
    except msgspec.ValidationError as error:
        rule = "an id, in lower-case letters, digits and dashes"
        raise ScenarioError(
            f"{file.name}: " + re.sub(r"`str` matching regex '\^\[a-z0-9\S+'", rule, str(error))
        ) from None


class _Countermix(msgspec.Struct):
    types: dict[str, dict[str, Any]] = {}
    countermix: list[dict[str, Any]] = []
    deploy: list[dict[str, Any]] = []


def _deployed(name: str, document: dict[str, Any]) -> dict[str, Any]:
    """Turn `types`, a `countermix` and what the scenario `deploy`s from it into a plain list of units."""
    mix = msgspec.convert(document, _Countermix)
    units = []
    for entry in mix.deploy:
        for wanted in msgspec.convert(entry.get("units"), list[str]):
            found = [each for each in mix.countermix if wanted in (each.get("id"), each.get("formation"))]
            if not found:
                raise ScenarioError(f"{name} deploys {wanted!r}, which is no id or formation in the countermix.")
            for counter in found:
                if (kind := str(counter.get("type"))) not in mix.types:
                    raise ScenarioError(f"{name}: {wanted!r} has the type {kind!r}, which `types` does not define.")
                unit = _overlaid(_overlaid(mix.types[kind], counter), entry)
                units.append({key: value for key, value in unit.items() if key not in ("type", "units")})
    rest = {key: value for key, value in document.items() if key not in _Countermix.__struct_fields__}
    return rest | {"units": units} if mix.deploy else rest


def _overlaid(base: Any, over: Any) -> Any:
    """Mappings merge key by key, so that a file can change one value of a table that it includes."""
    if isinstance(base, dict) and isinstance(over, dict):
        return {**base, **{key: _overlaid(base.get(key), value) for key, value in over.items()}}
    return over


def _read(file: Traversable) -> dict[str, Any]:
    """Every scalar is read as text and given its type by the schema, so the hex 0715 never becomes octal."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ScenarioError(f"{file.name} is over the limit of {MAX_BYTES:,} bytes.")
        _check_shape(file.name, data)
        document = yaml.load(data, yaml.CBaseLoader)
    except OSError as error:
        raise ScenarioError(f"{file.name} cannot be read: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ScenarioError(f"{file.name}, line {line}: {error.problem}.") from None
    except yaml.YAMLError:
        raise ScenarioError(f"{file.name} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(document, dict):
        raise ScenarioError(f"{file.name} must be a mapping of keys such as `id` and `title`.")
    return document


def _check_shape(name: str, data: bytes) -> None:
    depth = 0
    for token in yaml.parse(data, yaml.CBaseLoader):
        depth += isinstance(token, yaml.CollectionStartEvent) - isinstance(token, yaml.CollectionEndEvent)
        line = token.start_mark.line + 1 if token.start_mark else 1
        if depth > MAX_DEPTH:
            raise ScenarioError(f"{name}, line {line}: nested more than {MAX_DEPTH} deep.")
        if isinstance(token, yaml.AliasEvent):
            raise ScenarioError(f"{name}, line {line}: YAML aliases are not accepted.")
