"""Cards, tables and turns as styled text, and the console that prints it."""
