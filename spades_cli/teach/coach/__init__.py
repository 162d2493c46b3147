"""The coach: hints, grades and reasons, from the search that the expert plays by."""
