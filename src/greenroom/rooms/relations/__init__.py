"""How the agents of a cast regard one another, and how talk changes that."""
