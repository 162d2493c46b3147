"""The front ends paint frames, and send back words. They know nothing of Spades."""
