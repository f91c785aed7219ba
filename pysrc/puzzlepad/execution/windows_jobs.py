"""Windows job objects, which measure a process tree, and kill it on request or at exit."""

import sys

assert sys.platform == "win32"

import ctypes
import subprocess
from ctypes import wintypes
from threading import Lock

_CREATE_SUSPENDED = 0x4
# The child starts suspended, so that it cannot spawn a process before it is assigned to its job.
CREATION_FLAGS = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP

_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # A crash opens no dialog.
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA, _PROCESS_SUSPEND_RESUME = 0x1, 0x100, 0x800
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_SEM_FAILCRITICALERRORS, _SEM_NOGPFAULTERRORBOX = 0x1, 0x2

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_ntdll = ctypes.WinDLL("ntdll")
_kernel32.CreateJobObjectW.restype = _kernel32.OpenProcess.restype = wintypes.HANDLE
# Children inherit this mode, so a missing DLL gives an exit status and no dialog.
_kernel32.SetErrorMode(_SEM_FAILCRITICALERRORS | _SEM_NOGPFAULTERRORBOX)


class _BasicLimitInformation(ctypes.Structure):
    _fields_ = (
        ("UserTimeLimits", ctypes.c_int64 * 2),
        ("LimitFlags", wintypes.DWORD),
        ("WorkingSetSizes", ctypes.c_size_t * 2),
        ("ActiveProcessLimit", wintypes.DWORD),
        ("Affinity", ctypes.c_size_t),
        ("PriorityClass", wintypes.DWORD),
        ("SchedulingClass", wintypes.DWORD),
    )


class _ExtendedLimitInformation(ctypes.Structure):
    _fields_ = (
        ("BasicLimitInformation", _BasicLimitInformation),
        ("IoInfo", ctypes.c_uint64 * 6),
        ("MemoryLimits", ctypes.c_size_t * 2),
        ("PeakProcessMemoryUsed", ctypes.c_size_t),
        ("PeakJobMemoryUsed", ctypes.c_size_t),
    )


class _ProcessMemoryCounters(ctypes.Structure):
    _fields_ = (
        ("cb", wintypes.DWORD),
        ("PageFaultCount", wintypes.DWORD),
        ("PeakWorkingSetSize", ctypes.c_size_t),
        ("OtherSizes", ctypes.c_size_t * 7),
    )


class JobObject:
    """Owns the handle `process`, of the job's first process."""

    def __init__(self, process: wintypes.HANDLE) -> None:
        self._process = process
        self._lock = Lock()  # A closed handle's value may be reused by another thread's job.
        self.handle = wintypes.HANDLE(_kernel32.CreateJobObjectW(None, None))
        limits = _ExtendedLimitInformation()
        limits.BasicLimitInformation.LimitFlags = (
            _JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | _JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        )
        _kernel32.SetInformationJobObject(
            self.handle,
            _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION,
            ctypes.byref(limits),
            ctypes.sizeof(limits),
        )

    def read_peak_bytes(self) -> int:
        """Returns the peak working set, or the largest commit charge in the job if that is more.

        Only the latter covers a launcher's child, such as a virtual environment's interpreter.
        """
        limits = _ExtendedLimitInformation()
        counters = _ProcessMemoryCounters(cb=ctypes.sizeof(_ProcessMemoryCounters))
        with self._lock:
            if self.handle:
                _kernel32.QueryInformationJobObject(
                    self.handle,
                    _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION,
                    ctypes.byref(limits),
                    ctypes.sizeof(limits),
                    None,
                )
                _kernel32.K32GetProcessMemoryInfo(
                    self._process, ctypes.byref(counters), counters.cb
                )
        return int(max(limits.PeakProcessMemoryUsed, counters.PeakWorkingSetSize))

    def terminate(self) -> None:
        with self._lock:
            if self.handle:
                _kernel32.TerminateJobObject(self.handle, 1)

    def close(self) -> None:
        with self._lock:
            _kernel32.CloseHandle(self.handle)
            _kernel32.CloseHandle(self._process)
            self.handle = self._process = wintypes.HANDLE()


def start_in_job(pid: int) -> JobObject:
    """Resumes a process that was created with CREATION_FLAGS, even if no job can hold it."""
    access = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA | _PROCESS_SUSPEND_RESUME
    access |= _PROCESS_QUERY_LIMITED_INFORMATION
    if not (process := wintypes.HANDLE(_kernel32.OpenProcess(access, False, pid))):
        raise ctypes.WinError(ctypes.get_last_error())
    job = JobObject(process)
    _kernel32.AssignProcessToJobObject(job.handle, process)
    _ntdll.NtResumeProcess(process)
    return job
