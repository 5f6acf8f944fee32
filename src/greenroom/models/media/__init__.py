"""Providers of pictures, video and web search."""
