"""People, their tokens and invitations, and the one permission check."""
