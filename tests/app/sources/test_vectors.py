import gzip
import hashlib
import json
import os
import signal
import sys
import threading
import tomllib
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import huggingface_hub
import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from w2v_app.sources import downloads, vectors
from w2v_app.sources.vectors import available_vectors, open_available, resolve_vectors
from w2v_core.errors import InputError, Stop

CLEAN = Path(__file__).parents[2] / "files" / "vectors" / "clean.txt"
PACKED = gzip.compress(CLEAN.read_bytes())
NAME = "glove-wiki-gigaword-50"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(downloads.CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.paths.append(self.path)
            served.on_request()
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if served.resumes else 0
            served.starts.append(start)
            status, most = served.mishaps.pop(0) if served.mishaps else (served.status, None)
            self.send_response(206 if start and status == 200 else status)
            self.send_header("Content-Length", str(len(PACKED) - start))
            self.end_headers()
            self.wfile.write(served.body[start:][:most])

    served = HTTPServer(("127.0.0.1", 0), Handler)
    served.paths, served.status, served.body = [], 200, PACKED
    served.starts, served.mishaps, served.resumes = [], [], True
    served.on_request = lambda: None
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    threading.Thread(target=served.serve_forever, args=[0.01], daemon=True).start()
    entry = replace(
        downloads.PRETRAINED[NAME], size=len(PACKED), md5=hashlib.md5(PACKED).hexdigest()
    )
    monkeypatch.setitem(downloads.PRETRAINED, NAME, entry)
    monkeypatch.setattr(downloads, "RELEASES", f"http://127.0.0.1:{served.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield served
    served.shutdown()
    served.server_close()


def test_a_set_is_fetched_once_and_then_opens_by_name(server):
    with pytest.raises(InputError, match=f"w2v download {NAME}"):
        resolve_vectors(NAME)
    progress = []
    path = downloads.download(NAME, lambda *counts: progress.append(counts))
    assert downloads.download(NAME) == path
    assert server.paths == [f"/{NAME}/{NAME}.gz"]
    assert progress[-1] == (len(PACKED), len(PACKED))
    assert resolve_vectors(NAME, first=2).vectors.words == ("king", "queen")
    assert len(open_available(NAME).vectors) == 3
    path.write_bytes(b"spoiled")
    assert downloads.download(NAME).read_bytes() == PACKED


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [(200, PACKED[::-1], "checksum"), (404, PACKED, "404"), (200, PACKED[:9], "connection")],
    ids=["altered", "absent", "cut off"],
)
def test_a_failed_download_leaves_nothing(server, cache, status, body, message):
    server.status, server.body = status, body
    with pytest.raises(InputError, match=message):
        downloads.download(NAME)
    assert not list(cache.iterdir())


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_goes_on_where_it_stopped(server, cache, monkeypatch, resumes):
    monkeypatch.setattr(downloads, "CHUNK", 5)
    server.resumes = resumes
    server.mishaps = [(503, 0), (200, 20), (200, 0), (200, 25), (429, 0), (200, 0)]
    assert downloads.download(NAME).read_bytes() == PACKED
    assert server.starts == ([0, 0, 20, 20, 45, 45, 45] if resumes else [0] * 7)
    assert [path.name for path in cache.iterdir()] == [f"{NAME}.gz"]


def test_a_download_is_an_ordinary_file(server, tmp_path):
    (tmp_path / "other").touch()
    assert downloads.download(NAME).stat().st_mode == (tmp_path / "other").stat().st_mode


def test_a_stopped_download_leaves_nothing(server, cache):
    def stop(done, total):
        raise Stop

    with pytest.raises(Stop):
        downloads.download(NAME, stop)
    assert not list(cache.iterdir())


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs Unix signals")
def test_a_hang_up_leaves_nothing(server, cache, python):
    def hang_up():
        drafts.extend(cache.iterdir())
        process.send_signal(signal.SIGHUP)
        process.wait(30)

    script = f"""
import signal
from w2v_app.cli import __main__
from w2v_app.sources import downloads
signal.signal(signal.SIGHUP, signal.SIG_DFL)
downloads.RELEASES = {downloads.RELEASES!r}
__main__.main()
"""
    drafts, server.on_request = [], hang_up
    with python("-c", script, "download", NAME) as process:
        assert process.wait(60) == 130
    assert len(drafts) == 1
    assert not list(cache.iterdir())


def test_the_draft_of_a_killed_download_goes_with_the_next(server, cache):
    cache.mkdir()
    for name in (".w2v-old.part", ".w2v-running.part", "notes.part"):
        (cache / name).touch()
        if "running" not in name:
            os.utime(cache / name, (0, 0))
    downloads.download(NAME)
    assert sorted(os.listdir(cache)) == [".w2v-running.part", f"{NAME}.gz", "notes.part"]


def test_a_visitor_gets_no_more_than_an_upload_may_hold(server, monkeypatch):
    monkeypatch.setattr(vectors, "UPLOADED_VECTORS", replace(vectors.UPLOADED_VECTORS, numbers=100))
    downloads.download(NAME)
    assert len(open_available(NAME).vectors) == 2


def test_a_visitor_can_name_no_path_and_start_no_download(server, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_: server.paths.append("hub"))
    for name in (str(CLEAN), NAME, "hf:owner/model"):
        with pytest.raises(InputError, match="not on this server"):
            open_available(name)
    assert not server.paths


TABLE = np.arange(12.0).reshape(6, 2)
TOKENIZERS = {
    "transformer.wte.weight": {"vocab": ["<s>", "king", "Ġking", "ĠÃ", "ĠcafÃ©", "Ġ"]},
    "embeddings.word_embeddings.weight": {
        "vocab": ["<s>", "##ing", "king", "[unused1]", "café", "##s"],
        "continuing_subword_prefix": "##",
    },
    "model.embed_tokens.weight": {"vocab": ["<s>", "king", "▁king", "▁▁", "▁café", "▁"]},
}


def model_folder(folder, tensor="transformer.wte.weight", dtype="f4", weights="model.safetensors"):
    model = dict(TOKENIZERS[tensor])
    if "▁" in model["vocab"]:
        model["vocab"] = [[token, -1.0] for token in model["vocab"]]
    else:
        model["vocab"] = {token: row for row, token in enumerate(model["vocab"])}
    tokenizer = {"model": model, "added_tokens": [{"content": "<s>", "special": True}]}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file({tensor: TABLE.astype(dtype), "wpe.weight": -TABLE}, folder / weights)
    index = {"weight_map": {tensor: weights, "wpe.weight": "absent.safetensors"}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    return str(folder)


@pytest.mark.parametrize(
    ("tensor", "dtype", "weights"),
    [
        ("transformer.wte.weight", "f4", "model.safetensors"),
        ("embeddings.word_embeddings.weight", "f2", "model.safetensors"),
        ("model.embed_tokens.weight", ml_dtypes.bfloat16, "model-1-of-2.safetensors"),
    ],
)
def test_a_language_models_folder_opens_as_whole_words(tensor, dtype, weights, tmp_path):
    opened = resolve_vectors(model_folder(tmp_path, tensor, dtype, weights))
    assert opened.vectors.words == ("king", "café")
    assert (opened.vectors.matrix == TABLE[[2, 4]]).all()


def weights_of(folder, tensors):
    model_folder(folder)
    save_file(tensors, folder / "model.safetensors")
    return str(folder)


@pytest.mark.parametrize(
    "tensors",
    [
        {"wte.weight": TABLE.astype("u4"), "wte.scales": TABLE, "wte.biases": TABLE},
        {"wte.weight": TABLE.astype("i1"), "wte.weight_scale": TABLE},
        {"wte.weight": TABLE.astype("u1")},
    ],
)
def test_a_quantized_table_is_refused(tensors, tmp_path):
    with pytest.raises(InputError, match="is quantized"):
        resolve_vectors(weights_of(tmp_path, tensors))


@pytest.mark.parametrize(
    "tensors",
    [
        {"lm_head.weight": TABLE},
        {"lm_head.weight": -TABLE, "transformer.wte.weight": TABLE},
        {"embeddings": TABLE.astype("i1")},
    ],
)
def test_the_input_table_is_found_however_it_is_kept(tensors, tmp_path):
    assert (resolve_vectors(weights_of(tmp_path, tensors)).vectors.matrix == TABLE[[2, 4]]).all()


def test_an_untied_output_table_is_not_the_input_table(tmp_path):
    (tmp_path / "config.json").write_text('{"tie_word_embeddings": false}')
    with pytest.raises(InputError, match="no token-embedding table"):
        resolve_vectors(weights_of(tmp_path, {"lm_head.weight": TABLE}))


def test_the_advice_to_install_names_the_extras_own_packages(tmp_path, monkeypatch, repository):
    monkeypatch.setitem(sys.modules, "safetensors", None)
    with pytest.raises(InputError) as caught:
        resolve_vectors(str(tmp_path))
    advised = str(caught.value).partition("pip install ")[2].replace('"', "").split()
    project = tomllib.loads((repository / "pyproject.toml").read_text("utf-8"))["project"]
    needed = project["optional-dependencies"]["hub"]
    assert [name.split(">")[0] for name in advised] == [name.split(">")[0] for name in needed]


def test_a_hub_model_is_fetched_once_and_then_listed(tmp_path, monkeypatch):
    def fetch(repository, file):
        asked.append(repository)
        return tmp_path / file

    asked = []
    model_folder(tmp_path)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
    for _ in range(2):
        assert resolve_vectors("hf:owner/tiny-1.5").vectors.words == ("king", "café")
    assert asked == ["owner/tiny-1.5"] * 2  # the tokenizer and the weights
    assert "hf:owner/tiny-1.5" in available_vectors()
    assert (open_available("hf:owner/tiny-1.5").vectors.matrix == TABLE[[2, 4]]).all()


def test_what_is_not_vectors_is_refused_by_cause(tmp_path):
    for argument, message in [
        (str(tmp_path), "has no tokenizer"),
        (str(tmp_path / "absent"), "There is no file"),
        ("hf:../up", "names no model"),
    ]:
        with pytest.raises(InputError, match=message):
            resolve_vectors(argument)
    model_folder(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(InputError, match="Cannot read"):
        resolve_vectors(str(tmp_path))
