"""Durable jobs, and the lock that lets one process run them for a data folder."""
