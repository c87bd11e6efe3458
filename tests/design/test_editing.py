import json
import random
from contextlib import suppress

import pytest

import sc_widgets as sc
from sc_widgets.core.events import GM
from sc_widgets.core.schema import Model
from sc_widgets.design.editing import layouts
from sc_widgets.design.editing.draft import Draft
from sc_widgets.design.editing.pages import page, page_of
from sc_widgets.design.editing.shapes import keys_of
from sc_widgets.design.editing.starters import KINDS, OWN_CONTESTS, new_data
from sc_widgets.design.knobs import knobs_of
from sc_widgets.files import read_challenge
from sc_widgets.library import catalogue
from sc_widgets.rules import RULE_SETS
from sc_widgets.rules.handbook.contests import GAMES
from sc_widgets.rules.handbook.schema.effects import VERBS

STEPS = 80


def path_of(part):
    return tuple(json.loads(part.path))


def groups(draft, path=()):
    shown = page(draft, path)
    return [*shown.first, *shown.more]


def every_field(draft, path=()):
    for group in groups(draft, path):
        yield from group.fields
        for line in group.lines:
            yield from line.fields
            if line.opens and draft.root.at(path_of(line)).value:
                yield from every_field(draft, path_of(line))


def field(draft, label, path=()):
    lines = (line for group in groups(draft, path) for line in (group, *group.lines))
    return next(each for line in lines for each in line.fields if each.label == label)


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for step, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(item, (*path, step))
    else:
        yield path


@pytest.mark.parametrize("sample", catalogue())
def test_every_sample_goes_through_the_editor_and_back_to_yaml(sample):
    challenge = sc.load_challenge(sample)
    draft = Draft(challenge.to_data())
    fields = [each for each in every_field(draft) if each.edit == "type"]
    stated = set(leaves(draft.data)) - {("rules",)}
    assert stated <= {path_of(each) for each in fields}

    # Blank every single value, and type it in again as the form showed it.
    fixed = {("game",), ("type",)} if challenge.rules == "contest" else set()
    typed = {path_of(each): each.value for each in fields if path_of(each) in stated - fixed}
    for path, value in typed.items():
        if not value:
            continue
        draft.data = draft.root.at(path).written("")
        draft._check = lambda: None
        draft.type(path, value)
    written = sc.to_yaml(Draft(draft.data).challenge)
    assert read_challenge(written.encode(), "again.yaml") == challenge


def test_the_editor_knows_every_kind():
    assert set(KINDS) == set(RULE_SETS)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_and_a_level_make_a_playable_challenge(kind):
    for level in (1, 20):
        assert Draft(new_data(kind, level)).challenge.party_level == level


@pytest.mark.parametrize("kind", KINDS)
def test_whatever_can_be_added_is_drawn_and_can_be_undone(kind):
    draft = Draft(new_data(kind, 5))
    start = draft.data
    for group in (group for group in groups(draft) if group.adder):
        adder = group.adder
        typed = "" if isinstance(adder, str) else (adder.options or ("2",))[-1]
        added = draft.add(path_of(group), typed)
        assert draft.root.at(added).stated is not None
        assert list(every_field(draft))
        draft.undo()
        assert draft.data == start


@pytest.mark.parametrize("verb", VERBS)
def test_every_effect_can_be_added_to_an_obstacle(verb):
    draft = Draft(new_data("chase", 5))
    effects = (*draft.add(("obstacles",)), "effect", "effects")
    added = draft.add(effects, verb)
    assert draft.root.at(added).model is VERBS[verb]
    assert page(draft, added).first
    # These name a counter, an NPC or an obstacle, which the designer has yet to give.
    assert bool(draft.problems) == (verb in ("count", "sway", "separate", "remove"))


@pytest.mark.parametrize(
    ("key", "name"), [*(("game", g) for g in GAMES), *(("type", t) for t in OWN_CONTESTS)]
)
def test_a_contest_can_change_to_any_game(key, name):
    draft = Draft(new_data("contest", 5) | {"points": 11, "goal": "Win."})
    draft.type((key,), name)
    assert (getattr(draft.challenge, key), draft.challenge.goal) == (name, "Win.")
    assert groups(draft)


def test_layouts_name_only_keys_that_exist():
    def every(model):
        return [model, *(each for child in model.__subclasses__() for each in every(child))]

    for kind in KINDS:
        Draft(new_data(kind, 1))
    for name, keys in (*layouts.FIRST.items(), *layouts.INLINE.items()):
        named = {key.partition(".")[0] for key in keys.split()}
        assert any(named <= keys_of(m).keys() for m in every(Model) if m.__name__ == name), name


def test_what_the_tables_give_is_shown_and_follows_the_cr():
    draft = Draft(new_data("general", 6))
    assert (field(draft, "Climb: DC").value, field(draft, "Climb: DC").placeholder) == ("", "23")
    assert field(draft, "Needed").placeholder == "5"
    draft.type(("cr",), "10")
    draft.type(("completion",), "progress")
    assert field(draft, "Climb: DC").placeholder == "29"
    assert field(draft, "Needed").placeholder == "30"
    assert field(Draft(new_data("hit-points", 3)), "Hit points").placeholder == "100"


def test_an_invalid_field_is_marked_where_it_stands_and_the_rest_is_kept():
    draft = Draft(new_data("chase", 5))
    obstacle = draft.add(("obstacles",))
    draft.type((*obstacle, "squares"), "far off")
    draft.type(("primary_skills", "Climb", "dc"), "lots")
    draft.type(("goal",), "Get there first.")
    assert field(draft, "Squares", obstacle).value == "far off"
    assert "not a span" in field(draft, "Squares", obstacle).problem
    assert set(draft.problems) == {(*obstacle, "squares"), ("primary_skills", "Climb", "dc")}
    with pytest.raises(sc.SkillChallengeError, match="Mend"):
        _ = draft.challenge
    draft.type((*obstacle, "squares"), "4-6")
    draft.type(("primary_skills", "Climb", "dc"), "")
    assert (draft.challenge.goal, draft.challenge.obstacles[0].span) == ("Get there first.", (4, 6))


def test_a_clash_stays_marked_on_the_field_that_caused_it():
    draft = Draft(new_data("general", 5))
    draft.add(("languages",))
    draft.type(("qualities", "specific_skills"), True)
    draft.type(("qualities", "decipherable"), True)
    draft.type(("goal",), "Read it.")
    assert list(draft.problems) == [("qualities", "decipherable")]
    assert "exclude each other" in field(draft, "Decipherable", ("qualities",)).problem


def test_skills_are_spelt_renamed_in_place_and_listed_once():
    draft = Draft(new_data("general", 5))
    draft.rename(("primary_skills", "Climb"), "know. arcana")
    assert list(draft.challenge.primary_skills) == ["Knowledge (arcana)", "Perception", "Survival"]
    with pytest.raises(sc.SkillChallengeError, match="already listed"):
        draft.add(("primary_skills",), "survival")


def test_named_rivals_take_the_place_of_a_number_and_start_from_the_generated_one():
    draft = Draft(new_data("chase", 5))
    draft.add(("opposition",))
    (rival,) = draft.challenge.opposition
    assert (rival.name, rival.skills["Climb"].bonus) == ("Rival 1", 11)
    draft.remove(("opposition", 0))
    draft.type(("opposition",), "2")
    assert draft.challenge.opposition == 2


@pytest.mark.parametrize("kind", KINDS)
def test_no_run_of_edits_breaks_the_editor(kind):
    rng = random.Random(kind)
    words = ["", "0", "-3", "7", "99999999999", "yes", "1d6", "Climb", "<b>", "2 hours", "x" * 300]
    draft, path = Draft(new_data(kind, 5)), ()
    for _ in range(STEPS):
        group = rng.choice(groups(draft, path))
        line = rng.choice(group.lines) if group.lines else None
        fields = [*group.fields, *(line.fields if line else ())]
        fields += [group.adder] * (not isinstance(group.adder, str))
        with suppress(sc.SkillChallengeError):
            if line and rng.random() < 0.4:
                if line.opens and rng.random() < 0.7:
                    path = path_of(line)
                else:
                    draft.remove(path_of(line))
            elif fields and rng.random() < 0.8:
                each = rng.choice(fields)
                typed = rng.choice(each.options if each.kind == "choice" else words)
                getattr(draft, each.edit)(path_of(each), typed)
            elif isinstance(group.adder, str) and group.adder:
                path = draft.add(path_of(group))
        if draft.problems and rng.random() < 0.7:
            draft.undo()
        path = page_of(draft, path if rng.random() < 0.9 else ())
        if draft.rules:
            assert knobs_of(draft.rules)
            assert draft.rules.stat_block(GM)
