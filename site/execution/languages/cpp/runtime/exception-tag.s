# The tag of every C++ exception. compiler-rt defines it only where it was built with exceptions.
.globl __cpp_exception
.tagtype __cpp_exception i32
__cpp_exception:
