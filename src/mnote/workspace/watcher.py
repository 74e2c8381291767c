"""Notices what other programs do to the folder: live, and by one scan for the time it was off."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from mnote import limits
from mnote.access.scope import is_within
from mnote.errors import MNoteError
from mnote.workspace import disk
from mnote.workspace.catalog import Sighting, Sightings, is_catalogued
from mnote.workspace.disk import NEW_FOLDER
from mnote.workspace.feed import FILES, FileEvent, News, SettingsChanged, as_notice
from mnote.workspace.notifications import Burst, bursts
from mnote.workspace.paths import is_spellable, join
from mnote.workspace.sighting import sight, still_true
from mnote.workspace.writer import Writer

_SURVEY_BATCH = 200
_REWATCH_SECONDS = 0.5
log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, writer: Writer, *, live: bool = True) -> None:
        """Unless it is `live`, it only scans."""
        self._journal, self._live = writer.journal, live
        self._root, self._lock = writer.root, writer.lock
        self._catalog, self._feed = writer.catalog, writer.feed
        self._settle = writer.settle
        self._announced: dict[str, str | None] = {}
        self._links_to_folders: set[str] = set()
        self._had_a_gap = False
        self._stopping = threading.Event()
        self._hurry, self._awaited = threading.Event(), threading.Event()
        self._started = threading.Lock()
        self._threads = [
            threading.Thread(target=job, daemon=True) for job in (self._watch, self._survey)
        ]
        self.ready = threading.Event()  # from now on no change is missed
        self.surveyed = threading.Event()

    @property
    def running(self) -> bool:
        return self._started.locked() and not self._stopping.is_set()

    def after_survey(self, job: Callable[[threading.Event], None]) -> None:
        """Gives `job` a thread once the first scan is over. Its event says when to stop."""

        def run() -> None:
            self.surveyed.wait()
            job(self._stopping)

        self._threads.append(threading.Thread(target=run, daemon=True))

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            self._feed.listen(self._remember)
            for thread in self._threads:
                thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.hurry()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(timeout=2)

    def hurry(self) -> None:
        """Somebody is waiting for the catalog, so the scan starts now."""
        self._awaited.set()
        self._hurry.set()

    def until_ready(self) -> None:
        self._awaited.set()
        self.ready.wait()

    def handed_out(self, path: str, version: str) -> None:
        """A reader has this version, so a change back to the last announced one is news too."""
        if self._announced.get(path, version) != version:
            self._announced.pop(path, None)

    def look_at(self, paths: set[str]) -> None:
        """As if the system had just told that they came or went."""
        self._report(Burst(set(), paths))

    def hear_from_another_server(self, events: Sequence[FileEvent]) -> None:
        with self._lock.in_process:
            self._catalog.read_again([event.path for event in events if event.kind == "file"])
            current = map(self._as_it_is_now, events)
            self._feed.announce(
                [e for e in current if e.moved_from or self._announced.get(e.path, "") != e.version]
            )

    def scan(self) -> None:
        """Brings the catalog up to date, reading only the pages whose size or time differs."""
        with self._lock:
            stamps = self._catalog.load()
        seen = set()

        def changed() -> Iterator[str]:
            for path, status in self._files_beneath("", catalogued_only=True):
                seen.add(path)
                if stamps.get(path) != disk.stamp_of(status):
                    yield path
            yield from stamps.keys() - seen

        paths = changed()
        while batch := list(islice(paths, _SURVEY_BATCH)):
            if self._stopping.is_set():
                return
            sightings = sight(self._root, batch, live=False)
            with self._lock:
                sightings = still_true(self._root, sightings)
                self._catalog.notice(sightings)
                # The first scan finds what happened before anybody was listening.
                if self._catalog.surveyed or self._had_a_gap:
                    self._announce(sightings, {})
        self._catalog.finish_survey()

    def _as_it_is_now(self, event: FileEvent) -> FileEvent:
        """A write on this server may have overtaken the notice."""
        if event.kind == "file" and is_catalogued(event.path):
            return replace(event, version=self._catalog.version(event.path))
        return event

    def _survey(self) -> None:
        self._hurry.wait(limits.SURVEY_DELAY_SECONDS)
        self.until_ready()
        try:
            if not self._stopping.is_set():
                self.scan()
        except MNoteError as error:
            log.warning("The folder was not scanned to its end. %s", error.message)
        finally:
            self.surveyed.set()

    def _watch(self) -> None:
        if self._live:
            # Setting the watch walks the whole folder and holds the interpreter's lock meanwhile.
            self._awaited.wait(limits.WATCH_DELAY_SECONDS)
        polling = False
        while self._live and not self._stopping.is_set():
            try:
                self._follow(polling)
            except (FileNotFoundError, NotADirectoryError, RuntimeError) as error:
                # The folder is away, or a name that is not UTF-8 has ended the watch.
                log.debug("The watch starts again: %s", error)
            except OSError as error:
                if not polling:
                    log.warning("The system cannot watch this folder (%s), so MNote polls.", error)
                polling = True
            self._had_a_gap = True
            self.ready.set()
            self._stopping.wait(_REWATCH_SECONDS)
        self.ready.set()

    def _follow(self, polling: bool) -> None:
        behind = self._had_a_gap
        for burst in bursts(self._root, self._stopping, polling=polling):
            self.ready.set()
            links = self._links_to_folders.copy()
            lost = {link for link in links for path in burst.came_or_went if is_within(link, path)}
            self._links_to_folders -= lost
            try:
                self._report(burst)
                if behind:
                    self.scan()
                    behind = False
            except MNoteError as error:
                log.warning("A change by another program is not known yet. %s", error.message)
                return
            if lost:
                return  # with a link, Linux drops the watch of the folder that it led to

    def _report(self, burst: Burst) -> None:
        files, folders = set(), {}
        for path in filter(self._is_wanted, burst.touched | burst.came_or_went):
            absolute = self._root.absolute(path)
            is_folder = os.path.isdir(absolute) and not os.path.islink(absolute)
            if path in burst.came_or_went and (is_folder or not self._catalog.version(path)):
                # What came or went with a folder has no event of its own.
                known = self._catalog.beneath(path)
                files.update(known)
                if is_folder:
                    files.update(inner for inner, _ in self._files_beneath(path))
                if is_folder or known:
                    folders[path] = is_folder
            if not is_folder and (path not in folders or os.path.lexists(absolute)):
                files.add(path)
        sightings = sight(self._root, files, live=True)
        if not folders and all(map(self._is_known, sightings.items())):
            return  # the echo of MNote's own writes, for which the lock is not worth taking
        with suppress(MNoteError):
            self._settle()  # the writer may have been another MNote process, which died
        with self._lock:
            sightings = still_true(self._root, sightings)
            try:
                self._catalog.notice(sightings)
            except MNoteError as error:
                log.warning("A change by another program is not in history. %s", error.message)
            self._announce(sightings, folders)

    def _is_known(self, sighted: tuple[str, Sighting | None]) -> bool:
        path, seen = sighted
        told = self._announced.get(path)
        return seen is not None and seen.version == told == self._catalog.version(path)

    def _announce(self, sightings: Sightings, folders: Mapping[str, bool]) -> None:
        events = [
            FileEvent(path, NEW_FOLDER.version if exists else None, "folder")
            for path, exists in sorted(folders.items())
        ] + [FileEvent(path, seen.version if seen else None) for path, seen in sightings.items()]
        news = (event for event in events if self._announced.get(event.path, "") != event.version)
        if told := [replace(event, outside=True) for event in news]:
            self._feed.announce(told)
            self._journal.store.notices.post(FILES, **as_notice(self._journal.workspace_id, told))

    def _remember(self, news: News) -> None:
        if not isinstance(news, SettingsChanged):
            self._announced.update((event.path, event.version) for event in news)

    def _is_wanted(self, path: str) -> bool:
        return is_spellable(path) and ".git" not in path.split("/") and not self._root.is_ours(path)

    def _files_beneath(
        self, folder: str, *, catalogued_only: bool = False
    ) -> Iterator[tuple[str, os.stat_result]]:
        """Unlike `disk.walk`, passes over whatever cannot be read."""
        entries = []
        with suppress(OSError), os.scandir(self._root.absolute(folder)) as listing:
            entries = list(listing)
        for entry in entries:
            path = join(folder, entry.name)
            if not self._is_wanted(path) or (catalogued_only and not is_catalogued(entry.name)):
                continue
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    yield from self._files_beneath(path, catalogued_only=catalogued_only)
                    continue
                yield path, entry.stat(follow_symlinks=False)
                if entry.is_dir():
                    self._links_to_folders.add(path)
