"""The front ends turn the user's input into words, and show what an activity gives back."""
