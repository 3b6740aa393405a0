"""Bots in processes of their own, in any language. `docs/protocol.md` has what they are told."""
