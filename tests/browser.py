"""Headless Chromium, driven through chromedriver on loopback."""

import base64
import contextlib
import json
import os
import re
import shutil
import subprocess
import urllib.request

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--hide-scrollbars",
]
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id


class Browser:
    def __init__(self, url):
        self.url = url

    def send(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def devtools(self, command, **parameters):
        return self.send("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def open(self, page, scheme="light", width=1280, height=1000):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.devtools("Emulation.setEmulatedMedia", features=features)
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)
        self.send("/url", {"url": page.as_uri()})

    def evaluate(self, expression):
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(found + ".map((node) => node.textContent)")

    def element(self, selector):
        return (
            "/element/"
            + self.send("/element", {"using": "css selector", "value": selector})[ELEMENT]
        )

    def click(self, selector):
        self.send(self.element(selector) + "/click", {})

    def type(self, selector, text):
        self.send(self.element(selector) + "/value", {"text": text})

    def complaints(self):
        """Return what the console has shown: errors, and refusals by the page's policy."""
        return [entry["message"] for entry in self.send("/se/log", {"type": "browser"})]

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot"))


@contextlib.contextmanager
def chromium(scratch):
    flags = [*FLAGS, f"--user-data-dir={scratch}/profile"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # It will not start as root otherwise.
    wanted = {
        "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
        "goog:loggingPrefs": {"browser": "ALL"},
    }
    env = {"PATH": os.environ["PATH"], "HOME": str(scratch)}
    command = ["chromedriver", "--port=0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as driver:
        try:
            started = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            browser = Browser(f"http://127.0.0.1:{next(filter(None, started))[1]}/session")
            browser.url += (
                "/" + browser.send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
            )
            try:
                yield browser
            finally:
                browser.send("", method="DELETE")
        finally:
            driver.terminate()
