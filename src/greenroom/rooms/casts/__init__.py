"""Ways to come by a cast, and to take one away as a file."""
