"""Documents, cut into passages that know their page."""
