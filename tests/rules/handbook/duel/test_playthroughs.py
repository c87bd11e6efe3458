"""Each sample from start to finish, with the library's party and every sum worked by hand."""

import pytest

from tests.helpers import do, scripted
from tests.rules.handbook.duel.scenes import board, edges, prompt, scores


def by_hand(sample):
    game = scripted(sample, begin=False)
    do(game, "Play the opposition by hand")
    return game


def stands(game):
    return board(game)["dc"], board(game)["ante"]


@pytest.mark.rule("DUEL-03", "DUEL-27")
def test_law_and_order_in_the_court():
    game = by_hand("law-and-order-in-the-court")
    # Reading the gallery is DC 24: Dara's 4 + 20 does it, and Roy's 13 + 10 does not.
    do(game, "Start in listed order", 4, 13)
    assert board(game, "players")["biases"] == {"emotional appeal": 2, "logic": 2}

    # Cycle 1. Ash seeds at DC 10 + 9 + 2, with 5 + 16.
    do(game, "Seed for emotional appeal", 5)
    do(game, "On with the duel")
    assert edges(game, "Dara")["for emotional appeal"] == 3  # Two come from her sheet.
    do(game, "Logic", 3)  # 3 + 12 + 2 opening + 2 audience.
    do(game, "Keep the roll")
    assert stands(game) == (19, 1)
    do(game, "Polite befuddlement", 8)  # 8 + 10 + 2 against logic.
    assert stands(game) == (20, 2)

    # Cycle 2. 3 + 16 misses, and the edge from her Diplomacy buys 11 + 16.
    do(game, "On with the duel")
    do(game, "Rhetoric", 3)
    do(game, "Reroll", 11)
    assert stands(game) == (27, 3)
    do(game, "Presence", 17)  # 17 + 10 equals the DC.
    assert stands(game) == (27, 4)

    # Cycle 3. 11 + 16 + 2 against presence + 2 audience, and the appeal adds 2 to the ante.
    do(game, "On with the duel")
    do(game, "Emotional appeal", 11)
    assert stands(game) == (31, 6)
    do(game, "Yield the exchange")
    assert scores(game) == (6, 0)
    do(game, "Rhetoric", 12)  # Roy opens at once.
    assert stands(game) == (22, 1)

    # Cycle 4. 12 + 16 + 2 against rhetoric + 2 audience - 2 repetition.
    do(game, "On with the duel")
    do(game, "Emotional appeal", 12)
    assert stands(game) == (30, 3)
    do(game, "Baiting", 20)
    assert stands(game) == (30, 4)

    # Cycle 5. 12 + 16 + 2 against baiting. Then 19 + 10 - 2 against presence misses, at ante 6.
    do(game, "On with the duel")
    do(game, "Presence", 12)
    assert stands(game) == (30, 5)
    do(game, "Credibility challenge", 19)
    assert scores(game) == (12, 0)
    assert (game.outcome, game.view().ending.xp) == ("won", 6400)
    assert "4,000 gp" in game.view().ending.rows[0].text


@pytest.mark.rule("DUEL-26")
def test_the_salt_tax():
    game = by_hand("the-salt-tax")
    # 2 x (6 + (4 + 2 + 4) / 3) against 2 x (5 + (3 + 1 + 3) / 3).
    assert scores(game) == (18, 14)
    # Reading the court is DC 21: Cole's 5 + 16, and Oswin's 11 + 10.
    do(game, "Start in listed order", 5, 11)

    # Cycle 1: Ash, Briar, then Cole, Oswin, Dara and Verrin.
    do(game, "On with the duel")
    do(game, "Logic", 9)  # 9 + 6 + 2 opening.
    assert stands(game) == (17, 1)
    do(game, "Rhetoric", 8)  # 8 + 10.
    do(game, "Emotional appeal", 11)  # 11 + 13 + 2 against rhetoric.
    assert stands(game) == (26, 4)
    do(game, "Credibility challenge", 10)  # 10 + 11 + 2 standing + 2 court misses, at ante 5.
    assert scores(game) == (18, 9)
    do(game, "Presence", 12)  # Verrin opens: 12 + 11.

    # Cycle 2. Cole yields, and opens with 11 + 6 + 2 for wit.
    do(game, "On with the duel")
    do(game, "Yield the exchange")
    assert scores(game) == (17, 10)  # Presence wins back 1.
    do(game, "Wit", 11)
    assert stands(game) == (19, 1)
    do(game, "Logic", 10)  # 10 + 10 - 2 against wit misses, and his Appraise gives an edge.
    do(game, "Reroll", 11)
    assert stands(game) == (19, 2)
    do(game, "Emotional appeal", 11)  # 11 + 13 + 2 against logic - 2 repetition - 2 for her win.
    assert stands(game) == (22, 4)
    do(game, "Baiting", 13)  # 13 + 11 - 2 for her win.
    assert stands(game) == (22, 5)

    # Cycle 3. 16 + 6 + 2 against baiting; 14 + 10; 13 + 13 + 2 against rhetoric - 4.
    do(game, "On with the duel")
    do(game, "Presence", 16)
    do(game, "Rhetoric", 14)
    do(game, "Emotional appeal", 13)
    assert stands(game) == (24, 9)
    do(game, "Baiting", 14)  # 14 + 11 - 2 misses, at ante 10.
    do(game, "Reroll", 1)
    assert (scores(game), game.outcome) == ((17, 0), "won")


@pytest.mark.rule("DUEL-23", "DUEL-25")
def test_the_empty_chair():
    game = by_hand("the-empty-chair")
    assert scores(game) == (7, 6, 6)  # Dara, Hesk, Pell.
    # Reading the hall is DC 20: Dara's 6 + 14, Hesk's 2 + 4 and Pell's 9 + 11.
    do(game, "Start in listed order", 6, 2, 9)

    # Cycle 1. Hesk is left out of the first exchange.
    do(game, "On with the duel")
    do(game, "Take on Pell")
    do(game, "Rhetoric", 8)  # 8 + 12.
    do(game, "Wit (gamble)", 9)  # 9 + 11 + 2 gamble + 2 audience.
    assert stands(game) == (24, 2)

    # Cycle 2. Dara fumbles: 1, then 3 + 12. Pell has lost nothing that he could regain.
    # Her Will save against the jeers is 7 + 7, short of DC 15.
    do(game, "On with the duel")
    do(game, "Rhetoric", 1, 3, 7)
    assert scores(game) == (4, 6, 6)
    assert prompt(game) == "Pell opens against Captain Hesk"
    do(game, "Wit", 15)  # 15 + 11 + 2 gamble + 2 audience - 2 repetition.
    assert stands(game) == (28, 1)

    # Cycle 3. 19 + 11 - 2 against wit - 2 against a favored tactic misses.
    do(game, "On with the duel")
    do(game, "Mockery", 19)
    assert scores(game) == (4, 4, 6)
    do(game, "Rhetoric", 11)  # Pell must turn to Dara: 11 + 11.

    # Cycle 4. 11 + 12 + 2 against rhetoric - 1 for the jeers; then 13 + 11.
    do(game, "On with the duel")
    do(game, "Emotional appeal", 11)
    do(game, "Rhetoric", 13)
    assert stands(game) == (24, 4)

    # Cycle 5. The same again, and Pell's 2 + 11 misses at ante 7.
    do(game, "On with the duel")
    do(game, "Emotional appeal", 11)
    do(game, "Rhetoric", 2)
    do(game, "Keep the roll")
    assert scores(game) == (4, 4, 0)

    # Cycle 6. 11 + 12 - 1, and 11 + 11.
    do(game, "On with the duel")
    do(game, "Rhetoric", 11)
    do(game, "Psychological manipulation", 11)

    # Cycle 7. 11 + 12 - 1, and Hesk's 10 + 11 misses at ante 4.
    do(game, "On with the duel")
    do(game, "Presence", 11)
    do(game, "Mockery", 10)
    assert (scores(game), game.outcome) == ((5, 0, 0), "won")  # Presence wins back 1.
