"""What the front ends share: the content of messages as Rich renderables, or as JSON."""
