"""Agents that are programs or addresses of their own, each reached through an adapter."""
