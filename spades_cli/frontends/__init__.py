"""The ways to sit at a table. Each turns input into words, and shows what comes back."""
