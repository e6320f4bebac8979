// The names that a program may use without defining them.
import globals from 'globals';

const SCRIPT = new Set([...Object.values(globals).flatMap(Object.keys), 'arguments']);

/** With those of Python 2 and of interactive shells, which code keeps behind a condition. */
const PYTHON = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright
  credits delattr dict dir divmod enumerate eval exec exit filter float format frozendict frozenset getattr globals
  hasattr hash help hex id input int isinstance issubclass iter len license list locals map max memoryview min next
  object oct open ord pow print property quit range repr reversed round sentinel set setattr slice sorted staticmethod
  str sum super tuple type vars zip Ellipsis NotImplemented KeyboardInterrupt GeneratorExit SystemExit StopIteration
  StopAsyncIteration Exception BaseException ExceptionGroup BaseExceptionGroup ArithmeticError AssertionError
  AttributeError BlockingIOError BrokenPipeError BufferError ChildProcessError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError EOFError EnvironmentError FileExistsError FileNotFoundError
  FloatingPointError IOError ImportError IndentationError IndexError InterruptedError IsADirectoryError KeyError
  LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError
  PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError RuntimeError SyntaxError
  SystemError TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
  UnicodeTranslateError ValueError WindowsError ZeroDivisionError
  basestring buffer cmp execfile file long raw_input unichr unicode xrange StandardError
  display get_ipython reveal_type ngettext`.split(/\s+/),
);

/** Bundlers and interpreters put in names that start with two underscores, and gettext installs `_`. */
export const isBuiltIn = (name: string, isPython: boolean): boolean =>
  /^__|^_$/.test(name) || (isPython ? PYTHON.has(name) || name.endsWith('Warning') : SCRIPT.has(name));
