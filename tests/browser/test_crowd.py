"""A small class on a real server, through the load benchmark's websocket clients."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from benchmarks.load import TOUR
from scripts.tab import new_tab

RUN = "/training?corpus=village&epochs=160"


async def student(address, page, together):
    async with new_tab(address) as tab:
        await together.wait()
        await tab.open(f"{page}&corpus=toy")
        await tab.open(RUN)
        await together.wait()
        await tab.press("Train")
        await tab.wait_until(lambda: not tab.has("progress"))  # its timer redraws the page
        await tab.open(RUN)
        assert not tab.has_button("Train")
        charts = [each.plotly_chart.spec for each in tab.elements if each.HasField("plotly_chart")]
        return tab.errors, tuple(charts)


async def lesson(address, pages):
    together = asyncio.Barrier(len(pages))
    async with asyncio.timeout(180):
        return await asyncio.gather(*(student(address, page, together) for page in pages))


def test_a_class_arrives_at_a_cold_server_in_one_moment_and_gets_one_picture(cold_address):
    # On a thread, since Playwright may have an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        seen = thread.submit(asyncio.run, lesson(cold_address, TOUR[::2])).result()
    assert [error for errors, _ in seen for error in errors] == []
    (charts,) = {charts for _, charts in seen}
    assert charts
