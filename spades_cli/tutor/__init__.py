"""Teaching the game: notes on moves, the state of a hand in words, the rulebook and lessons."""
