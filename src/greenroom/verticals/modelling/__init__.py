"""What forms and apps share: the rules of a field, and changing fields by words."""
