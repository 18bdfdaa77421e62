#!/usr/bin/env python3
"""Makes gdb's backtraces name Lungo's compiled frames and go through them, in a process or a core file.

    gdb -x HOME/lib/lungo-gdb.py -p PID
"""
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb  # type: ignore
from gdb.FrameDecorator import FrameDecorator  # type: ignore
from gdb.unwinder import Unwinder, register_unwinder  # type: ignore

PUSH_RBP, SET_RBP, RETURN = b"\x55", b"\x48\x89\xe5", b"\xc3"


class Table(NamedTuple):
    """DebuggerTable, in vm/code/debugger_table.h."""
    code_index: int
    segment_shift: int
    quick_tier: int
    code_method: int
    code_tier: int
    method_holder: int
    method_info: int
    class_name: int
    info_name: int
    symbol_text: int


def read(address: int, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, gdb.selected_inferior().read_memory(address, struct.calcsize(layout)))


def word(address: int) -> int:
    return int(read(address, "Q")[0])


class CodeRegion:
    table: Table | None = None

    def look_for_table(self, _event: Any = None) -> None:
        try:
            address = int(gdb.parse_and_eval("(unsigned long) &lungo_debugger_table"))
            self.table = Table(*read(address, "Q" * len(Table._fields)))
        except gdb.error:
            self.table = None

    def owner(self, address: int) -> int | None:
        """The CompiledCode at the address; 0 for the region's other code, and None outside it."""
        if not self.table:
            return None
        start, size, owners = read(self.table.code_index, "QQQ")
        if not start <= address < start + size:
            return None
        return int(read(owners + 4 * ((address - start) >> self.table.segment_shift), "I")[0])

    def name(self, address: int) -> str | None:
        table, code = self.table, self.owner(address)
        if not table or not code:
            return None
        method = word(code + table.code_method)
        symbols = (word(word(method + table.method_holder) + table.class_name),
                   word(word(method + table.method_info) + table.info_name))
        characters = gdb.lookup_type("char").pointer()
        name = "::".join(gdb.Value(symbol + table.symbol_text).cast(characters).string("utf-8", "replace")
                         for symbol in symbols)
        tier = "quick" if read(code + table.code_tier, "B")[0] == table.quick_tier else "peak"
        return "".join(letter if letter.isprintable() else "_" for letter in name).replace("/", ".") + f" [{tier}]"


region = CodeRegion()


class FrameId(NamedTuple):
    sp: Any
    pc: Any


class CompiledUnwinder(Unwinder):  # type: ignore
    """Compiled code keeps a frame pointer, and has no unwind table."""

    def __call__(self, frame: Any) -> Any:
        registers = {name: frame.read_register(name) for name in ("rip", "rsp", "rbp")}
        rip, rsp, rbp = (int(value) for value in registers.values())
        code = region.owner(rip)
        if code is None:
            return None
        instruction = read(rip, "3s")[0]
        is_stopped_here = frame.level() == 0
        if is_stopped_here and (not code or instruction[:1] in (PUSH_RBP, RETURN)):
            link, callers_rbp = rsp - 8, rbp
        else:
            link = rsp if is_stopped_here and instruction == SET_RBP else rbp
            callers_rbp = word(link)
        callers = {"rip": word(link + 8), "rsp": link + 16, "rbp": callers_rbp}
        values = {name: gdb.Value(callers[name]).cast(registers[name].type) for name in callers}
        unwound = frame.create_unwind_info(FrameId(values["rsp"], gdb.Value(code).cast(registers["rip"].type)))
        for name, value in values.items():
            unwound.add_saved_register(name, value)
        return unwound


class NamedFrame(FrameDecorator):  # type: ignore
    def function(self) -> Any:
        frame = self.inferior_frame()
        # A call that never returns may be its function's last instruction.
        return region.name(frame.pc() - (frame.level() > 0)) or super().function()


class NamingFilter:
    name, priority, enabled = "lungo", 100, True

    def filter(self, frames: Iterator[Any]) -> Iterator[Any]:
        return map(NamedFrame, frames)


def notice_libraries(_event: Any = None) -> None:
    region.look_for_table()
    gdb.invalidate_cached_frames()


register_unwinder(None, CompiledUnwinder("lungo"), replace=True)
gdb.frame_filters[NamingFilter.name] = NamingFilter()
gdb.events.new_objfile.connect(notice_libraries)
gdb.events.stop.connect(notice_libraries)
notice_libraries()
