"""The coach works out hints, grades, reviews and ratings. `explain` puts them into words."""
