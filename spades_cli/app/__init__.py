"""This package has the screens, and the driver that runs them for any front end."""
