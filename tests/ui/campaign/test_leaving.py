"""A campaign that was left keeps no Qt object alive, for the collector to destroy on some other thread."""

import gc
import threading
import weakref

import shiboken6
from PySide6.QtCore import QEvent, QFileSystemWatcher, QObject
from PySide6.QtWidgets import QApplication

from ls_sheet.ui.launch.collector import collect_on_this_thread


def alive():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return [each for each in gc.get_objects() if isinstance(each, QObject) and shiboken6.isValid(each)]


def test_leaving_a_campaign_destroys_its_objects_without_the_collector(mj):
    mj.select("Garde 1")
    session, before = mj.window.session, alive()
    ours = [
        each for each in before if isinstance(each, QFileSystemWatcher) or ".app." in type(each).__module__
    ]
    assert any(isinstance(each, QFileSystemWatcher) for each in ours)
    session.open_sheets()
    alive()
    assert [each for each in ours if shiboken6.isValid(each)] == []


def test_garbage_is_collected_on_the_windows_thread_only(qapp, qtbot):
    class Cycle:
        def __init__(self):
            self.me = self

    threads = []
    timer = collect_on_this_thread(qapp)
    try:
        weakref.finalize(Cycle(), lambda: threads.append(threading.current_thread()))
        worker = threading.Thread(target=lambda: [Cycle() for _ in range(100_000)])
        worker.start()
        worker.join()
        qtbot.waitUntil(lambda: bool(threads))
    finally:
        timer.stop()
    assert threads == [threading.main_thread()]
