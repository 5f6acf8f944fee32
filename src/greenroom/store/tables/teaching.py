"""The tables of classes."""
