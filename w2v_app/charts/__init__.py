"""Data in, plotly figure out: the charts that several views, or a view and a report, share.

style, grids, arrows       colors and axes, for any chart
labels                     names of points, which the browser keeps apart
bars, plane, word_map      words as bars and as points
player, epochs, timeline   animations, and those of a training run
numbers                    any figure's numbers, as tables
neighbors, comparison      the charts of Explore's and Compare's reports
results                    the figure for each result of the library, for a notebook
associations               WEAT and places on an axis
"""
