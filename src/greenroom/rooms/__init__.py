"""The conversation: inbox, director, rounds, prompts, commands and casts."""
