"""Slow work on a server that many visitors share. Each module imports only from those above it.

task       a description of slow work, and what makes two requests the same
memory     how many bytes objects keep alive
queue      a job, which is one execution of a task, and the order in which jobs start
cache      finished jobs, for whoever asks next
files      the corpora, vectors and questions that a visitor has brought
holdings   all that one visitor keeps: those files, and runs
budget     the server's limits, and the division of its memory
runner     starts the jobs, each in a thread
workspace  what a page calls: one visitor's holdings, with the ways to change them
server     every workspace, and the sweep that expires them
uploads    tasks that read a visitor's files within the budget

One lock, the runner's, guards the queue, the cache, the budget and every workspace.
"""
