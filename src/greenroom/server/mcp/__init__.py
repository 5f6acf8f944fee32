"""Rooms and the stage as MCP tools. Only `adapter` imports the SDK, and nothing loads at launch."""
