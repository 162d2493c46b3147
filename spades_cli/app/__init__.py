"""This package has the program's screens, such as play, replay and settings.

It also has `Driver`, the loop that connects the screens to a terminal or a browser.
"""
