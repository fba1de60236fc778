"""Runs a solution in Python, with the line protocol on descriptors 3 and 4.

A line that calls `main` with the task's functions is added at the end. With the argument --stay it
is a fork server, as resident.hpp describes. The server runs none of the solution's code, and reads
nothing of any game.
"""

import builtins
import os
import sys
from _operator import index

FOLDER = sys.path.pop(0)  # or a file of the solution's could pass for a module that is needed here
FROM_JUDGE = open(3, "rb")
MAX_FRAMES = 100  # endless recursion has too many to format within the time limit
# Importing these ahead changes nothing for a game. `random` draws a new seed after each fork.
COMMON_MODULES = """array bisect collections copy dataclasses decimal enum fractions functools heapq
    itertools math operator random re statistics string typing""".split()
PR_SET_CHILD_SUBREAPER = 36
ALL_CHILDREN = 0x40000000  # __WALL


def spell(value: object) -> str:
    try:
        return str(index(value))  # type: ignore[arg-type]
    except TypeError:
        return "_".join(repr(value).split())


def send(name: str, values: "tuple[object, ...]") -> None:
    sys.stdout.flush()  # any line may be the last
    os.write(4, " ".join([name, *map(spell, values)]).encode() + b"\n")


def receive() -> "list[bytes]":
    words = FROM_JUDGE.readline().split()
    return words if words and words[0] != b"end" else os._exit(0)


def judge_function(name: str, parameters: "list[str]", returns_value: bool) -> object:
    def call(*values: object, **named: object) -> "int | None":
        rest = [named.pop(key) for key in parameters[len(values):] if key in named]
        if named:
            raise TypeError(f"{name}() takes {', '.join(parameters)}, not {', '.join(named)}")
        send(name, (*values, *rest))
        return int(receive()[0]) if returns_value else None

    return call


def adopts_orphans() -> bool:
    try:
        import ctypes
    except ImportError:
        return False
    return bool(ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0)


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG | ALL_CHILDREN)
    except ChildProcessError:
        return False
    return True


def end_with(status: int) -> None:
    """Ends this process as a child with that wait status did."""
    if os.WIFSIGNALED(status):
        import signal

        if os.WTERMSIG(status) != signal.SIGKILL:
            signal.signal(os.WTERMSIG(status), signal.SIG_DFL)
        os.kill(os.getpid(), os.WTERMSIG(status))
    os._exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 1)


def serve(used_names: "tuple[str, ...]") -> None:
    """Returns in a new process for each game, or else in this one for a single game."""
    usual_modules = set(sys.modules)
    import fcntl
    import gc
    import resource
    import select

    def shared_state() -> object:
        flags = [fcntl.fcntl(descriptor, fcntl.F_GETFL) for descriptor in range(5)]
        return flags, os.listdir(scratch)

    def has_unread_input() -> bool:
        """A game may have put it there itself, through /dev/fd."""
        return bool(select.select([3], [], [], 0)[0])

    for name in COMMON_MODULES:
        if name in used_names:
            __import__(name)
    can_stay = adopts_orphans()
    imported = set(sys.modules) - usual_modules
    if not can_stay or any(file.rpartition(".")[0] in imported for file in os.listdir(FOLDER)):
        for name in imported:  # a file of the solution's with such a name must be found instead
            del sys.modules[name]
        os.read(3, 1)
        os.write(4, b"\n")
        return
    scratch = os.open(".", os.O_RDONLY)
    state = shared_state()
    games_seconds = 0.0
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection would copy every page of the server's
    while os.read(3, 1) == b"!":
        game = os.fork()
        if game == 0:
            os.close(scratch)
            return
        mark = os.urandom(16).hex().encode()  # after the fork, so that the game cannot know it
        os.write(4, mark + b"\n")
        ended, status, usage = os.wait4(-1, ALL_CHILDREN)
        if ended != game:  # an orphan, for which only the keeper has a whole account
            while ended != game:
                ended, status = os.waitpid(-1, ALL_CHILDREN)
            end_with(status)
        if status != 0 or has_children() or has_unread_input() or shared_state() != state:
            end_with(status)
        games_seconds += usage.ru_utime + usage.ru_stime
        own = resource.getrusage(resource.RUSAGE_SELF)
        seconds = games_seconds + own.ru_utime + own.ru_stime
        os.write(4, b"%s %d %d\n" % (mark, seconds * 1e6, usage.ru_maxrss))
    os._exit(0)


def new_module(file_name: str) -> object:
    """Under a name other than __main__, so that the solution's own tests do not run."""
    module = type(sys)(file_name.rpartition(".")[0])
    module.__file__ = os.path.join(FOLDER, file_name)
    sys.modules.setdefault(module.__name__, module)
    return module


def report(failure: BaseException) -> None:
    """Prints the end of the traceback, without the frames of this file."""
    import traceback

    last = traceback.extract_tb(failure.__traceback__, limit=-MAX_FRAMES)
    frames = [frame for frame in last if frame.filename != __file__]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(failure), failure)
    sys.stdout.flush()
    sys.stderr.write("Traceback (most recent call last):\n" + "".join(lines))


def main(
    file_name: str,
    module_names: "list[str]",
    calls: "dict[str, tuple[list[str], bool]]",
    entries: "dict[str, tuple[list[bool], bool]]",
) -> None:
    """For each of `entries`: which parameters are arrays, and whether it returns a value."""
    sys.setrecursionlimit(200_000)
    sys.stdout = sys.stderr
    stub = type(sys)("stub")
    for name, (parameters, returns_value) in calls.items():
        for place in (builtins, stub):
            setattr(place, name, judge_function(name, parameters, returns_value))
    for name in module_names:
        if not os.path.exists(os.path.join(FOLDER, name + ".py")):
            sys.modules[name] = stub
    with open(os.path.join(FOLDER, file_name), "rb") as source:
        code = compile(source.read(), file_name, "exec")
    if sys.argv[-1] == "--stay":
        sys.argv.pop()
        serve(code.co_names)
    sys.path.insert(0, FOLDER)

    function, *words = receive()
    numbers = map(int, words)
    arrays, returns_value = entries[function.decode()]
    arguments: "list[object]" = []
    for is_array in arrays:
        number = next(numbers)
        arguments.append([next(numbers) for _ in range(number)] if is_array else number)
    try:
        module = new_module(file_name)
        exec(code, vars(module))
        value = getattr(module, function.decode())(*arguments)
    except Exception as failure:
        report(failure)
        sys.stderr.flush()
        os._exit(1)
    send("return", (value,) if returns_value else ())
    os._exit(0)
