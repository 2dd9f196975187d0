"""A PEP 517 backend that builds the wheel with Go and the standard library alone.

GOOS and GOARCH choose another platform, as they do for Go.
"""

import base64
import hashlib
import os
import shutil
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CLONE = PROJECT.parent

# The engine is linked statically, so one Linux wheel suits every C library. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux/amd64": ["manylinux2014_x86_64", "musllinux_1_1_x86_64"],
    "linux/arm64": ["manylinux2014_aarch64", "musllinux_1_1_aarch64"],
    "darwin/amd64": ["macosx_12_0_x86_64"],
    "darwin/arm64": ["macosx_12_0_arm64"],
    "windows/amd64": ["win_amd64"],
    "windows/arm64": ["win_arm64"],
}


class UnsupportedOperation(Exception):
    """PEP 517's way to decline a source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the source is the whole clone; build a wheel from it with: pip wheel ./python")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    target = "/".join(_go("env", "GOOS", "GOARCH").split())
    if target not in PLATFORMS:
        raise SystemExit(f"latchkey has no wheel for {target}, only for {', '.join(PLATFORMS)}")
    source = PROJECT / "src"
    paths = sorted([*source.glob("latchkey/*.py"), source / "latchkey/py.typed"])
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    engine = "latchkey/bin/latchkey" + (".exe" if target.startswith("windows") else "")
    files[engine] = _build_engine(project["version"])

    name = f"{project['name']}-{project['version']}"
    files |= _dist_info(f"{name}.dist-info", project, PLATFORMS[target], files)
    wheel_name = f"{name}-py3-none-{'.'.join(PLATFORMS[target])}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system = 3  # Unix, or else the mode is ignored
            entry.external_attr = (0o100755 if path == engine else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel_name


def _go(*arguments: str) -> str:
    if not (CLONE / "go.mod").exists():
        raise SystemExit("the engine is built from the rest of the clone: install from there, with pip 21.3 or later")
    if not shutil.which("go"):
        raise SystemExit("building latchkey takes Go 1.26 or later on the PATH; installing a built wheel does not")
    environment = os.environ | {"CGO_ENABLED": "0"}
    return subprocess.check_output(["go", *arguments], cwd=CLONE, env=environment, text=True)


def _build_engine(version: str) -> bytes:
    flags = f"-s -w -X {_go('list', '-m').strip()}/internal/present/cli.version={version}"
    with tempfile.TemporaryDirectory() as folder:
        engine = Path(folder, "engine")
        _go("build", "-trimpath", "-buildvcs=false", "-ldflags", flags, "-o", str(engine), "./cmd/latchkey")
        return engine.read_bytes()


def _dist_info(folder: str, project: dict[str, str], platforms: list[str], files: dict[str, bytes]) -> dict[str, bytes]:
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {project['name']}",
        f"Version: {project['version']}",
        f"Summary: {project['description']}",
        f"Requires-Python: {project['requires-python']}",
        f"License: {project['license']}",
    ]
    wheel = ["Wheel-Version: 1.0", "Generator: go_wheel", "Root-Is-Purelib: false"]
    info = {
        f"{folder}/LICENSE": (CLONE / "LICENSE").read_bytes(),
        f"{folder}/METADATA": _lines(metadata),
        f"{folder}/WHEEL": _lines(wheel + [f"Tag: py3-none-{platform}" for platform in platforms]),
    }
    record = [f"{path},sha256={_digest(content)},{len(content)}" for path, content in (files | info).items()]
    return info | {f"{folder}/RECORD": _lines([*record, f"{folder}/RECORD,,"])}


def _lines(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
