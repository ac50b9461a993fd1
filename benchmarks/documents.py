"""Time reading a folder of PDFs, beside PDFium's bare text of the same pages.

    python -m benchmarks.documents BOOK.pdf           200 files of 20 pages, cut from the book

The processor time includes that of the process which opens the documents.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil
import pypdfium2 as pdfium

from w2v_core import read_corpus

TARGET_SECONDS = 60


def write_folder(folder: Path, book: Path, files: int, pages: int) -> None:
    whole = pdfium.PdfDocument(book)
    for number in range(files):
        part = pdfium.PdfDocument.new()
        part.import_pages(whole, [(number * pages + at) % len(whole) for at in range(pages)])
        part.save(folder / f"{number}.pdf")


def bare_text(folder: Path) -> None:
    for path in folder.iterdir():
        for page in pdfium.PdfDocument(path):
            page.get_textpage().get_text_range()


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """By the clock, and of the processor."""
    start, spent = time.perf_counter(), sum(psutil.Process().cpu_times()[:4])
    work()
    return time.perf_counter() - start, sum(psutil.Process().cpu_times()[:4]) - spent


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("book", type=Path, help="a PDF of prose")
    parser.add_argument("--files", type=int, default=200)
    parser.add_argument("--pages", type=int, default=20)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        write_folder(folder := Path(name), given.book, given.files, given.pages)
        read, reports = [], []
        peer = seconds(lambda: bare_text(folder))
        ours = seconds(lambda: read.append(read_corpus(folder, on_progress=reports.append)))
    print(f"{given.files} files of {given.pages} pages: {read[0].n_tokens:,} tokens")
    print(f"PDFium's bare text  {peer[0]:6.1f} s by the clock, {peer[1]:6.1f} s of the processor")
    print(f"read_corpus         {ours[0]:6.1f} s by the clock, {ours[1]:6.1f} s of the processor")
    print(f"ratio {ours[1] / peer[1]:.1f}; {len(set(reports)):,} steps of progress")
    print(f"target: under {TARGET_SECONDS} s for 200 files of 20 pages")


if __name__ == "__main__":
    main()
