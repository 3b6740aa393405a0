"""The coach: hints, the tutor's objections and reviews. It judges by what a seat could see.

Start with `weighing`, which has Expert value every play of a decision. `mistakes` grades a play
against the best one, and `facts` finds why it is worse, which `reasons` puts into words. `advice`
and `answers` use these during a game, and `review` and `summary` afterwards. `rollouts` gives a
second opinion. `grades`, `habits`, `for_points`, `daily_scale` and `decisions` load no numpy.
"""
