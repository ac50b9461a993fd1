"""A lock for the large libraries that are imported only when they are first needed.

Python locks each module by itself. Two threads that import different parts of SciPy or
scikit-learn can so wait for each other, and one is then handed a module that is half imported.
"""

import threading

IMPORTING = threading.RLock()
