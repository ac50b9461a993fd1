"""The text inside formatted documents. Each reader runs in the process of files/worker.py.

document.py    what a reader gives, and the marks from which its paragraphs are made
pdf.py         a PDF's lines, with their places on the page
page_layout.py those lines as paragraphs, without running heads and page numbers
office.py      Word and OpenDocument text
web_pages.py   HTML, and what is made of it: EPUB and Markdown
tei.py         TEI and other XML
xml_tree.py    XML parsed with no entity expanded, and its text in order
subtitles.py   SRT and VTT
conllu.py      treebanks
"""
