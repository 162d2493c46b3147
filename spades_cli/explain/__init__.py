"""All the English about moves, rules and techniques. Nothing is worked out from this text."""
