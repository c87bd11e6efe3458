import sc_widgets as sc
from tests.helpers import scripted
from tests.rules.handbook.duel.scenes import duel, say, twin


def test_the_board_shows_the_exchange_the_dc_the_ante_and_what_to_add():
    game = duel(party=[twin("Ann", bonuses={"wit edges": 2})], rivals=[twin("<i>Bo</i>")])
    say(game, "Rhetoric", 5)
    say(game, "Flattery", 8)
    board = sc.PlayerTable(game).scoreboard
    assert "DC to beat 18 Ante 2 Ann rhetoric 15 <i>Bo</i> flattery 18" in board.text
    assert "Edges: 2 for wit" in board.text
    assert board.text.count("Rhetoric Linguistics +10 +10") == 1
    assert "<i>Bo" not in board.html


def test_the_set_up_forms_work_at_the_table():
    table = sc.PlayTable(scripted("the-salt-tax", begin=False))
    table.turn.tap("Choose the duelists")
    table.turn.tap(table.turn.labels[-2], duelists=["Briar", "Dara"])
    table.turn.tap("Briar's tactics")
    table.turn.tap(table.turn.labels[-2], mockery="Bluff")
    assert "Bluff is given to emotional appeal and mockery" in table.turn.error
    table.turn.tap(table.turn.labels[-2], mockery="Bluff", emotional_appeal="")
    assert "Mockery Bluff +12 +7" in table.scoreboard.text
