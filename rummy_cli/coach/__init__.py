"""The coach: hints, the tutor's objections and reviews. It judges by what a seat could see.

Start with `coach`, the one value that knows whom each seat of a game faces and what it plays for.
`weighing` values every play of a decision against those opponents, and `mistakes` grades one
against the best. `reasons` says why it is worse. `advice` and `answers` use these during a game,
and `review` and `summary` afterwards. `rollouts` gives a second opinion. `compare` sets bots beside
a recording, and `decision_rows` is the form in which programs are given decisions.

`coach`, `reading`, `grades`, `habits`, `told`, `daily_scale` and `decisions` load no numpy.
"""
