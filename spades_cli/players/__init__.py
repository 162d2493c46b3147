"""Computer players: a seat's view in, an action out. Also outside programs, and the arena."""
