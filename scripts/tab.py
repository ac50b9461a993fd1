"""A browser tab with no browser: a websocket client that speaks Streamlit's protocol."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

LONGEST_SECONDS = 120  # for one redraw, before it counts as an error


class Tab:
    """It holds what the page now shows, and reruns fragments on their timers as a browser does."""

    def __init__(self, socket: ClientConnection, tasks: asyncio.TaskGroup) -> None:
        self.elements: list[Element] = []
        self.errors: list[str] = []
        self.first_chart = 0.0  # by time.perf_counter()
        self.ticks: list[float] = []  # the seconds that each timed fragment took
        self._socket, self._tasks = socket, tasks
        self._timers: dict[str, asyncio.Task[None]] = {}
        self._address = ""
        self._fragment_is_next = False
        self._busy = asyncio.Condition()  # held during a redraw, and told of its end

    async def open(self, address: str) -> float:
        """Go to an address such as "/training?seed=1". Returns the seconds until it is drawn."""
        return await self._rerun(address)

    async def press(self, label: str) -> float:
        (button,) = [each.button for each in self.elements if each.button.label == label]
        return await self._rerun(self._address, button=button.id)

    async def wait_until(self, holds: Callable[[], bool]) -> None:
        """Wait for the redraw after which something is true of the page."""
        async with self._busy:
            await self._busy.wait_for(holds)

    def has(self, kind: str) -> bool:
        return any(each.WhichOneof("type") == kind for each in self.elements)

    def has_button(self, label: str) -> bool:
        return any(each.button.label == label for each in self.elements)

    def stop_timers(self) -> None:
        self._timers.clear()  # each ends at its next tick

    async def _rerun(self, address: str, button: str = "") -> float:
        start = time.perf_counter()
        async with self._busy:
            self._address = address
            await self._exchange(button=button)
        return time.perf_counter() - start

    async def _tick(self, fragment: str, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            async with self._busy:
                if self._timers.get(fragment) is not asyncio.current_task():
                    return
                start = time.perf_counter()
                await self._exchange(fragment=fragment)
                self.ticks.append(time.perf_counter() - start)

    async def _exchange(self, button: str = "", fragment: str = "") -> None:
        asked = BackMsg()
        state = asked.rerun_script
        state.page_name, _, state.query_string = self._address.lstrip("/").partition("?")
        state.fragment_id, state.is_auto_rerun = fragment, bool(fragment)
        self._fragment_is_next = bool(fragment)
        if button:
            state.widget_states.widgets.add(id=button, trigger_value=True)
        await self._socket.send(asked.SerializeToString())
        async with asyncio.timeout(LONGEST_SECONDS):
            while not self._take(ForwardMsg.FromString(await self._socket.recv(decode=False))):
                pass
        self._busy.notify_all()

    def _take(self, message: ForwardMsg) -> bool:
        """Act on a message. Returns whether it ends the redraw."""
        kind = message.WhichOneof("type")
        if kind == "new_session" and self._fragment_is_next:
            self._fragment_is_next = False  # a further run is one of the whole page
        elif kind == "new_session":
            self.elements.clear()
            self.stop_timers()
        elif kind == "auto_rerun":
            fragment, seconds = message.auto_rerun.fragment_id, message.auto_rerun.interval
            self._timers[fragment] = self._tasks.create_task(self._tick(fragment, seconds))
        elif kind == "page_not_found":
            self.errors.append(f"{self._address}: no such page")
        elif kind == "delta" and message.delta.HasField("new_element"):
            self._show(message.delta.new_element)
        return (
            kind == "script_finished"
            and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        )

    def _show(self, element: Element) -> None:
        self.elements.append(element)
        if element.HasField("exception") or element.alert.format == Alert.ERROR:
            self.errors.append(f"{self._address}: {element.exception.message}{element.alert.body}")
        if element.HasField("plotly_chart"):
            self.first_chart = self.first_chart or time.perf_counter()


@asynccontextmanager
async def new_tab(server: str) -> AsyncIterator[Tab]:
    """A new visitor on a server that `scripts.browser.server` started."""
    stream = server.replace("http", "ws", 1) + "/_stcore/stream"
    options = {"max_size": None, "proxy": None, "compression": None, "open_timeout": 60}
    async with connect(stream, **options) as socket, asyncio.TaskGroup() as tasks:  # type: ignore[arg-type]
        tab = Tab(socket, tasks)
        try:
            yield tab
        finally:
            tab.stop_timers()
