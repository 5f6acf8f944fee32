"""The stage: artifacts, the protocol that changes them, and the jobs that build them."""
