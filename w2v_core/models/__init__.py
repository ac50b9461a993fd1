"""The models, and how each is trained. `train.py` is the way in.

Read w2v_core/sgns.py first. The same algorithm is here in parts that can be exchanged:

    word2vec.py, fasttext.py   the input layer: what makes the hidden vector
    objectives/                what the hidden vector is scored against, and the loss
    step.py, sgd.py            one update, and the loop that takes one for each example
    fast/                      the same updates in batches, on threads; a learner can skip it

glove.py and svd.py start from a matrix of counts instead.
"""
