"""Fixtures for tests that drive the built program: $ROWAN, or the release build."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from environments import LONG
from jupyter_servers import jupyter_lab
from live import Notebook, new_page
from playwright.sync_api import sync_playwright
from postgresql_server import running_server
from support import ROOT, TIMEOUT, Kernel, run


@pytest.fixture(scope="session")
def rowan_path():
    path = Path(os.environ.get("ROWAN", ROOT / ".build/release/rowan")).resolve()
    assert path.is_file(), f"{path} is missing: run `make build`, or set ROWAN"
    return path


@pytest.fixture
def rowan(rowan_path, tmp_path):
    """`rowan("-e", code, status=0, input=text)` runs the program in tmp_path."""

    def call(*arguments, cwd=tmp_path, **options):
        return run(rowan_path, *arguments, cwd=cwd, **options)

    return call


@pytest.fixture
def notebooks(tmp_path):
    """A scratch copy of notebooks/."""
    return shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")


@pytest.fixture(scope="session")
def wheel(rowan_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    run(*command, env={**os.environ, "ROWAN_PREBUILT": str(rowan_path)}, timeout=LONG)
    (built,) = folder.glob("rowan_kernel-*.whl")
    return built


@pytest.fixture(scope="session")
def jupyter_env(rowan_path, tmp_path_factory):
    """Points this process and its children at a scratch Jupyter that has the kernel installed."""
    prefix = tmp_path_factory.mktemp("jupyter")
    run(rowan_path, "install", "--prefix", prefix)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(prefix / "share/jupyter"))
        for name in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(prefix / name.lower()))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield dict(os.environ)


@pytest.fixture
def start_kernel(jupyter_env, tmp_path):
    """Starts kernels in tmp_path, with any options of `support.Kernel`, and stops them after."""
    kernels = []

    def start(cwd=tmp_path, **options):
        kernels.append(Kernel(cwd, **options))
        return kernels[-1]

    yield start
    for started in kernels:
        started.stop()


@pytest.fixture
def kernel(start_kernel):
    return start_kernel()


@pytest.fixture(scope="session")
def postgresql():
    with running_server() as server:
        yield server


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "the browser tests need Chromium on PATH"
    # Scroll bars take room from a table, as they do for a reader.
    options = {"executable_path": program, "ignore_default_args": ["--hide-scrollbars"]}
    with playwright.chromium.launch(**options) as launched:
        yield launched


@pytest.fixture
def firefox(playwright, tmp_path):
    """The system's own Firefox, driven through WebDriver BiDi. It downloads to tmp_path."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "the browser tests need Firefox on PATH"
    options = {"channel": "moz-firefox", "executable_path": program, "downloads_path": tmp_path}
    with playwright.firefox.launch(**options) as launched:
        yield launched


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(TIMEOUT * 1000)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="session")
def lab(jupyter_env, tmp_path_factory):
    """JupyterLab on loopback, serving `lab.root`, which starts as a copy of notebooks/."""
    root = shutil.copytree(ROOT / "notebooks", tmp_path_factory.mktemp("lab") / "notebooks")
    with jupyter_lab(root, jupyter_env) as server:
        yield server


@pytest.fixture(scope="module")
def shared_notebook(browser, lab):
    with new_page(browser) as page:
        yield Notebook(page, lab)


@pytest.fixture
def notebook(shared_notebook):
    """A notebook in JupyterLab. A file's tests share it, because it is slow to open."""
    yield shared_notebook
    errors, shared_notebook.page.errors = shared_notebook.page.errors, []
    assert not errors
