"""This package has the activities, for any front end. They take words, and give back data."""
