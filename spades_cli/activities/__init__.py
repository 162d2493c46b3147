"""Things to do at the table: play, replay, review, lessons and drills. Words in, scenes out."""
