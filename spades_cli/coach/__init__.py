"""The coach: hints, grades, reviews and ratings, as numbers. `explain` puts them into words."""
