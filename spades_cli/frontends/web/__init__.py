"""This front end is the table in a browser: a small server, and the page in `static`."""
