"""Whether WeasyPrint can find Pango, and how to install it if not."""

import contextlib
import importlib
import io
import shutil
import sys

from rulewright.support.problems import Problem, RulewrightError

_BY_PACKAGE_MANAGER = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "apk": "apk add pango harfbuzz-subset",
    "zypper": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
}


class PangoMissingError(RulewrightError):
    """A build can go on without its PDFs."""


def require_pango() -> None:
    try:
        # WeasyPrint prints advice of its own before it raises.
        with contextlib.redirect_stdout(io.StringIO()):
            importlib.import_module("weasyprint")
    except OSError:
        message = "PDFs need the Pango library, which can't be found on this computer"
        raise PangoMissingError(Problem(None, message, how_to_install())) from None


def how_to_install() -> str:
    if sys.platform == "darwin":
        return (
            "Install it with Homebrew: brew install pango\n"
            'If it is installed, run: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"'
        )
    if sys.platform == "win32":
        return (
            "Install MSYS2 (msys2.org) in its usual folder, and in its UCRT64 shell run: "
            "pacman -S mingw-w64-ucrt-x86_64-pango"
        )
    for manager, command in _BY_PACKAGE_MANAGER.items():
        if shutil.which(manager):
            return f"Install it with: {command}"
    return 'Install the package "pango" with this system\'s package manager.'
