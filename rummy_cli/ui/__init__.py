"""Everything that the user sees and types. It asks the engine what is legal."""
