"""Joins folders with real Syncthing, one instance each, on 127.0.0.1 alone."""

import socket
import subprocess
from xml.etree.ElementTree import Element, ElementTree, SubElement

# Everything that would speak to another host is off.
_OPTIONS = {
    "globalAnnounceEnabled": "false",
    "localAnnounceEnabled": "false",
    "announceLANAddresses": "false",
    "relaysEnabled": "false",
    "natEnabled": "false",
    "stunKeepaliveStartS": "0",
    "crashReportingEnabled": "false",
    "urAccepted": "-1",
    "autoUpgradeIntervalH": "0",
    "startBrowser": "false",
    "reconnectionIntervalS": "5",
}


def _add(parent, **texts):
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


class Instance:
    def __init__(self, home, folder):
        self.home, self.folder, self._process = home, folder, None
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.address = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        self._run("generate", "--no-default-folder", "--skip-port-probing")
        self.id = self._run("serve", "--device-id")

    def _run(self, command, *options):
        words = ["syncthing", command, f"--home={self.home}", *options]
        return subprocess.run(words, check=True, capture_output=True, text=True).stdout.strip()

    def configure(self, everyone):
        root = Element("configuration", version="36")
        watching = {"fsWatcherEnabled": "true", "fsWatcherDelayS": "1", "rescanIntervalS": "5"}
        folder = SubElement(root, "folder", watching, id="players", path=str(self.folder), type="sendreceive")
        _add(folder, maxConflicts="-1")
        SubElement(folder, "minDiskFree", unit="%").text = "0"
        for each in everyone:
            SubElement(folder, "device", id=each.id)
            _add(SubElement(root, "device", id=each.id), address=each.address)
        SubElement(root, "gui", enabled="false")
        _add(SubElement(root, "options"), listenAddress=self.address, **_OPTIONS)
        ElementTree(root).write(self.home / "config.xml", encoding="utf-8")
        (self.folder / ".stfolder").mkdir(parents=True, exist_ok=True)

    def start(self):
        with (self.home / "log").open("a") as log:
            words = ["syncthing", "serve", f"--home={self.home}", "--no-browser", "--no-restart"]
            self._process = subprocess.Popen(words, stdout=log, stderr=log)

    def stop(self):
        if self._process:
            self._process.terminate()
            self._process.wait()
            self._process = None
