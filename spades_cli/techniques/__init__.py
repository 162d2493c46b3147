"""The playbook: named ideas that a person can learn, each a small function of a seat's view."""
