"""The front ends show frames to the user, and send back what the user types or clicks.

A frame is everything to show at one moment, as plain data, so no front end knows the rules.
"""
