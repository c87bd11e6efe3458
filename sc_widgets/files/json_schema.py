"""JSON Schemas of challenge and party files, for editors to complete and check YAML with.

They follow the models, widened to take the short forms that the models expand for themselves.
"""

import json
from typing import Any, Literal

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from sc_widgets.core.characters import Party
from sc_widgets.core.schema import Json, Model
from sc_widgets.rules import RULE_SETS, rule_set
from sc_widgets.rules.breakthroughs.schema import Targets
from sc_widgets.rules.handbook.contests import GAMES, OPEN_TYPES
from sc_widgets.rules.handbook.schema.effects import VERBS
from sc_widgets.rules.handbook.schema.elements import Completion, Described

_SHORT_FORM: Json = {"type": ["string", "number", "boolean", "array", "null"]}
#: Stands for a reference that pydantic would try to resolve before it exists.
_ANY_EFFECT = {"any": "effect"}


def _pattern(words: list[str]) -> str:
    """These words, with or without a capital, and with spaces, hyphens or underscores."""
    gaps = (word.replace("-", "_").replace(" ", "_").replace("_", "[ _-]") for word in words)
    return (
        "^(" + "|".join(f"[{word[0].upper()}{word[0]}]{word[1:]}" for word in gaps if word) + ")$"
    )


class _Lenient(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: Any) -> Json:
        return super().str_schema(schema) | {"type": ["string", "number"]}

    def function_before_schema(self, schema: Any) -> Json:
        name = schema["function"]["function"].__name__
        if name == "_effect":
            return dict(_ANY_EFFECT)
        inner = self.generate_inner(schema["schema"])
        if name == "_listed":
            return {"anyOf": [inner, inner["items"]]}
        if name == "_word" and "enum" in inner:
            return {"anyOf": [inner, {"type": "string", "pattern": _pattern(inner["enum"])}]}
        if name in ("_word", "_number", "_read_keys", "_one_entry_each"):
            return inner
        return {"anyOf": [inner, _SHORT_FORM]}

    def model_schema(self, schema: Any) -> Json:
        model, full = schema["cls"], super().model_schema(schema)
        if spaced := [key for key in full["properties"] if "_" in key]:
            full["patternProperties"] = {_pattern(spaced): {}}
        if model in (Completion, Targets):  # They take other words for their keys.
            full |= {"additionalProperties": {"type": ["string", "number"]}, "required": []}
        if model.expand.__func__ is Model.expand.__func__:  # type: ignore[attr-defined]
            return full
        bare_effect = [dict(_ANY_EFFECT)] if issubclass(model, Described) else []
        return {"anyOf": [full, _SHORT_FORM, *bare_effect]}


def _definitions(models: list[type[Model]]) -> tuple[dict[type, Json], Json]:
    refs, schema = models_json_schema(
        [(model, "validation") for model in models],
        ref_template="#/definitions/{model}",
        schema_generator=_Lenient,
    )
    return {model: ref for (model, _), ref in refs.items()}, schema["$defs"]


def _challenge() -> Json:
    kinds: dict[str, list[type[Model]]] = {kind: [rule_set(kind).schema] for kind in RULE_SETS}
    kinds["contest"] = [schema for schema, _ in (*GAMES.values(), *OPEN_TYPES.values())]
    models = [model for each in kinds.values() for model in each]
    refs, definitions = _definitions([*models, *VERBS.values()])
    bare = {"enum": ["halt", "slow", "spoil"]}
    definitions["AnyEffect"] = {"anyOf": [bare, *(refs[model] for model in VERBS.values())]}
    return {
        "type": "object",
        "required": ["name", "rules"],
        "properties": {"rules": {"enum": list(kinds)}},
        "allOf": [
            {
                "if": {"required": ["rules"], "properties": {"rules": {"const": kind}}},
                "then": {"anyOf": [refs[model] for model in each]},
            }
            for kind, each in kinds.items()
        ],
        "definitions": definitions,
    }


def json_schema(kind: Literal["challenge", "party"]) -> str:
    if kind == "party":
        refs, definitions = _definitions([Party])
        schema = {"allOf": [refs[Party]], "definitions": definitions}
    else:
        schema = _challenge()
    top = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"sc-widgets {kind}"}
    text = json.dumps(top | schema, separators=(",", ":"))
    return text.replace('"any":"effect"', '"$ref":"#/definitions/AnyEffect"')
