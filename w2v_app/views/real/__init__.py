"""The This vs real page: what changes between the toy and word vectors at full scale."""
