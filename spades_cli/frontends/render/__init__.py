"""This package turns the content of messages into Rich's renderables, for every front end."""
