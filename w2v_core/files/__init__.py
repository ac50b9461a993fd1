"""Bytes in and out, whatever they hold. io/ has the formats.

streams.py      open one path or Upload, and unpack it: .gz, .bz2, .xz, .zip
folders.py      find all the files in folders and archives, within the limits
decoding.py     detect an encoding, and refuse what is not text
destination.py  write atomically, and replace only an earlier result
"""
