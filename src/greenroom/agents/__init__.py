"""Whatever can take a turn, and what a model agent works with: tools, skills and memory."""
