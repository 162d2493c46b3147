"""The full-screen table. Textual is imported only from here."""
