"""A real JupyterLab on this machine, with its own settings and a browser tab on one notebook."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

SETTINGS = {
    # Keeps every cell in the page, so that labs which are out of sight can be compared.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def server(folder, **variables):
    """Serve the folder on a free port, and give a function from a notebook's name to its URL."""
    with TemporaryDirectory() as home:
        for name, values in SETTINGS.items():
            path = Path(home, "settings", "@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values))
        environment = (
            os.environ
            | variables
            | {
                "JUPYTER_TOKEN": secrets.token_hex(),
                "JUPYTER_CONFIG_DIR": home,
                "JUPYTER_RUNTIME_DIR": home,
                "JUPYTERLAB_SETTINGS_DIR": f"{home}/settings",
                "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
            }
        )
        options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
        options += ["--LabApp.extension_manager=readonly", "--log-level=ERROR"]
        command = [sys.executable, "-m", "jupyterlab", *options]
        with subprocess.Popen(command, cwd=folder, env=environment) as process:
            try:
                while not list(Path(home).glob("jpserver-*-open.html")):
                    assert process.poll() is None, "JupyterLab did not start"
                    time.sleep(0.2)
                info = json.loads(next(Path(home).glob("jpserver-*.json")).read_text())
                yield lambda name: f"{info['url']}lab/tree/{name}?reset&token={info['token']}"
            finally:
                process.terminate()


@contextmanager
def opened(browser, url):
    with browser.new_context(viewport={"width": 1300, "height": 1000}) as context:
        context.set_default_timeout(300_000)
        tab = context.new_page()
        tab.goto(url)
        tab.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        yield tab
        tab.evaluate(
            "jupyterapp.serviceManager.sessions.stopIfNeeded("
            "jupyterapp.shell.currentWidget.context.path)"
        )


def command(tab, name, arguments=None):
    tab.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
        [name, arguments or {}],
    )


@contextmanager
def after_run_all(browser, url):
    with opened(browser, url) as tab:
        command(tab, "notebook:run-all-cells")
        yield tab
