"""Cards, moves and house rules as people type them. Start with `parser`.

plain_text     Evens out the case, spacing and odd characters of any typed text.
spoken         Turns what people say, such as "throw the 3 of spades", into the notation.
parser         Reads cards and moves, with no knowledge of the game in play.
typed_moves    Settles what the words leave open, such as a rank with no suit, from the hand.
house_rules    Reads and writes rules such as `club,target=500`.
marks          Marks the cards in our own sentences, so that a screen can draw them.
"""
