import csv
import io

import pytest

import sc_widgets as sc
from sc_widgets.files import file_name, to_csv


def test_yaml_is_written_in_the_short_forms_that_people_type():
    challenge = sc.load_challenge(
        {
            "benefit": [{"text": "Gold."}],
            "primary_skills": {"Climb": {"difficulty": "easy"}, "Swim": {"dc": 19}},
            "cr": 3,
            "rules": "general",
            "name": "The wall",
        }
    )
    assert sc.to_yaml(challenge).splitlines() == [
        "name: The wall",
        "rules: general",
        "cr: 3",
        "primary_skills: {Climb: easy, Swim: 19}",
        "benefit: [Gold.]",
    ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "  =1", "\t1", "\uff1d1"])
def test_text_is_never_a_formula_but_numbers_stay_numbers(text):
    written = to_csv([[text, -2, None, "Zoë;=1"]]).decode("utf-8-sig")
    assert next(csv.reader(io.StringIO(written))) == [f"'{text}", "-2", "", "Zoë;=1"]
    assert '"Zoë;=1"' in written


def test_a_file_name_holds_no_path():
    assert file_name("../Zoë's: Tomb?", ".md") == "zoë-s-tomb.md"
