"""Rich renderables, shared by the line mode and the full-screen table."""
