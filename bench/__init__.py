"""Benchmarks of the running product. docs/performance.md gives each one's method."""
