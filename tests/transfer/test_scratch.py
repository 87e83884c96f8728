import gc

import psutil
import pytest

from epigraph.core.errors import EpigraphError
from epigraph.transfer.scratch import Scratch

MEGABYTE = "x" * 2**20


def open_files():
    return psutil.Process().num_fds()


def test_the_file_goes_with_the_last_reader_and_waits_for_no_collector():
    gc.collect()
    gc.disable()
    try:
        before, tables = open_files(), Scratch("CREATE TABLE notes (text)")
        tables.write_each("INSERT INTO notes VALUES (?)", [[MEGABYTE]] * 20)
        rows = tables.rows("SELECT length(text) FROM notes")
        del tables
        assert open_files() > before
        assert sum(length for (length,) in rows) == 20 * 2**20
        assert open_files() <= before
    finally:
        gc.enable()


def test_a_full_disk_is_named_with_its_fix():
    tables = Scratch("PRAGMA max_page_count = 10; CREATE TABLE notes (text)")
    with pytest.raises(EpigraphError, match=r"disk is full\. Set TMPDIR"):
        tables.write("INSERT INTO notes VALUES (?)", MEGABYTE)
