"""Regular expressions in modules that every command loads, and few use."""

import re
from functools import cached_property


class LazyPattern:
    """Compiled when it is first needed, since that takes up to a millisecond."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)
