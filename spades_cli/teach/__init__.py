"""Teaching: notes on moves, the rulebook, lessons, and the coach."""
