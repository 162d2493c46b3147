"""What there is to do at a table, for any front end: words in, scenes and messages out."""
