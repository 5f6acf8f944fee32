"""Tables, migrations, the event log and files."""
