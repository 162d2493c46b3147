"""What is kept between runs: the SQLite log, what is folded from it, and settings."""
