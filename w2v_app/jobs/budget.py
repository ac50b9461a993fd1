"""Who may have how much of the server: what workspaces hold, and what is left for runs."""

from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from w2v_app import wording
from w2v_app.jobs.limits import MB, Limits
from w2v_app.jobs.memory import Blocks, merged, total
from w2v_app.jobs.task import Task
from w2v_core.errors import InputError

if TYPE_CHECKING:
    from w2v_app.jobs.workspace import Workspace

ALWAYS_ALLOWED = MB // 2  # a few pasted sentences get in however full the server is


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.workspaces: WeakSet[Workspace] = WeakSet()

    @property
    def held(self) -> Blocks:
        return merged(space.blocks for space in self.workspaces)

    @property
    def spare(self) -> int:
        """Bytes for runs. The cache gives way to them."""
        return max(0, self.limits.room - total(self.held))

    def refusal(self, task: Task[Any]) -> InputError | None:
        """Why this server will not run a task, if it will not."""
        if task.reserved and task.reserved > (spare := self.spare):
            return InputError(
                f"This needs about {megabytes(task.memory)} of memory, and the server can spare "
                f"{megabytes(spare)}."
            )
        if 0 < (most := 60 * self.limits.longest_run_minutes) < task.seconds:
            return InputError(
                f"This would take about {wording.duration(task.seconds)}, and the server allows "
                f"a run {wording.duration(most)}."
            )
        return None

    def allowance(self, space: "Workspace") -> int:
        """How many more bytes of corpora and vector files a visitor may keep.

        One visitor gets at most half of the room that all have for them.
        """
        everyone = sum(total(each.file_blocks) for each in self.workspaces)
        most = self.limits.file_bytes
        return int(max(ALWAYS_ALLOWED, min(most - everyone, most / 2 - total(space.file_blocks))))

    def make_room(self) -> None:
        """Drop runs, each with a notice, while workspaces hold more than their share.

        A run can be made again and an upload cannot, so files are never dropped. Those who have
        left lose theirs first, and then whoever holds most.
        """
        while total(self.held) > self.limits.kept_bytes:
            able = [space for space in self.workspaces if space.spare_runs]
            if not able:
                return
            space = max(able, key=lambda each: (each.seconds_gone, total(each.blocks)))
            space.lose(space.spare_runs[-1], "the server was short of memory")


def megabytes(size: float) -> str:
    """A rough size: "0.5 MB", "240 MB", "1.3 GB"."""
    amount, unit = (size / MB, "MB") if size < 995 * MB else (size / MB / 1000, "GB")
    return f"{float(f'{amount:.2g}'):,g} {unit}"
