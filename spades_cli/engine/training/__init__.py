"""Self-play training of the shipped networks. Needs the `train` extra."""
