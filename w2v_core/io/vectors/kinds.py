"""Files that people bring as vectors but that cannot be opened, and what to do with each."""

import re

from w2v_core.errors import InputError

GIVE_BOTH = "The Embedding Projector's two files open together: put both in one zip."
_PICKLE = (
    "It is a Python pickle, such as gensim's .model or .kv, and opening one can run any code. If "
    "you trust it, export its vectors: import gensim; m = gensim.utils.SaveLoad.load({name!r}); "
    "getattr(m, 'wv', m).save_word2vec_format('vectors.bin', binary=True)"
)
_FASTTEXT = (
    "It is a fastText model. Open the .vec file that was made with it, or export its vectors: "
    "import gensim; v = gensim.models.fasttext.load_facebook_vectors({name!r}); "
    "v.save_word2vec_format('vectors.bin', binary=True)"
)
_OTHER_KINDS = {
    rb"\x80[\x02-\x05]|c(gensim|copy_reg)[\w.]*\n": _PICKLE,
    rb"\xba\x16\x4f\x2f": _FASTTEXT,
    rb"\xff\xfe|\xfe\xff|([^\0]\0){4}|(\0[^\0]){4}": "It is UTF-16 text. Save it as UTF-8.",
    rb"PK\x03\x04": "It holds a .w2v model or another archive. Unpack it, and open that.",
    rb"word\tcount\r?\n": f"It holds words and counts, but no vectors. {GIVE_BOTH}",
    rb"%PDF-\d|\xd0\xcf\x11\xe0": "It is a PDF or Office document, not a file of word vectors.",
    rb"\x93NUMPY": "It is a NumPy array, which has no words. Save words and vectors as text.",
    rb".{4}\0{4}\{\"": "It is a safetensors file. Name the folder with it and tokenizer.json.",
    rb"version https://git-lfs": "It is only a Git LFS pointer. Fetch the file with git lfs pull.",
    rb"\s*<(!DOCTYPE |!doctype |html>\s*<)": "It is a web page. Download the file itself.",
    rb".{257}ustar[ \0]{1,2}[0\0]": "It is a tar archive. Unpack it and open the file inside.",
}


def refuse_other_kinds(head: bytes, name: str) -> None:
    """Refuse a file that its first bytes show to be of another kind."""
    for magic, message in _OTHER_KINDS.items():
        if re.match(magic, head, re.DOTALL):
            raise InputError(message.format(name=name))
