"""The same updates as sgd.py takes, thousands at a time and on several threads.

Nothing here changes what a model learns, so a learner can skip it. To read it, begin with step.py.
The idea of sharing negatives to turn the steps into matrix products is from Ji et al. (2016),
Parallelizing Word2Vec in Shared and Distributed Memory.
"""
