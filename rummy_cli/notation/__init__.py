"""Cards, moves and house rules as people type them."""
