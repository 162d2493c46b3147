"""The arena measures computer players against each other on duplicate deals."""
