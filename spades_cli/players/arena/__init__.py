"""The arena, in which two computer players meet on duplicate deals."""
