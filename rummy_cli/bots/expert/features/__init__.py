"""The inputs of the networks. Each feature is named and explained on the line that writes it.

Start with `rows`, which has the ways to write a feature. `cards` writes the belief network's input,
`play` the play network's, and `position` the critic's. They share `hand`, `next_stock` and
`context`, which also has the score network's. `layout` lists them all. The weights depend on the
features' order.
"""
