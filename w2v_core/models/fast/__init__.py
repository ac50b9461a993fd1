"""Minibatch SGD: steps like those of sgd.py, thousands at a time and on several threads.

The objectives are the same, so a learner can skip this. Sharing negatives, to turn the steps into
matrix products, is from Ji et al. (2016), Parallelizing Word2Vec in Shared and Distributed Memory.

step.py                                    the batched step; begin here
inputs.py, subwords.py                     its input layers
negative.py, hierarchical.py, softmax.py   its objectives
batches.py, rows.py                        making batches; gathering and adding table rows
planning.py                                the parts put together, and the batch size
engine.py, turns.py                        the workers; how they share the tables
glove.py                                   GloVe's own trainer
lockstep.py                                many runs on tiny texts, each exactly as sgd.py has it
"""
