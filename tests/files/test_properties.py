import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sc_widgets as sc
from sc_widgets.core.skills import ABILITIES, FIFTH_EDITION
from sc_widgets.files import read_challenge, read_party
from sc_widgets.files.json_schema import json_schema
from sc_widgets.files.text import read_yaml
from sc_widgets.library import FOLDER
from sc_widgets.rules.handbook.tables import STEPS
from tests.files import fuzz

ROOT = Path(__file__).parents[2]
AWKWARD = [
    "no",
    "null",
    "1",
    "1.5",
    "0o7",
    "2027-01-04",
    "a: b",
    "- x",
    "#",
    "&a",
    "<<",
    "a  b \n c",
]
TEXT = (
    st.sampled_from(AWKWARD)
    | st.text(max_size=30)
    | st.text("ab :'\"\n", min_size=90, max_size=250)
)
NAMES = TEXT.map(lambda text: text[:90]).filter(lambda text: text.strip("\x1c\x1d\x1e\x1f").strip())
SKILLS = st.sampled_from([*FIFTH_EDITION.abilities, "Knowledge (arcana)", "Basket weaving"])
SMALL = st.integers(1, 20)
DCS = (
    st.sampled_from(list(STEPS))
    | SMALL
    | st.fixed_dictionaries({"opposed": SMALL}, optional={"note": TEXT})
)
EFFECTS = st.recursive(
    st.sampled_from(["halt", {"damage": "2d6+1", "save": "Will"}, {"move": -2}])
    | st.fixed_dictionaries({"say": TEXT}),
    lambda inner: st.fixed_dictionaries({"chance": SMALL, "then": st.lists(inner, max_size=2)}),
    max_leaves=4,
)
CHALLENGES = st.fixed_dictionaries(
    {
        "name": NAMES,
        "rules": st.just("general"),
        "primary_skills": st.dictionaries(SKILLS, DCS, min_size=1, max_size=3),
    },
    optional={
        "cr": SMALL | st.just("1/2"),
        "goal": TEXT,
        "demerits": st.just(True) | SMALL,
        "backlash": TEXT | st.lists(EFFECTS, max_size=2),
        "penalty": st.lists(st.lists(EFFECTS, max_size=2) | st.sampled_from(AWKWARD), max_size=3),
        "languages": st.lists(st.fixed_dictionaries({"name": NAMES}), max_size=2),
    },
)
TRAINING = st.fixed_dictionaries(
    {"bonus": st.integers(-9, 40)}, optional={"ranks": SMALL, "class_skill": st.booleans()}
)
CHARACTERS = st.fixed_dictionaries(
    {"name": NAMES},
    optional={
        "level": SMALL,
        "abilities": st.dictionaries(st.sampled_from(list(ABILITIES)), SMALL),
        "skills": st.dictionaries(SKILLS, TRAINING, max_size=4),
        "languages": st.lists(st.sampled_from(["Elven", "no"]), max_size=2),
    },
)


@given(CHALLENGES)
def test_any_challenge_goes_to_yaml_and_back(data):
    challenge = sc.load_challenge(data)
    copy = read_challenge(sc.to_yaml(challenge).encode(), "c.yaml")
    assert json.dumps(copy.to_data()) == json.dumps(challenge.to_data())


@given(st.lists(CHARACTERS, min_size=1, max_size=3, unique_by=lambda c: c["name"].strip().lower()))
def test_any_party_goes_to_yaml_and_back(characters):
    party = sc.load_party({"name": "P", "characters": characters})
    assert read_party(sc.to_yaml(party).encode(), "p.yaml") == party


@pytest.mark.parametrize("parser", fuzz.parsers())
def test_mangled_input_gives_a_result_or_a_clear_error(parser):
    rounds = 60 if parser == "yaml" else 250
    assert len(set(fuzz.fuzz(parser, 0, range(rounds)))) > rounds / 2


@pytest.mark.parametrize(
    ("kind", "files"),
    [("challenge", FOLDER.glob("*.yaml")), ("party", (ROOT / "tests/cases").glob("*.party.yaml"))],
)
def test_the_published_schema_takes_every_sample_and_catches_a_misspelt_key(kind, files):
    schema = json.loads((ROOT / "docs" / "schemas" / f"{kind}.json").read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in files:
        data = json.loads(json.dumps(read_yaml(path.read_text(encoding="utf-8"), path.name)))
        assert validator.is_valid(data), path.name
    assert not validator.is_valid(data | {"nmae": "x"})

    def keys(schema):
        listed = (each.get("anyOf", [each])[0] for each in schema["definitions"].values())
        return {key for each in listed for key in each.get("properties", ())}

    stale = f"Run: sc-widgets schema {kind} > docs/schemas/{kind}.json"
    assert keys(schema) == keys(json.loads(json_schema(kind))), stale
