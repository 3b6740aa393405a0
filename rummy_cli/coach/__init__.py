"""The coach: hints, the tutor's objections and reviews. It judges by what a seat could see.

Start with `weighing`, which has Expert value every play of a decision. `mistakes` grades a play
against the best one, and `facts` finds why it is worse. `reasons` explains that, with `sentences`
for the facts and `remarks` for what follows them. `advice` and `answers` use these during a game,
and `review` and `summary` afterwards. `rollouts` gives a second opinion.

`grades`, `habits`, `told`, `for_points`, `daily_scale` and `decisions` load no numpy.
"""
