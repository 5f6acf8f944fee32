"""What artifacts collect: a data model, real tables for it, and one API over them."""
