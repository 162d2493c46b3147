"""These modules read and write the formats in which hands and positions are kept and sent."""
