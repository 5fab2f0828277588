"""A few whole games of 10-20-30 with a real deck. tens_player.py says how to play many."""

from functools import partial

import pytest

from .tens_player import Player


@pytest.mark.parametrize("seed", [2, 4, 6])
def test_a_real_deck_is_played_to_its_end(visit, seed):
    player = Player(partial(visit, 375, 553, script="", is_watched=False), seed)
    player.play()
    assert player.did["cards"]
