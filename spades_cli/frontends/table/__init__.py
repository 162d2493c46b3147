"""This front end is the full-screen table, drawn with Textual."""
