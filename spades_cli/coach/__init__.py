"""The coach. It finds things out as data (`findings`), and `wording` alone puts them in English."""
