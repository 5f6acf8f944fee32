"""How a model writes a lesson: an outline beside a cast, and then one call for each scene."""
