"""Agents on other machines: the worker that runs them there, and the hub that it dials."""
