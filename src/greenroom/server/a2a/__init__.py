"""Serves a room's agents over A2A. Only `published` may be imported at start-up."""
