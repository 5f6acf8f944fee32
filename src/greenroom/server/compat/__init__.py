"""Routes in the shapes that clients of other servers expect, behind the same login."""
