"""What differs between two sets of vectors, two texts, or several periods?"""
