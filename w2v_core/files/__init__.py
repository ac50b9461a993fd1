"""Bytes in and out, whatever they hold. io/ has the formats.

streams.py      open one path or Upload, and unpack it: .gz, .bz2, .xz, .zip
kinds.py        which endings are read, and as what
found.py        one file, wherever it lies
archives.py     the files inside a zip or a tar
folders.py      find all the files in folders and archives, within the limits
worker.py       open a document in another process, within limits on memory and time
decoding.py     detect an encoding, and refuse what is not text
arrays.py       read an array of numbers, or map it
destination.py  write atomically, and replace only an earlier result
"""
