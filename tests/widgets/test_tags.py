from sc_widgets.core.view import Seat
from sc_widgets.widgets import buttons, html
from sc_widgets.widgets.tags import grouped_tags


def seats(party, opposition=()):
    sides = {"party": zip("ABC", party, strict=False)}
    sides["opposition"] = zip("XY", opposition, strict=False)
    return [Seat(who, side, "done", 0, tags) for side in sides for who, tags in sides[side]]


def test_what_several_share_is_said_once():
    party = [("rain", "shaken"), ("rain", "shaken", "aid +2"), ("rain", "shaken")]
    assert grouped_tags(seats(party, [("rain", "slowed"), ("rain", "slowed")])) == [
        ("Everyone", ["rain"]),
        ("The party", ["shaken"]),
        ("X, Y", ["slowed"]),
        ("B", ["aid +2"]),
    ]


def test_an_effect_held_twice_is_not_lost():
    found = grouped_tags(seats([("ice -2", "ice -2"), ("ice -2",)]))
    assert found == [("A, B", ["ice -2"]), ("A", ["ice -2"])]


def test_a_seat_has_no_room_for_tags_so_they_are_listed_beneath():
    view = {"seats": seats([("The insult -2",)] * 3), "prompt": "Ready", "ending": None}
    page = html.render(
        "player_turn.html", view=view, token="", who="", seated=False, latest=(), error=""
    )
    assert buttons.read(page)[1] == "A done B done C done Ready Everyone The insult -2"
