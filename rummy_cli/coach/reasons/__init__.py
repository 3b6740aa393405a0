"""Why one play is better than another. A reason is data until its last step.

Start with `facts`, the things that can be said, each with the cards that it makes a claim about.
`finding` finds those that favour a play, from the `aftermath` of both. `sentences` words one fact,
and `explaining` puts a reason together, after `differences` has parted the lays from the discard.
"""
