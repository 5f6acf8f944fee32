"""Routes in the shapes that clients of other classroom servers expect, behind the same login."""
