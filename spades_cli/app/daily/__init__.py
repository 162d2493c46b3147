"""This package has the screens of the daily deal: playing it, its result, and comparing it."""
