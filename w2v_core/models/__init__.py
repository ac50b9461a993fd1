"""The models, and how each is trained. Read w2v_core/sgns.py first.

train.py                   the way in: `train`, the list of models, recommended settings
word2vec.py, fasttext.py   settings, and the input layer that makes the hidden vector
objectives/                what the hidden vector is scored against, and the loss
step.py, sgd.py            one update, and the loop that takes one for each example
start.py                   beginning at given vectors, or continuing a model
replay.py                  any single step of a finished run, again
glove.py, svd.py           the count-based models, which share count_based.py
fast/                      the same updates in batches, on threads; a learner can skip it
monitor.py                 losses, frames, progress and divergence
cost.py                    estimates of time and memory
"""
