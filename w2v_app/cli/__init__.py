"""`w2v`: program.py lists the commands, which share flags.py, inputs.py and output.py."""
