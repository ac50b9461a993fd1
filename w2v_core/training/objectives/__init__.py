"""What a hidden vector is scored against: negatives, a path down a tree, or every word."""
