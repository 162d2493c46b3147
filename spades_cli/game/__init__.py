"""The rules of Spades: pure functions over immutable values, standard library only."""
