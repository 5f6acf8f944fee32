"""What runs in a worker process. It imports little, as every upload waits for one to start."""
