"""Who may have how much of the server: what workspaces hold, and what is left for runs."""

import heapq
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from w2v_app import wording
from w2v_app.jobs.ledger import Ledger
from w2v_app.jobs.limits import MB, Limits
from w2v_app.jobs.memory import Blocks, merged, total
from w2v_app.jobs.presence import Presence
from w2v_app.jobs.task import Task
from w2v_core.errors import InputError, byte_size

if TYPE_CHECKING:
    from w2v_app.jobs.workspace import Workspace

ALWAYS_ALLOWED = MB // 2  # a few pasted sentences get in however full the server is
SMALLER = "Choose smaller settings or less text."


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.workspaces: WeakSet[Workspace] = WeakSet()
        self.held = Ledger()

    def count(self, space: "Workspace") -> None:
        """Enter what a workspace holds, after any change to it."""
        self.held.enter(space.id, _blocks(space))

    def recount(self) -> None:
        self.held = Ledger()
        for space in self.workspaces:
            self.count(space)

    @property
    def spare(self) -> int:
        """Bytes for runs. The cache gives way to them."""
        return max(0, self.limits.room - self.held.total)

    def refusal(self, task: Task[Any], asker: Presence) -> InputError | None:
        """Why this server will not run a task, if it will not, and what would help."""
        if (short := task.reserved - self.spare) > 0:
            own = sum(total(_blocks(each)) for each in self.workspaces if each.presence is asker)
            remedy = SMALLER
            if short <= own:
                remedy = "Remove a file or a run from your workspace, in the sidebar."
            elif task.reserved <= self.limits.room:
                remedy = "Other visitors' work is in the way, so try again later."
            return InputError(
                f"This needs about {byte_size(task.memory, 2)} of memory, which is "
                f"{byte_size(short, 2)} more than the server can spare. {remedy}"
            )
        if 0 < (most := 60 * self.limits.longest_run_minutes) < task.seconds:
            return InputError(
                f"This would take about {wording.duration(task.seconds)}, and the server allows "
                f"a run {wording.duration(most)}. {SMALLER}"
            )
        return None

    def allowance(self, space: "Workspace") -> int:
        """How many more bytes of corpora and vector files a visitor may keep.

        One visitor gets at most half of the room that all have for them.
        """
        everyone = sum(total(each.files.blocks) for each in self.workspaces)
        most = self.limits.file_bytes
        return int(max(ALWAYS_ALLOWED, min(most - everyone, most / 2 - total(space.files.blocks))))

    def make_room(self) -> None:
        """Drop runs, each with a notice, while workspaces hold more than their share.

        A run can be made again and an upload cannot, so files are never dropped. Those who have
        left lose theirs first, and then whoever holds most. No one loses a run that another is
        using, which would free nothing.
        """
        if self.held.total <= self.limits.kept_bytes:
            return
        spaces = list(self.workspaces)
        in_use = set().union(*(space.in_use for space in spaces))
        droppable = [
            [run for run in space.runs if not run.job.active and run.job.key not in in_use]
            for space in spaces
        ]

        def rank(at: int) -> tuple[float, int, int]:
            return -spaces[at].presence.seconds_gone, -total(_blocks(spaces[at])), at

        order = sorted(rank(at) for at, runs in enumerate(droppable) if runs)
        while order and self.held.total > self.limits.kept_bytes:
            *_, at = heapq.heappop(order)
            spaces[at].lose(droppable[at].pop(), "the server was short of memory")
            if droppable[at]:
                heapq.heappush(order, rank(at))


def _blocks(space: "Workspace") -> Blocks:
    return merged([space.files.blocks, space.kept.blocks])
