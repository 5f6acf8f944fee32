"""What an interactive scene holds: a generated page, or a built-in widget."""
