"""One self-hosted room where people and their AI agents talk and build on a shared stage."""
