"""What a model agent can do beyond the room: a folder, a shell and MCP servers."""
