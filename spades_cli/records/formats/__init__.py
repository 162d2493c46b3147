"""The formats that hands are read from and written in, one module for each."""
