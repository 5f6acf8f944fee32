"""Small apps on real tables."""
