"""What people really type: everyday words are read, a slip is warned of, and an error names its line."""

import json
import re
import warnings
from dataclasses import replace

import pytest

import solver
from solver import DealError, DealWarning, formats, klondike
from solver.cards import names
from solver.options import Options
from solver.spelling import RANK_WORDS, SUIT_WORDS

from . import samples
from .samples import MIDGAME, OPENING, SAMPLES, TABLE, TENS, deck_line, load, scan, spelled, values, wrapped

pytestmark = pytest.mark.filterwarnings("error")

LINE = deck_line(1)
SEEN = """\
draw: 3
foundations: AS 2D
waste: ?? ?? 4H
stock: unknown
pile 1: KC
pile 2: 9D 8C
pile 3: ?? ?? JS
pile 4: ?? ?? ?? 6H 5C
pile 5: ?? ?? ?? ?? QD
pile 6: ?? ?? ?? ?? TC 9H
pile 7: ?? ?? ?? ?? ?? ?? 3S
"""


@pytest.mark.parametrize(
    "changes",
    [
        {"foundations": "Aces", "waste": "discard", "stock": "deck"},
        {"waste": "discard pile", "unknown": "17 cards"},
        {"pile ": ""},
        {"??": "?"},
        {"??": "xx"},
        {"??": "x"},
        {"??": "X", "pile ": ""},
        {"?? ?? ?? ?? ?? ??": "6 x ??", "?? ?? ?? ??": "??x4", "??": "🂠"},
        {"?? ": "🂠"},
        {"TC": "0c"},
        {"TC 9H": "0C9H"},
        {"pile 1": "TABLEAU:\npile 1"},
        {"pile 1": "\nPiles\npile 1"},
        {"AS 2D": "S: AS  D: 2D"},
        {"AS 2D": "C: - D: 2 H: S: A"},
        {"AS 2D": "Hearts: none, Spades: A♠, ♦=2, C: 0"},
        {"AS 2D": "H-0 C-0 D-2 S-A"},
        {"?? ?? ?? ?? ?? ??": "6 face down", "?? ?? ?? ??": "?? x4", "?? ?? ??": "3x??", "?? ??": "2 hidden"},
    ],
    ids=str,
)
def test_everyday_words(changes):
    text = SEEN
    for old, new in changes.items():
        text = text.replace(old, new)
    assert load(text) == load(SEEN)
    assert len(load(text).stock) == 17


@pytest.mark.parametrize(
    ("foundations", "message"),
    [("H: AS D: 2D", "another suit"), ("AS 2D 0H", "a ten or an empty"), ("AS 2D H0", "'H0' is not a card")],
)
def test_a_doubtful_foundation_is_refused(foundations, message):
    with pytest.raises(DealError, match=message):
        load(SEEN.replace("AS 2D", foundations))


def test_a_zero_is_a_ten_only_before_a_suit():
    assert load(LINE.replace("T", "0")) == load(LINE.replace("T", "0").replace(" ", "")) == OPENING
    with pytest.raises(DealError, match="0 can't be a card's value"):
        load(spelled(values(1)).replace("10", "0", 1))


def test_a_lone_x_may_still_head_a_column_or_name_a_row():
    assert load('"x"\n' + LINE.replace(" ", "\n")) == load(f"x,{LINE}") == OPENING


STOCK = names(OPENING.stock)
FROM_THE_RIGHT = "".join(f"{names(down + up)}\n" for down, up in OPENING.piles[::-1])


@pytest.mark.parametrize(
    "text",
    [
        f"{STOCK}\n{FROM_THE_RIGHT}",
        f"{FROM_THE_RIGHT}\n{STOCK}",
        wrapped(STOCK.split(), 3) + FROM_THE_RIGHT,
        f"Talon: {STOCK}\n{FROM_THE_RIGHT}",
        f"Foundations:\nTableau:\n{FROM_THE_RIGHT}Stock:\n{STOCK}",
        f"stock: {STOCK}\nPiles:\n{FROM_THE_RIGHT}",
    ],
    ids=range(6),
)
@pytest.mark.parametrize("by_line", [False, True])
def test_piles_from_seven_to_one_are_refused_as_such(tmp_path, text, by_line):
    [deal] = scan(tmp_path, text, by_line=by_line)
    assert "run from 7 cards to 1" in deal.error


def test_marked_piles_from_seven_to_one_are_the_same_table_in_a_mirror():
    talon, *piles = samples.as_pysol(OPENING).splitlines()
    assert load("\n".join([talon, *piles[::-1]])) == replace(OPENING, piles=OPENING.piles[::-1])


def test_the_rows_of_a_deal_are_a_deck_on_request():
    cards = iter(LINE.split())
    rows = "".join(" ".join(next(cards) for _ in range(size)) + "\n" for size in range(7, 0, -1))
    assert load(rows + STOCK, format="deck") == OPENING
    with pytest.raises(DealError, match="piles, not a deck"):
        load(f"{STOCK}\n{FROM_THE_RIGHT}", format="deck")


def test_a_short_microsoft_number_is_warned_of_once():
    for read in (solver.load_all, lambda source: solver.solve_many([source], max_states=1)):
        with pytest.warns(DealWarning, match="not the one in the game's log") as caught:
            assert len(list(read("microsoft:500-504"))) == 5
        assert len(caught) == 1
    assert load(f"microsoft:{7**79}").game == "klondike"


def test_a_discard_pile_alone_doesnt_make_it_ten_twenty_thirty():
    position = OPENING.play("draw")
    text = "stock: " + names(position.stock) + "\ndiscard: 5S\n"
    text += "".join(f"pile {n}: {names(down + up)}\n" for n, (down, up) in enumerate(position.piles, 1))
    assert load("draw: 1\n" + text) == load(text, game="klondike") == position


def test_suit_then_rank_in_words():
    suits = {letter: word for word, letter in SUIT_WORDS.items()}
    words = [f"{suits[card.suit]} {RANK_WORDS[card.rank - 1]}".title() for card in map(solver.Card.parse, LINE.split())]
    assert load("\n".join(words)) == load(", ".join(words)) == OPENING


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pile 1: KC", "pile 1: ?? KC", "<text>:5: pile 1 is dealt no face-down card"),
        ("?? ?? JS", "JS 2C | ??", "<text>:7: pile 3 has .* typed top first"),
        ("draw: 3", "Player: Ann\ndraw: 3", "<text>:1: 'Player: Ann' was skipped as a title"),
        ("draw: 3", "variant: choice", "<text>:1: this variant line is ignored for a deal of Klondike"),
    ],
)
def test_a_likely_slip_is_read_with_a_warning(old, new, message):
    with pytest.warns(DealWarning, match=message) as caught:
        assert load(SEEN.replace(old, new)).game == "klondike"
    assert len(caught) == 1


def test_a_tables_first_row_isnt_lost_in_silence():
    with pytest.warns(DealWarning, match=":2: '1 lost it' was skipped as a title"):
        assert load(f"id,deck\n1,lost it\n2,{LINE}") == OPENING


def test_a_table_laid_out_from_the_right_is_no_slip():
    mirrored = replace(OPENING, piles=OPENING.piles[::-1])
    assert load(str(mirrored)) == mirrored


def test_a_source_gives_only_a_few_warnings(tmp_path):
    for name in "abc":
        (tmp_path / name).write_text((SEEN.replace("pile 1: KC", "pile 1: ?? KC") + "\n") * 20)
    with pytest.warns(DealWarning) as caught:
        assert len(list(formats.scan(tmp_path, Options(), by_line=True))) == 60
    assert len(caught) == 10 and "no more warnings" in str(caught[-1].message)


JSON = json.dumps(samples.solvitaire_object(OPENING), indent=1).replace("\n", "\n\n", 1)
WRAPPED = str(OPENING).replace(" JD ", "\nJD ")


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (SEEN, "?? ?? ?? 6H 5C", "5C 6H ?? ?? ??", "pile 4 looks typed top first"),
        (SEEN, "9D 8C", "8C 9D", "pile 2 looks typed top first"),
        (SEEN, "?? QD", "?? KC", "KC is in pile 1 and pile 5$"),
        (SEEN, "?? 3S", "?? AD", "AD is in the foundations and pile 7$"),
        (SEEN, "TC 9H", "TC 7H", "pile 6 has 7H face up on TC"),
        (WRAPPED, "QH", "QX", "'QX' is not a card"),
        (str(TABLE), "9 10 8 9 5", "9 6 8 9 5", "column 3 still holds"),
        (wrapped(LINE.split(), 13), "QH", "QX", "'QX' is not a card"),
        (wrapped(values(1), 13), "3 6 8 3", "3 6 18 3", "18 can't be a card's value"),
        (SAMPLES["pysol"][0], "> 9S", "> 5C", "5C is in pile 1 and pile 5; 9S missing"),
        (SAMPLES["named diagram"][0], "TS", "5C", "5C is in pile 1 and pile 6"),
        (SAMPLES["sigoden"][0], "|T♠", "|5♣", "5C is in pile 1 and pile 6"),
        (SAMPLES["board"][0], "QD", "QX", "'QX' is not a card"),
        (SAMPLES["kpat"][0], "play3", "play9", "no pile 'play9'"),
        (SAMPLES["kpat"][0], '"play3"', "play3", "broken or unsafe XML"),
        (JSON, '"KS"', '"KX"', "'KX' is not a card"),
        (JSON, '"KS"', '"KS",,', "broken JSON"),
        (f"# mine\ndraw: 3\n\n{LINE}", "3\n", "30\n", "draw must be"),
        ("# mine\ndraw: 3\n\nrandom:1", "3\n", "30\n", "draw must be"),
    ],
    ids=lambda text: text[:12],
)
def test_an_error_cites_the_line_at_fault(text, old, new, message):
    line = text.count("\n", 0, text.index(old)) + 1
    with pytest.raises(DealError, match=f"^<text>:{line}: .*{message}"):
        load(text.replace(old, new, 1))


def test_a_pile_that_is_left_out_does_not_pass_for_part_of_the_stock():
    with pytest.raises(DealError, match="no pile 2 line: write `pile 2: -`"):
        load(SEEN.replace("pile 2: 9D 8C\n", ""))


def test_a_table_with_no_columns_is_told_of_columns():
    for rule in ("game: 10-20-30", "variant: choice"):
        with pytest.raises(DealError, match="write `column 1: -`"):
            load(f"{rule}\nstock: unknown\ndiscards: -")


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("draw: 3\nfree_cells: no\nwrap: no", 2),
        ("Spaces filled by kings: yes", 1),
        ("decks = 2", 1),
        ("thoughtful,true", 1),
        ("draw: 3\nmoving: whole runs", 2),
        ("draw: 3\n\nmoving: whole runs\npasses: 3", 3),
    ],
)
def test_a_rule_that_we_dont_know_is_refused(above, line):
    for deal in ("random:1", LINE, str(OPENING)):
        with pytest.raises(DealError, match=f"^<text>:{line}: .* looks like a rule"):
            load(f"{above}\n{deal}")


def test_a_misspelt_rule_further_down_spoils_the_deals_below_it(tmp_path):
    deals = scan(tmp_path, "\n".join([LINE, "note: hard", LINE, "drw: 3", LINE, LINE]))
    assert [bool(deal.error) for deal in deals] == [False, True, False, True, True, True]


def test_a_title_that_names_another_game_or_variant():
    for title in ("My 10-20-30 deal", "FreeCell"):
        with pytest.raises(DealError, match="a title sets no rules"):
            load(f"{title}\n{LINE}")
    assert load(f"My 10-20-30 deal\n{LINE}", game="10-20-30") == load(f"My 10-20-30 deal\n{spelled(values(1))}") == TENS
    with pytest.raises(DealError, match="`variant: NAME`, or the option variant"):
        load(f"Choice variant\n{spelled(values(1))}")


def test_a_variant_doesnt_turn_klondike_into_the_other_game():
    position = load("random:1", draw=3)
    for deal in (position, position.to_dict(), f"draw: 3\n{LINE}", "https://greenfelt.net/klondike3?game=815"):
        assert load(deal, variant="choice").rules == klondike.Rules(3)
    assert load(OPENING, variant="choice") == load(OPENING, format="contest") == OPENING
    with pytest.warns(DealWarning, match="variant is ignored"):
        assert solver.solve(position, variant="choice").game == "klondike"
    choice = load(TENS, variant="choice")
    assert load(position, game="10-20-30", variant="choice") == load(LINE, variant="choice") == choice
    assert solver.is_forced(position, variant="choice") == solver.is_forced(choice)


def test_a_rule_that_doesnt_reach_its_deal_is_named():
    with pytest.warns(DealWarning, match=":1: this draw line is ignored for a deal of 10-20-30"):
        assert load(f"draw: 3\n{spelled(values(1))}") == TENS
    with pytest.warns(DealWarning, match=":1: this draw line is ignored for a deal below it that says otherwise"):
        assert load("draw: 3\n" + SAMPLES["kpat"][0]) == MIDGAME
    with pytest.warns(DealWarning, match="the key 'author' was skipped"):
        assert load(json.dumps(samples.solvitaire_object(OPENING) | {"author": "me"})) == OPENING
    with pytest.raises(DealError, match='has no "drawcount"'):
        load(json.dumps(samples.solvitaire_object(OPENING) | {"drawCount": 3}))


@pytest.mark.parametrize("position", [load(MIDGAME, draw=3, passes=2), load(SEEN), TABLE, load(TENS, variant="choice")])
def test_a_position_as_json_or_a_mapping_keeps_its_rules(position):
    assert load(position.to_dict()) == load(formats.write(position, "json"), format="json") == position
    with warnings.catch_warnings(action="ignore"):
        assert load("vegas: yes\n" + formats.write(position, "json")) == position


def test_options_and_header_lines_reach_json():
    data = load(MIDGAME, draw=3, passes=2).to_dict()
    assert load(data, draw=1).rules == load(json.dumps(data), draw=1).rules == klondike.Rules(1, 2)
    del data["rules"]["draw"]
    assert load("draw: 2\n" + json.dumps(data)).rules == klondike.Rules(2, 2)
    with pytest.raises(DealError, match="no key 'kings_only'"):
        load(data | {"rules": {"kings_only": False}})


def filled(text, rows):
    rows = iter(rows)
    return re.sub(r"(?m)(?<=[:|] )\.\.\.$", lambda _: next(rows), text)


def test_the_template_of_klondike_reads_once_it_is_filled_in():
    rules = klondike.Rules(3, 3)
    text = solver.template(draw=rules.draw, passes=rules.passes)
    seen = replace(samples.hidden(OPENING), stock=[solver.UNSEEN] * 24, rules=rules)
    assert load(filled(text, (str(pile.top) for pile in OPENING.piles))) == seen
    with pytest.raises(DealError, match=rf":{text.splitlines().index('pile 1: | ...') + 1}: '\.\.\.' is not a card"):
        load(text)


@pytest.mark.parametrize("variant", ["shuffle", "choice"])
def test_the_template_of_ten_twenty_thirty_reads_once_it_is_filled_in(variant):
    table = samples.tens_played(1, 10, variant, stock_known=False)
    text = solver.template(variant=variant)
    assert load(filled(text, map(spelled, table.columns))) == table
    with pytest.raises(DealError):
        load(text)
