"""The rules of Rummy, with no knowledge of files, the terminal or any bot. Seats count from 0.

Start with `table` (what everybody sees), `view` (the table and one hand) and `round` (every view
and the stock). A move enters at `Round.play`, is checked by `legality.judge`, and is made by
`Table.apply`. `game` strings rounds together, and `game_loop` deals them and asks the bots.

bitset, card, moves    Cards as bits, cards as the API shows them, and the five moves.
rules, scoring         The house rules; who wins a round or a game, and by how much.
melds                  What a meld is.
meld_solver, laying    The best melds and lay-offs of a hand, and the moves that lay them.
stock, rng             The face-down cards, and the seeded generator that shuffles them.
hidden_cards           What the public moves prove about the unseen cards.
sampling               Random deals of the unseen cards, for bots that search.
set_position           A view built from a description, for `rummy hint --hand`.
players                A seat's name, and what plays it.

Throughout, the "mover" is the seat whose turn it is, to "lay" is to meld or to lay off, and the
"pile" is the discard pile.
"""
