"""The built-in providers, a module for each company. Each is an ordinary plug-in."""
