"""Each sample from start to finish, with the library's party and each sum worked from the rules."""

import pytest

from tests.helpers import do
from tests.rules.handbook.contests.scenes import (
    acting,
    board,
    by_hand,
    labels,
    points,
    prompt,
    tags,
)


def each(game, label, *dice):
    for die in dice:
        do(game, label, die)


def ended(game):
    return game.outcome, points(game), game.view().ending.xp


@pytest.mark.rule("CON-06", "CON-07")
def test_archery():
    game = by_hand("archery")  # Ash +7, Briar +9, Sele +9 and Gisbert +8, against DC 12.
    each(game, "Shoot", 5, 7, 11, 3)  # 12 is white, 16 blue, 20 red, and 11 a miss.
    assert points(game) == (1, 3, 5, 0)
    do(game, "Shoot", 20, 5)  # Gold, and 1 more for the confirmed critical.
    each(game, "Shoot", 14, 15, 1)  # 23 is still red; 24 is gold.
    assert points(game) == (11, 8, 14, 0)
    do(game, "Call a foul", who="Warden Sele")
    assert points(game) == (14, 11, 14, 3)
    each(game, "Shoot", *[9] * 16)  # Four more cycles of blue all round.
    assert points(game) == (26, 23, 26, 15)
    each(game, "Shoot", 17, 14)  # Only the tied leaders shoot again.
    assert ended(game) == ("won", (35, 23, 31, 15), 2400)


@pytest.mark.rule("BAD-01", "BAD-02")
def test_badminton():
    game = by_hand("badminton")  # Ash +10 and Briar +12; Lucan and Lisette +11. All is DC 18.
    do(game, "Serve", 10, 1)  # 20, into Lucan's zone.
    do(game, "Lucan blocks", 10)  # 21 exceeds it.
    do(game, "Set for Lisette", 7)
    do(game, "Strike at Briar", 9)  # 9 + 11 + 2 for the set.
    do(game, "Briar blocks", 11)  # 23.
    do(game, "Strike at Lucan", 6)
    do(game, "Lucan blocks", 9, 7)  # He pushes for a second reaction, but 18 only equals 18.
    assert (points(game), prompt(game)) == ((1, 0), "Ash to serve")
    do(game, "Serve", 7)  # A fault.
    assert (points(game), prompt(game)) == ((1, 1), "Lucan to serve")
    do(game, "Serve", 7, 2)
    do(game, "Briar blocks", 7)
    do(game, "Pass to Ash", 6)
    do(game, "Catch", 8)
    do(game, "Strike at Lisette", 15)
    do(game, "Lisette blocks", 14)  # 25 against 25.
    assert (points(game), prompt(game)) == ((2, 1), "Briar to serve")
    for _ in range(19 + 21 + 21):  # She serves out the match.
        do(game, "Serve", 19, 1)
        do(game, "Lucan blocks", 19)
    assert ended(game) == ("won", (21, 0), 4800)


@pytest.mark.rule("BASE-01", "BASE-02", "BASE-03")
def test_baseball():
    game = by_hand("baseball")  # Orla pitches at +8 to Ash +6, Briar +8, Cole +6 and Dara +5.
    do(game, "One pitch", 9)  # 17 is a ball.
    do(game, "One pitch", 12, 13)  # 19 against 20 is a strike.
    do(game, "One pitch", 10, 12, 7)  # 18 equals 18: a hit to center field.
    do(game, "Rival 6 tries the catch", 17, 15, 5)  # 17 + 7 - 6 does not exceed 18. Initiative.
    do(game, "Let them run", 8, 9)  # Ash spends a reaction, and pushes at +2 against 10 and 11.
    assert board(game)["runners"] == ["Ash", "", ""]
    do(game, "One pitch", 10, 10, 8)  # Briar hits a home run.
    assert points(game) == (2, 0)
    three_strikes = (15, 2) * 3
    do(game, "The whole at-bat", *three_strikes)
    do(game, "One pitch", 10, 13, 1)  # Dara hits it back to the mound.
    do(game, "Sergeant Orla tries the catch", 11)
    do(game, "The whole at-bat", *three_strikes)
    assert prompt(game) == "Briar pitches to Sergeant Orla"
    for _ in range(17 * 3):
        do(game, "The whole at-bat", *three_strikes)
    assert ended(game) == ("won", (2, 0), 1600)


@pytest.mark.rule("CAT-01", "CAT-02")
def test_catapult():
    game = by_hand("catapult")  # Cole +4, Brannock +3.
    do(game, "Call a square", 6, 50, 80, 1)  # 10 gives 50%. A hit, on the first cannon.
    do(game, "Call a square", 7, 51)
    do(game, "Call a square", 16, 100, 76, 1)  # 20 cannot miss, and two hits wreck a cannon.
    assert points(game) == (7, 6)
    do(game, "Call a square", 12, 75, 20)  # The heavy catapult takes one of its six.
    for hits_left in reversed(range(2 + 3 + 3 + 4 + 4 + 6)):
        do(game, "Call a square", 16, 1, 99)  # His choice.
        do(game, labels(game)[0])
        if hits_left:
            do(game, "Call a square", 1, 21)
    assert ended(game) == ("won", (7, 0), 1200)


@pytest.mark.rule("CHESS-01", "CHESS-02")
def test_chess():
    game = by_hand("chess")  # Cole +4 has white, against Ilse +3.
    for cole, ilse, table, score, check in (
        (10, 11, [30], (39, 38), False),  # White's +1 wins a pawn: 15 to 14.
        (5, 15, [92], (30, 38), False),  # She takes the queen.
        (10, 11, [], (30, 38), False),  # Now 14 all.
        (15, 5, [96], (30, 38), True),  # With a pawn gone, her king is on 96 to 100.
        (5, 15, [], (30, 38), False),  # She escapes, in place of a capture.
        (15, 5, [97], (30, 38), True),
        (15, 5, [100], (30, 0), True),
    ):
        do(game, "Move", cole)
        do(game, "Move", ilse, *table)
        assert (points(game), board(game)["armies"][1]["in_check"]) == (score, check)
    assert ended(game) == ("won", (30, 0), 2400)


@pytest.mark.rule("COOK-01", "COOK-02", "CON-17")
def test_cooking_competition():
    game = by_hand("cooking-competition")  # Briar and Dara, against Marrow and Pim.
    do(game, "Read the judges", 8)  # Briar's 25 against DC 20 scores 2.
    do(game, "Selection", 3)  # 20 against DC 5 scores 4.
    do(game, "Read the judges", 2)  # Dara's 19 misses, at no cost.
    each(game, "Selection", 3, 9, 12)  # 5, 15 and 20.
    assert points(game) == (7, 7)
    each(game, "Preparation", *[7] * 8)  # 20 and 24 score 3 each; 18 and 15 score 2 each.
    assert points(game) == (19, 15)
    do(game, "Spice it up", 2)  # 15.
    each(game, "Cooking", *[7] * 6)
    do(game, "Spice it up", 1, 14)  # Marrow's mishap costs 4d6.
    each(game, "Cooking", *[7] * 5)
    do(game, "Cooking", 7, 9, 9, 10, 9)  # That makes an hour, and only Pim misses DC 10.
    assert (points(game), tags(game, "Pim")[0]) == ((39, 13), "fatigued")
    each(game, "Presentation", 3, 13, 10)  # 20, 30 and 20.
    do(game, "Presentation", 10, 8)  # 19.
    assert ended(game) == ("won", (43, 6), 2400)


@pytest.mark.rule("CON-04", "CON-08", "CON-09", "CON-10", "CON-14", "CON-15")
def test_football():
    game = by_hand("football")  # Plays are DC 12; an Acrobatics block is DC 18.
    do(game, "Carry", 8)  # Ash's 20.
    do(game, "Rival 2 blocks", 7)  # Another 20 is not enough.
    assert prompt(game) == "Briar has the ball in the away zone"
    do(game, "Set for Ally 1", 3)
    do(game, "Strike", 10)  # 10 + 8 + 2.
    do(game, "Rival 3 blocks", 7)
    assert (points(game), prompt(game)) == ((1, 0), "Reeve Dunn has the ball in the midfield zone")
    do(game, "Pass to Rival 1", 5)  # 14.
    do(game, "Cole blocks", 5)  # 17 beats that, but not the block's own DC.
    do(game, "Catch", 4)
    do(game, "Strike", 12)  # 20.
    do(game, "Dara blocks", 9)  # 21.
    assert prompt(game) == "Cole has the ball in the home zone"
    for _ in range(18):  # Each change of possession ends one of the 20 cycles.
        do(game, "Make no play")
    assert ended(game) == ("won", (1, 0), 2400)


@pytest.mark.rule("HORSE-01", "HORSE-02")
def test_horseshoes():
    game = by_hand("horseshoes")  # Briar is +13 - 4 - 6; Hild is +9 - 6. The peg is AC 14.
    for briar, hild, score in (
        ((11,), (6, 5), (2, 0)),  # A leaner; a miss by 5 that lands 3 inches off.
        ((10, 8), (10, 2), (2, 1)),  # 6 inches; touching.
        ((20, 11), (11,), (5, 1)),  # A ringer beats a leaner.
        ((5,), (5,), (5, 1)),  # Both miss by 6.
    ):
        do(game, "Throw", *briar)
        do(game, "Throw", *hild)
        assert points(game) == score
    each(game, "Throw", *(11, 5) * 8)
    assert ended(game) == ("won", (21, 1), 9600)


@pytest.mark.rule("PIG-01", "PIG-02")
def test_pig_wrestling():
    game = by_hand("pig-wrestling")  # The pig is CMD 20, and escapes at +9.
    do(game, "Find a footing", 4)  # Ash's 20 lifts the -4.
    do(game, "Grapple", 11, 11)  # 11 + 9. The pig's 20 misses CMD 21.
    do(game, "Pin", 15, 12)  # 15 + 9 - 4, but the pig's 21 breaks the pin.
    do(game, "Pin", 15, 3)
    do(game, "Find a footing", 13)  # Big Tam's 15 misses by 5.
    do(game, "Grapple", 15, 2, 2)  # He holds on through the cycle that he spends getting up.
    do(game, "Pin", 15, 2)
    each(game, "Grapple", *[17] * 10)  # Briar's 17 + 6 - 4 never does it.
    do(game, "Grapple", 17, 10)  # Little Tam's 17 + 7 - 4 does, and 19 misses his CMD 20.
    do(game, "Pin", 17, 10)
    assert [run["time"] for run in board(game)["runs"]] == [3, 3, 0, 2]
    assert ended(game) == ("lost", (0, 1), 0)


@pytest.mark.rule("POKER-01", "POKER-02", "POKER-03")
def test_poker():
    # Briar +12, Dara +16, Vey +15 and Rusk +12 ante 2 each, and hold 22, 20, 27 and 15.
    game = by_hand("poker", dice=(10, 4, 12, 3))
    do(game, "Play", 3, 6, 1)  # 15 rolls two dice.
    do(game, "Madame Vey raises")  # 4, as the pot is 8.
    do(game, "Let it stand", 2)  # Her 17 beats 15, so Briar keeps the 1.
    do(game, "Play", 4, 5, 5, 5)  # 20 rolls three, and leaves nothing to raise for.
    do(game, "Play", 2, 6, 2)
    do(game, "Dara raises")  # 6.
    do(game, "Cancel the raise")  # 12.
    do(game, "Play", 2, 3, 3)
    assert (points(game), board(game)["pot"]) == ((18, 12, 2, 18), 30)
    do(game, "Make this the last hand")
    for die in (6, 3, 3, 3) * 4:
        do(game, "Play", 2, die, die)
    # Briar's 22 + 25 beats Vey's 27 + 18.
    assert ended(game) == ("won", (48, 12, 2, 18), 2400)


@pytest.mark.rule("ROPE-01", "ROPE-02")
def test_skip_rope():
    game = by_hand("skip-rope")  # Ash goes first, at +8 against DC 10.
    do(game, "Str trick", 12)  # 15 trebles the next score.
    do(game, "Skip", 7)  # 15 scores 2.
    assert points(game) == (6, 0)
    do(game, "Skip", 1, 1, 4)  # A confirmed fumble: 1 for the backlash, and 1d6.
    assert points(game) == (1, 0)
    do(game, "Skip", 20, 2, 5)  # 28 scores 4, and the confirmed critical 1d6.
    assert points(game) == (10, 0)
    # A team makes 40 checks in a singles event and 20 in a doubles. A 2 scores 1 for anyone.
    each(game, "Skip", *[2] * (2 * 120 - 3))
    assert ended(game) == ("won", (127, 120), 800)


@pytest.mark.rule("TRIV-01", "TRIV-02")
def test_trivia():
    game = by_hand("trivia", dice=(3, 4))  # History, DC 20.
    # Ash and Dara make the DC 10 to aid, so Cole has 2 + 14 + 4. Then local, DC 30.
    do(game, "Cole answers", 10, 7, 9, 2, 4, 6)
    do(game, "Nan Furrow answers alone", 15)  # 29.
    do(game, "Briar steals", 16, 7, 1)  # 30. From here on, a profession at DC 5.
    assert points(game) == (2, 0)
    for questions_left in reversed(range(24)):
        do(game, "Ash answers alone", 10, 7, 1)
        do(game, "Nan Furrow answers alone", 10, *(7, 1) * bool(questions_left))
    assert ended(game) == ("won", (26, 24), 1600)


@pytest.mark.rule("TRIV-02", "TRIV-03")
def test_scaled_trivia():
    game = by_hand("scaled-trivia")
    do(game, "Arcana for 5")
    do(game, "Cole answers alone", 11)  # 25.
    do(game, "History for 4")
    do(game, "Rival 2 answers alone", 8)  # 19.
    do(game, "Cole steals", 6)  # 20.
    do(game, "Local for 3")
    do(game, "Briar answers alone", 1)  # 15, but a natural 1.
    do(game, "Rival 3 steals", 4)
    assert points(game) == (9, 3)
    left = {"Arcana": "1234", "History": "1235", "Local": "1245"}
    for topic, values in (left | {"Nature": "12345", "Religion": "12345"}).items():
        for value in values:  # In turn, the rivals first: 28 to them and 35 to the party.
            do(game, f"{topic} for {value}")
            do(game, f"{acting(game)[0]} answers alone", 20)
    assert ended(game) == ("won", (44, 31), 1600)
